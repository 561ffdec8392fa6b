"""Fixtures that install with Copier."""
