"""One module per command of `scaffolder`, imported only when it runs.

A module's docstring is its help, and the first line is its summary. Its `Command` is an `Application`
whose `main` returns the exit status or raises `HarnessError`.
"""
