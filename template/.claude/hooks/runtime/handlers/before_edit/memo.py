"""Lets each agent write only its own part of the memo."""

from runtime.memo.guard import handle

__all__ = ["handle"]
