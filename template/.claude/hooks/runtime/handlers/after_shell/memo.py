"""Folds the agent's slot of the memo once it has grown too long."""

from runtime.memo.folding import handle

__all__ = ["handle"]
