"""Hooks that run before a file is edited."""
