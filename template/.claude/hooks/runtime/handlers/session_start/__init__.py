"""When a session starts, resumes or was compacted."""
