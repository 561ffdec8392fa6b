"""Which files the agent may not change (`protected`), and which only with the user's consent (`guard_files`)."""
