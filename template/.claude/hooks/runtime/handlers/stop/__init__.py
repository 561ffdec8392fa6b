"""When the agent wants to finish its turn."""
