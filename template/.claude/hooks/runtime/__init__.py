"""The harness: Claude Code hooks and the commands of `.claude/hooks/harness`."""
