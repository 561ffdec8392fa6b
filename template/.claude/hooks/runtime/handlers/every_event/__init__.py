"""Hooks that see every event."""
