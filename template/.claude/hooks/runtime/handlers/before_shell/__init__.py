"""Hooks that run before a shell command."""
