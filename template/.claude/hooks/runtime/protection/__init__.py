"""Files that the agent may not change (`protected`), or only with the user's consent (`guard_files`)."""
