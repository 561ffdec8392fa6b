"""When a subagent wants to finish."""
