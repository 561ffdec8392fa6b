"""Records a change to the guard that the user approved, so that the end of the turn does not report it."""

from runtime.protection.approvals import note_call_ran as handle

__all__ = ["handle"]
