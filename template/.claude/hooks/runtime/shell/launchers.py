"""Programs that start another: `sudo`, `env`, `xargs`, `bash -c`, `find -exec`, `docker exec` and more."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from runtime.shell import changers, find
from runtime.shell.budget import Budget
from runtime.shell.command import UNKNOWN, Command, options, program_name
from runtime.shell.printed import input_of

SHELLS = ("sh", "bash", "zsh", "dash", "ksh", "ash")
DOCKER_OPTIONS = "-H -c -l --host --context --config --log-level"
COMPOSE_OPTIONS = "-f -p --file --project-name --profile --env-file --project-directory --ansi --progress"
KUBECTL_OPTIONS = (
    "-n -c -l -o -f --namespace --container --context --kubeconfig --cluster --selector --output"
)

# Each launcher, with its options that take a value.
_PLAIN = {
    "builtin": "",
    "bunx": "-p --package",
    "caffeinate": "-t -w",
    "command": "",
    "doas": "-u",
    "dotenv": "-e -v",
    "env": "-u -C --unset --chdir",
    "exec": "-a",
    "ionice": "-c -n",
    "nice": "-n --adjustment",
    "nohup": "",
    "npx": "-p --package",
    "setsid": "",
    "stdbuf": "-i -o -e",
    "sudo": "-u -g -h -p -C -D -R -T -U --user --group --chdir",
    "time": "-f -o --format --output",
    "timeout": "-k -s --kill-after --signal",
    "uvx": "-p --from --with --python",
    "watch": "-n --interval",
}
_SUBCOMMANDS = {"bundle exec", "npm exec", "pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx"}
_SUBCOMMANDS |= {"pdm run", "pipenv run", "pipx run", "poetry run", "uv run", "uv tool run"}
_RUNNER_OPTIONS = "-p --package --python --with --from --project --directory --group --extra --env-file"
_CONTAINER_OPTIONS = (
    "-e -u -v -w -p -l -h -m --env --env-file --user --volume --workdir --publish --name --network "
    "--net --index --entrypoint --mount --platform --label --link --add-host --hostname --memory"
)
_MOST_FILES_ONE_BY_ONE = 200


class Source(NamedTuple):
    """Shell text that a command would run."""

    text: str
    parameters: Sequence[str]
    by: Command


def started_by(command: Command, budget: Budget) -> Iterator[Command | Source]:
    program = command.program
    if program in _PLAIN:
        yield from _after_options(command)
    elif program in SHELLS or program == "su":
        yield from _shell(command, budget)
    elif program == "xargs":
        yield from _xargs(command, budget)
    elif program == "find":
        for action in find.executed(command):
            files = find.reached(command, action, budget) if _may_change(action[1:], budget) else [UNKNOWN]
            yield from _for_each(command, action[1:], "{}", files)
    elif program in ("docker", "podman", "docker-compose", "podman-compose", "kubectl", "oc", "ssh"):
        yield from _elsewhere(command._replace(stdin=input_of(command, budget), cwd=None, remote=True))
    elif program.startswith("python") and command.arguments[:1] == ("-m",):
        yield command._replace(words=command.arguments[1:])
    else:
        for length in (2, 3):
            if " ".join((program, *command.words[1:length])) in _SUBCOMMANDS:
                inner = options(command.words[length:], _RUNNER_OPTIONS, leading=True).operands
                yield command._replace(words=tuple(inner))


def docker_call(command: Command) -> list[str]:
    """The words of a Docker command without its general options: `compose down -v`, `volume rm data`."""
    if command.program.endswith("-compose"):
        words = ["compose", *command.arguments]
    else:
        words = options(command.arguments, DOCKER_OPTIONS, leading=True).operands
    if words[:1] == ["compose"]:
        return ["compose", *options(words[1:], COMPOSE_OPTIONS, leading=True).operands]
    return words[1:] if words[:1] == ["container"] else words


def _after_options(command: Command) -> Iterator[Command | Source]:
    program = command.program
    found = options(command.arguments, _PLAIN[program], leading=True)
    if program == "command" and found.has("-v", "-V"):
        return
    words = found.operands[program == "timeout" :]
    while words and re.match(r"\w+=|-$", words[0]):
        words = words[1:]
    if program == "watch":
        yield Source(" ".join(words), (), command)
    elif words:
        folder = found.value("--chdir", {"env": "-C", "sudo": "-D"}.get(program, ""))
        yield command.moved_to(folder)._replace(words=tuple(words))


def _shell(command: Command, budget: Budget) -> Iterator[Command | Source]:
    if command.program == "su":
        yield Source(options(command.arguments, "-c --command").value("-c", "--command") or "", (), command)
        return
    found = options(command.arguments, "-o -O --rcfile", leading=True)
    if found.has("-n"):
        return
    if found.has("-c") and found.operands:
        yield Source(found.operands[0], found.operands[2:], command)
    elif found.has("-s") or found.operands in ([], ["-"]):
        unread = command._replace(stdin=None, stdin_file="", piped_from=None)
        yield Source(input_of(command, budget), found.operands, unread)
    else:
        yield command._replace(words=tuple(found.operands))


def _xargs(command: Command, budget: Budget) -> Iterator[Command]:
    valued = "-I -J -n -P -d -L -s -E -a --max-args --max-procs --delimiter --arg-file"
    found = options(command.arguments, valued, attached="-i", leading=True)
    text = input_of(command, budget) if _may_change(found.operands, budget) else UNKNOWN
    placeholder = found.value("-I", "-J") or ("{}" if found.has("-i", "--replace") else "")
    items = text.splitlines() if placeholder or found.has("-0", "--null", "-d") else text.split()
    command = command._replace(stdin=None, stdin_file="", piped_from=None)
    if placeholder:
        yield from _for_each(command, found.operands, placeholder, items)
    elif found.operands:
        yield command._replace(words=(*found.operands, *items))


def _may_change(words: Sequence[str], budget: Budget) -> bool:
    """`find | xargs grep` is common, and must not cost a walk of the project."""
    program = program_name(words[0]) if words else ""
    return (changers.can_change(program) or program in SHELLS or program in _PLAIN) and budget.files_matter


def _for_each(
    command: Command, words: Sequence[str], placeholder: str, items: list[str]
) -> Iterator[Command]:
    if len(items) > _MOST_FILES_ONE_BY_ONE and words[-1:] in ([placeholder], (placeholder,)):
        yield command._replace(words=(*words[:-1], *items))
        return
    for item in items or [UNKNOWN]:
        yield command._replace(words=tuple(word.replace(placeholder, item) for word in words))


def _elsewhere(command: Command) -> Iterator[Command | Source]:
    if command.program == "ssh":
        words = options(command.arguments, "-i -p -o -l -F -J -L -R -D", leading=True).operands[1:]
        yield Source(" ".join(words) if words else command.stdin or "", (), command)
        return
    if command.program in ("kubectl", "oc"):
        words = list(command.arguments)
        inner = words[words.index("--") + 1 :] if "--" in words else []
    else:
        words = docker_call(command)
        verb, *rest = words[words[:1] == ["compose"] :] or [""]
        inner = (
            options(rest, _CONTAINER_OPTIONS, leading=True).operands[1:] if verb in ("exec", "run") else []
        )
    if inner:
        yield command._replace(words=tuple(inner))
