"""The base of the commands."""

from plumbum import cli


class Application(cli.Application):
    pass


# To plumbum each command is a program: its completion script would be invalid, and it knows no version.
Application.unbind_switches("--completions", "--help-all", "-v", "--version")
