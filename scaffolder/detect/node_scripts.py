"""Choosing package.json scripts that end by themselves and leave the sources alone."""

import shlex
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

Scripts = Mapping[str, str]

CANDIDATES = {
    "lint": ("lint", "lint:check", "lint:ci", "check:lint"),
    "format": ("format:check", "format:ci", "check:format", "check-format", "prettier:check", "prettier:ci"),
    "typecheck": (
        "typecheck",
        "type-check",
        "check-types",
        "check:types",
        "types:check",
        "test:types",
        "tsc",
    ),
    "test": ("test", "test:ci", "test:run", "test:unit", "unit-test", "test-unit", "test-coverage"),
    "build": ("build",),
}
_CALLERS = {"npm", "pnpm", "yarn", "bun", "run-s", "run-p", "npm-run-all", "concurrently"}
_FLAGS = {
    "--fix",
    "--write",
    "--apply",
    "--apply-unsafe",
    "--watch",
    "--watchAll",
    "--ui",
    "--updateSnapshot",
}
_SHORT_FLAGS = {
    "-w": {"tsc", "vue-tsc", "prettier", "mocha", "vitest", "ava", "rollup", "webpack", "babel"},
    "-u": {"jest", "vitest", "ava"},
}
_NEVER_END = ({"nodemon"}, {"vitest", "watch"}, {"vitest", "dev"}, {"cypress", "open"})
_WATCH_UNLESS_CI = ({"vitest"}, {"react-scripts", "test"}, {"craco", "test"}, {"react-app-rewired", "test"})
_SWITCHES = {
    ("eslint", "--fix"): "--no-fix",
    ("jest", "--watch"): "--watch=false",
    ("jest", "--watchAll"): "--watchAll=false",
}


class Call(NamedTuple):
    script: str
    argument: str = ""
    needs_ci: bool = False

    def line(self, manager: str, selector: str = "") -> str:
        # `bun test` is Bun's own runner, not the script.
        verb = "" if self.script == "test" and manager != "bun" else "run"
        separator = "--" if self.argument and manager == "npm" else ""
        words = ["CI=true" if self.needs_ci else "", manager, selector, verb, self.script, separator]
        return " ".join(word for word in [*words, self.argument] if word)


def choose(purpose: str, scripts: Scripts) -> Call | None:
    """A script that is fit as it stands, or else one that an argument makes fit."""
    calls = [call for name in CANDIDATES[purpose] if (call := call_of(name, scripts))]
    return min(calls, key=lambda call: bool(call.argument), default=None)


def call_of(name: str, scripts: Scripts) -> Call | None:
    commands = list(commands_run_by(name, scripts, set()))
    if name not in scripts or all(words[0] in ("echo", "exit", "true") for words in commands):
        return None
    unfit = [words for words in commands if _is_unfit(words)]
    if not unfit:
        return Call(name, needs_ci=any(map(_watches_unless_ci, commands)))
    # An argument only reaches the script's last command.
    argument = _cure(unfit[0]) if unfit == _split(scripts[name])[-1:] else ""
    return Call(name, argument) if argument else None


def commands_run_by(name: str, scripts: Scripts, seen: set[str]) -> Iterator[list[str]]:
    """The words of each command of a script, of its pre and post scripts, and of those that it calls."""
    for script in (f"pre{name}", name, f"post{name}"):
        if script in seen or script not in scripts:
            continue
        seen.add(script)
        for words in _split(scripts[script]):
            yield words
            if not _CALLERS.isdisjoint(words):
                named = [piece.removeprefix("npm:") for word in words for piece in word.split()]
                for other in scripts:
                    if any(fnmatchcase(other, pattern) for pattern in named if pattern[:1].isalpha()):
                        yield from commands_run_by(other, scripts, seen)


def _split(script: str) -> list[list[str]]:
    lexer = shlex.shlex(script, posix=True, punctuation_chars=";&|()")
    lexer.whitespace_split = True
    commands: list[list[str]] = [[]]
    try:
        for word in lexer:
            if word.strip(";&|()"):
                commands[-1].append(word.rpartition("node_modules/.bin/")[2].removesuffix("=true"))
            else:
                commands.append([])
    except ValueError:  # an open quote: the shell would not run it either
        return []
    return [words for words in commands if words]


def _is_unfit(words: list[str]) -> bool:
    present = set(words)
    return (
        not _FLAGS.isdisjoint(present)
        or any(flag in present and present & tools for flag, tools in _SHORT_FLAGS.items())
        or any(command <= present for command in _NEVER_END)
        or bool(_unsaid_switch(present))
    )


def _unsaid_switch(words: set[str]) -> str:
    """For tools that watch or fix unless told not to."""
    if {"ng", "test"} <= words and words.isdisjoint(("--watch=false", "--no-watch")):
        return "--watch=false"
    if {"karma", "start"} <= words and "--single-run" not in words:
        return "--single-run"
    return "--no-fix" if {"vue-cli-service", "lint"} <= words and "--no-fix" not in words else ""


def _cure(words: list[str]) -> str:
    for (tool, flag), switch in _SWITCHES.items():
        if tool in words and flag in words and not _is_unfit([word for word in words if word != flag]):
            return switch
    return _unsaid_switch(set(words)) if _FLAGS.isdisjoint(words) else ""


def _watches_unless_ci(words: list[str]) -> bool:
    present = set(words)
    once = "vitest" in present and not present.isdisjoint(("run", "--run"))
    return not once and any(command <= present for command in _WATCH_UNLESS_CI)
