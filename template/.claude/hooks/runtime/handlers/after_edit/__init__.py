"""Hooks that run after a file was edited."""
