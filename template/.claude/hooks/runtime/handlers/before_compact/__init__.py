"""Hooks that run before a compaction."""
