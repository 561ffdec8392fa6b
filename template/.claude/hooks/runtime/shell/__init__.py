"""Reads a shell command line without running any of it.

`script.of(event, workspace)` gives the commands that would run and the files that they would change.
`command.options` reads a command's arguments, and `printed.input_of` tells what it would be fed.
"""
