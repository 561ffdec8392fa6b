"""Notes which agent made this edit, and when."""

from runtime.turns.activity import record as handle

__all__ = ["handle"]
