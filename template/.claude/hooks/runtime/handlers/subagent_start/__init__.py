"""Hooks that run when a subagent starts."""
