"""Updates. Copier merges the rendered files, between `preflight` and `finish`."""
