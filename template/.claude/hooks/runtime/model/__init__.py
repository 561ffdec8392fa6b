"""The project as the rules see it: resolved names, layers, roles and aggregates."""
