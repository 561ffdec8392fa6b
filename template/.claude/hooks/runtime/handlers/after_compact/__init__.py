"""Hooks that run after a compaction."""
