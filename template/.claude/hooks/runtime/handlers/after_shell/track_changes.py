"""Notes which agent made this call, and when."""

from runtime.turns.activity import record as handle

__all__ = ["handle"]
