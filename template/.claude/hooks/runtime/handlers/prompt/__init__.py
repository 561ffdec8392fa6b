"""When the user sends a prompt."""
