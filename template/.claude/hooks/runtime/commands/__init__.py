"""One module per command of `.claude/hooks/harness`.

A module's docstring is its help. It has `configure(parser)`, which adds its arguments, and
`run(arguments, workspace) -> int`, which returns the exit status or raises `HarnessError`.
"""
