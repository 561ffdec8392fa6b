"""Fills the TODO items of CLAUDE.md with what the repository shows."""
