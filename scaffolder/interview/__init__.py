"""Seven questions about a project, whose answers become a section of its CLAUDE.md."""
