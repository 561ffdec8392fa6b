"""A best effort at PowerShell: its plain commands read like Bash once quoting and names are translated."""

import re
import shlex

from runtime.shell.command import UNKNOWN, Command, program_name

_TOKENS = re.compile(
    r"""
      (?P<here> @(?P<quote>['"]) \r?\n (?P<body>.*?) (?: \n(?P=quote)@ | \Z ) )
    | <\# .*? (?: \#> | \Z ) | (?<!\S) \#[^\n]*        # comments
    | (?P<single> '[^']*' )
    | (?P<double> "(?: `. | [^"`] )*" )
    | (?P<escape> `\r?\n | `. )
    | (?: ^ | (?<=[;|\n]) ) [ ]* &(?!&)                # the call operator
    | (?P<assignment> \$(?:env:)? (?P<name>\w+) [ ]*=[ ]* )
    | (?P<variable> \$\{\w+\} )
    | (?P<keyword> \b(?: if | elseif | else | foreach | for | while | do ) (?=\s*[({]) )
    | (?P<opening> [$@]?[({] )
    | (?P<closing> [)}] )
    | ,[ ]* | \$env: | \\ | \r
    """,
    re.DOTALL | re.VERBOSE,
)
_PROGRAMS = {
    "rm": "remove-item ri del erase rd rmdir rm",
    "mv": "move-item mi move mv rename-item rni ren",
    "cp": "copy-item cpi copy cp",
    "cd": "set-location sl chdir cd",
    "pushd": "push-location",
    "popd": "pop-location",
    "tee": "set-content clear-content clc out-file tee-object add-content ac",
    "cat": "get-content gc type",
    "echo": "write-output",
}
_POSIX = {name: program for program, names in _PROGRAMS.items() for name in names.split()}
_PATHS = ("-path", "-literalpath", "-filepath")
_TARGETS = ("-destination", "-newname")
_VALUED = (
    *_PATHS,
    *_TARGETS,
    "-value",
    "-encoding",
    "-erroraction",
    "-ea",
    "-filter",
    "-include",
    "-exclude",
)


def as_bash(text: str) -> str:
    return _TOKENS.sub(_translate, text)


def _translate(token: re.Match[str]) -> str:
    if token["here"]:
        return shlex.quote(token["body"])
    if token["single"] or token["double"]:
        return (
            token[0].replace("\\", "/").replace("$env:", "$").replace("`", "\\" if token["double"] else "`")
        )
    if token["escape"]:
        return " " if token[0].endswith("\n") else f"\\{token[0][1]}"
    if token["assignment"]:
        return f"{token['name']}="
    if token["variable"]:
        return token[0]
    # What stands in brackets becomes commands of its own, and its value is not known.
    if token["opening"] or token["closing"]:
        return f" {UNKNOWN}\n" if token["opening"] else "\n: "
    return {"$env:": "$", "\\": "/"}.get(token[0], " ")


def as_posix_command(command: Command) -> Command:
    name = program_name(command.words[0].lower()) if command.words else ""
    if name not in _POSIX:
        return command
    program = _POSIX[name]
    named, operands = _parameters(command.arguments)
    if named.keys() & {"-whatif", "-filter", "-include", "-exclude"}:
        return command._replace(words=(name,) if name not in _PROGRAMS else ())
    words = [*(named[key] for key in _PATHS if key in named), *operands]
    words += [named[key] for key in _TARGETS if key in named]
    if name in ("rename-item", "rni", "ren") and len(words) == 2:
        words[1] = f"{words[0]}/../{words[1]}"
    if program == "tee":
        appends = name in ("add-content", "ac") or "-append" in named
        value = named.get("-value", "".join(words[1:2]) or None)
        return command._replace(words=(program, *["-a"] * appends, *words[:1]), stdin=value)
    recursive = program in ("rm", "cp") and any("-recurse".startswith(key) or key == "-rf" for key in named)
    return command._replace(words=(program, *["-r"] * recursive, *words))


def _parameters(arguments: tuple[str, ...]) -> tuple[dict[str, str], list[str]]:
    named, operands = {}, []
    rest = iter(arguments)
    for word in rest:
        if word.startswith("-") and len(word) > 1:
            key = word.lower().partition(":")[0]
            named[key] = next(rest, "") if word.lower() in _VALUED else ""
        else:
            operands.append(word)
    return named, operands
