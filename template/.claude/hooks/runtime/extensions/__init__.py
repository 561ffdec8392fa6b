"""What a team can add to the hooks: its formatter, a log of commands and programs of its own."""
