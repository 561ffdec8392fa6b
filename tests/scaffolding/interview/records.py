def records(project, docs="docs"):
    """The text of each interview's record, the oldest first."""
    paths = sorted((project / docs / "interviews").iterdir(), key=lambda path: path.stem)
    return [path.read_text(encoding="utf-8") for path in paths]
