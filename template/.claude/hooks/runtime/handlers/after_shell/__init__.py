"""Hooks that run after a shell command."""
