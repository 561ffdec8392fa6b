"""What the agent changed during a turn, however it was written, and whether the turn may end."""
