"""Refuses a secret in a memory file."""

from runtime.memory.secret_guard import handle

__all__ = ["handle"]
