"""Programs that edit a file in place: `sed -i`, `patch`, inline Python and the like."""

import re
from collections.abc import Iterator

from runtime.shell import searches
from runtime.shell.budget import Budget
from runtime.shell.changes import Change, Changer, each
from runtime.shell.command import UNKNOWN, Command, options
from runtime.shell.printed import file_text, input_of

_SUBSTITUTION = re.compile(
    rf"""
    s (?P<mark> [/|\#@,:] ) (?P<sought> {searches.PLAIN_PATTERN}? )
    (?P=mark) (?: (?!(?P=mark))[^\\\n] | \\. )*    # the replacement
    (?P=mark) g? ;?
    """,
    re.VERBOSE,
)
_WRITTEN_BY_NODE = r"""\b(?:writeFile|appendFile|unlink|rm)(?:Sync)?\(\s*["'`]([^"'`$\n]+)["'`]\s*[,)]"""


def _sed(command: Command, budget: Budget) -> Iterator[Change]:
    found = options(command.arguments, "-e -f -l --expression --file", attached="-i")
    if not found.has("-i", "-I", "--in-place"):
        return
    # BSD sed takes the backup suffix as a word of its own.
    files = found.operands[found.operands[:1] in ([""], [".bak"]) :]
    scripts = found.values("-e", "--expression", "-f", "--file") or [files.pop(0) if files else ""]
    yield from _edits(command, scripts, files, idle_keeps_file=not found.has("-n"))


def _perl(command: Command, budget: Budget) -> Iterator[Change]:
    found = options(command.arguments, "-e -E", attached="-i -M -m -I -F")
    if found.has("-i"):
        scripts = found.values("-e", "-E")
        files = found.operands[not scripts :]
        yield from _edits(command, scripts or [UNKNOWN], files, idle_keeps_file=found.has("-p"))


def _edits(
    command: Command, scripts: list[str], files: list[str], *, idle_keeps_file: bool
) -> Iterator[Change]:
    plain = [found for script in scripts if (found := _SUBSTITUTION.fullmatch(script))]
    is_plain = idle_keeps_file and len(plain) == len(scripts)
    sought = "|".join(found["sought"] for found in plain) if is_plain else ""
    return (
        change._replace(sought=sought) for change in each("edit", command, files, text="\n".join(scripts))
    )


def patch(command: Command, budget: Budget) -> Iterator[Change]:
    """`patch` and `git apply`."""
    found = options(command.arguments, "-p -i -d --input")
    if found.has("--dry-run", "--check", "--stat", "--numstat", "-R", "--reverse"):
        return
    source = found.value("-i", "--input") or "".join(found.operands[command.program == "patch" :][:1])
    diff = file_text(command, source) if source not in ("", "-") else input_of(command, budget)
    named = found.operands[:1] if command.program == "patch" else []
    files = named or re.findall(r"(?m)^--- (?:a/)?([^\t\n]+).*\n\+\+\+ ", diff)
    yield from each("edit", command.moved_to(found.value("-d")), files)


def _python(command: Command, budget: Budget) -> Iterator[Change]:
    found = options(command.arguments, "-c -m -W -X", leading=True)
    from_input = not found.has("-m") and found.operands[:1] in ([], ["-"])
    code = found.value("-c") or (command.stdin if from_input else None) or ""
    if re.search(r"open\(|write_|unlink|remove", code):
        from runtime.shell import inline_python

        yield from each("edit", command, inline_python.written(code))


def _node(command: Command, budget: Budget) -> Iterator[Change]:
    found = options(command.arguments, "-e -p -r --eval --print --require", leading=True)
    from_input = command.stdin if found.operands[:1] in ([], ["-"]) else None
    code = found.value("-e", "-p", "--eval", "--print") or from_input or ""
    return each("edit", command, () if "chdir" in code else re.findall(_WRITTEN_BY_NODE, code))


def _awk(command: Command, budget: Budget) -> Iterator[Change]:
    found = options(command.arguments, "-i -v -F -f")
    return each(
        "edit", command, found.operands[not found.has("-f") :] if found.value("-i") == "inplace" else ()
    )


def _yq(command: Command, budget: Budget) -> Iterator[Change]:
    found = options(command.arguments)
    return each("edit", command, found.operands[-1:] if found.has("-i", "--inplace") else ())


def _sd(command: Command, budget: Budget) -> Iterator[Change]:
    found = options(command.arguments, "-f -n --flags --max-replacements")
    files = () if found.has("-p", "--preview") else found.operands[2:]
    # A rename across the project changes only the files that hold the old name.
    is_plain = bool(files) and not found.given and re.fullmatch(searches.PLAIN_PATTERN, found.operands[0])
    changes = each("edit", command, files, text="".join(found.operands[1:2]))
    return (change._replace(sought=found.operands[0] if is_plain else "") for change in changes)


def _sqlfluff(command: Command, budget: Budget) -> Iterator[Change]:
    action, *paths = options(command.arguments, "-d -r -e -t --dialect --rules --config").operands or [""]
    return each("edit", command, paths if action in ("fix", "format") else (), recursive=True)


def _sql_formatter(command: Command, budget: Budget) -> Iterator[Change]:
    found = options(command.arguments, "-l -c -o --language --config --output")
    return each("edit", command, found.operands if found.has("--fix") else found.values("-o", "--output"))


EDITORS: dict[str, Changer] = {
    **dict.fromkeys(("sed", "gsed"), _sed),
    **dict.fromkeys(("perl", "ruby"), _perl),
    **dict.fromkeys(("python", "python3"), _python),
    **dict.fromkeys(("awk", "gawk"), _awk),
    "node": _node,
    "patch": patch,
    "sd": _sd,
    "sql-formatter": _sql_formatter,
    "sqlfluff": _sqlfluff,
    "yq": _yq,
}
