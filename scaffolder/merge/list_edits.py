"""Edits that may add entries to the list at a key, laid out as formatters would leave them."""

import json
import re
from collections.abc import Iterator

from scaffolder.archunit.edits import Edit
from scaffolder.detect.manifests import at
from scaffolder.their_tools.exclusions import Exclusion
from scaffolder.their_tools.settings import C_COMMENT, STRING, parse, syntax_of

_WIDTH = 80
_TOML_HEADER = re.compile(r"^[ \t]*\[(\[?[^\]\n]+)\]+[ \t]*(?:#.*)?\r?$", re.MULTILINE)
_NO_SETTINGS = re.compile(r"(?:^[ \t]*(?:#.*)?\r?\n)*\Z", re.MULTILINE)
# Functions that take config objects. A shared config's own `defineConfig` may take its options first.
_TAKING_CONFIGS = (
    r"""\b(defineConfig)\b[\w\s,]*\} (?:from |= require\()["']eslint/config["']""",
    r"""(\w+) (?:from |= require\()["']typescript-eslint["']""",
    r"\bimport (withNuxt) from ",
)


def proposals(name: str, text: str, ours: Exclusion) -> Iterator[Edit]:
    if text.startswith("\ufeff"):
        yield from (edit._replace(at=edit.at + 1) for edit in proposals(name, text[1:], ours))
        return
    syntax, (key, entries, off) = syntax_of(name), ours
    indented = re.search(r"^([ \t]+)[^\s*]", text, re.MULTILINE)
    step = indented[1] if indented else "  "
    quote = "'" if syntax == "js" and text.count("'") > text.count('"') else '"'
    items = [quote + json.dumps(entry)[1:-1] + quote for entry in entries]
    if syntax == "js":
        yield from _in_script(text, items, step)
        return
    if syntax == "ini":
        for found in re.finditer(rf"(?m)^{re.escape(key[-1])}[ \t]*=", text):
            yield Edit(found.end(), "".join(f" {entry}" for entry in entries))
        return
    if off:
        members = [
            *(f'"{part}": {{ "enabled": false }}' for part in off),
            f'"{key[-1]}": {_list(items, step, syntax)}',
        ]
        key, items = key[:-1], ["{" + _lines(members, step, "") + "\n}"]
    for found in re.finditer(rf"""{re.escape(key[-1])}["']?\s*[:=]\s*\[""", text):
        yield from _appended(text, found.end() - 1, items, step, syntax)
    yield from {"json": _in_json, "toml": _in_toml, "yaml": _in_yaml}[syntax](text, key, items, step)


def _in_json(text: str, key: list[str], items: list[str], step: str) -> Iterator[Edit]:
    """In the innermost object that is there."""
    *parents, last = key
    member = f'"{last}": {_list(items, step, "json")}'
    while parents and at(parse("a.json", text), *parents) is None:
        member = f'"{parents.pop()}": {{{_lines([member], step, "")}\n}}'
    opening = rf'"{re.escape(parents[-1])}"\s*:\s*\{{' if parents else r"(?m)^[ \t]*\{"
    for found in re.finditer(opening, text):
        yield from _appended(text, found.end() - 1, [member], step, "json")


def _in_toml(text: str, key: list[str], items: list[str], step: str) -> Iterator[Edit]:
    """In its own table, else in a new one, else as a dotted key."""
    headers = list(_TOML_HEADER.finditer(text))
    names = ["", *(header[1].strip() for header in headers)]
    ends = dict(zip(names, [*(header.start() for header in headers), len(text)], strict=True))
    for depth in reversed(range(len(key))):
        table, line = ".".join(key[:depth]), f"{'.'.join(key[depth:])} = {_list(items, step, 'toml')}\n"
        if table in ends:
            rest = _NO_SETTINGS.search(text, 0, ends[table])
            yield _new_lines(text, rest.start() if rest else ends[table], line)
        elif depth == len(key) - 1:
            yield _new_lines(text, len(text), f"\n[{table}]\n{line}")


def _in_yaml(text: str, key: list[str], items: list[str], step: str) -> Iterator[Edit]:
    def opened(name: str) -> Iterator[re.Match[str]]:
        """Up to the indent of what it holds."""
        return re.finditer(rf"{re.escape(name)}:(?:[ \t]*(?:#.*)?\r?\n)+?( *)(?=[^\s#])", text)

    for found in opened(key[-1]):
        yield Edit(found.start(1), "".join(f"{found[1]}- {item}\n" for item in items))
    lines = [f"{key[-1]}:", *(f"{step}- {item}" for item in items)]
    if len(key) == 1:
        yield _new_lines(text, len(text), "".join(f"{line}\n" for line in lines))
        return
    for found in opened(key[-2]):
        yield Edit(found.start(1), "".join(f"{found[1]}{line}\n" for line in lines))


def _in_script(text: str, items: list[str], step: str) -> Iterator[Edit]:
    """ESLint's config. Nothing can tell whether an edit of a script is right, so these are few and sure."""
    member = f"ignores: {_list(items, step, 'js')}"
    exported = re.search(r"^export default (\w+);?\r?$", text, re.MULTILINE)
    start = rf"const {exported[1]}(?:: [\w.\[\]]+)? =" if exported else r"export default|module\.exports ="
    known = "|".join(name for pattern in _TAKING_CONFIGS for name in re.findall(pattern, text)) or "(?!)"
    opening = rf"\[|(?:\w+\.)?(?:defineConfig|config)\(\[|(?:{known})(?:\.config)?\(\[?"
    if found := re.search(rf"^(?:{start}) (?:{opening})(?=\r?\n)", text, re.MULTILINE):
        yield Edit(found.end(), _lines(["{" + _lines([member], step, ",") + "\n}"], step, ","))
    elif found := re.search(rf"^(?:{start}) antfu\((?:(\))|(\s*\{{)(?=\r?\n))", text, re.MULTILINE):
        if found[1]:
            yield Edit(found.start(1), "{" + _lines([member], step, ",") + "\n}")
            return
        margin = _margin(text, found.end()) + step
        theirs = re.compile(
            rf"\n{margin}(?:ignores\b(: \[)?|\.\.\.)|\n{margin.removesuffix(step)}\}}"
        ).search(text, found.end())
        if theirs and theirs[1]:
            yield from _appended(text, theirs.end() - 1, items, step, "js")
        elif theirs and theirs[0].endswith("}"):
            yield Edit(found.end(), _lines([member], margin, ","))


def _appended(text: str, opening: int, items: list[str], step: str, syntax: str) -> Iterator[Edit]:
    """`items` as the last of the list or object that opens there."""
    comment = C_COMMENT if syntax in ("json", "js") else r"#[^\n]*"
    depth, last, commas = 0, opening + 1, [opening]
    for token in re.compile(rf"{STRING}|({comment})|\S").finditer(text, opening):
        depth += (token[0] in "[{(") - (token[0] in "]})")
        if not depth:
            break
        if token[0] == "," and depth == 1:
            commas.append(token.start())
        last = last if token[1] else token.end()
    else:
        return
    closing, margin = token.start(), _margin(text, opening)
    tail, is_open = text[last:closing], text[last - 1] in ",[{"
    if "\n" in tail and last > opening + 1:
        kept = tail.rpartition("\n")[0].removesuffix("\r")
        is_trailing = text[last - 1] == ","
        added = _lines(items, _margin(text, last), "," * is_trailing)
        yield Edit(last, "," * (not is_open) + kept.replace("\r\n", "\n") + added, kept)
        return
    inside = text[opening + 1 : closing]
    parts = (text[start + 1 : end].strip() for start, end in zip(commas, [*commas[1:], closing], strict=True))
    both = [*(part.replace("\r\n", "\n") for part in parts if part), *items]
    if text[opening] == "[" and "\n" not in inside and _fits(both):
        yield Edit(opening + 1, ", ".join(both), inside)
    else:
        yield Edit(opening + 1, _lines(both, margin + step, "," * (syntax != "json")) + f"\n{margin}", inside)


def _list(items: list[str], step: str, syntax: str) -> str:
    if _fits(items):
        return f"[{', '.join(items)}]"
    return "[" + _lines(items, step, "," * (syntax != "json")) + "\n]"


def _fits(items: list[str]) -> bool:
    room_for_the_key = 20
    line = ", ".join(items)
    return "\n" not in line and len(line) + room_for_the_key <= _WIDTH


def _lines(items: list[str], margin: str, last_comma: str) -> str:
    """Each item after a line break."""
    return ",".join(f"\n{item}".replace("\n", f"\n{margin}") for item in items) + last_comma


def _new_lines(text: str, offset: int, lines: str) -> Edit:
    return Edit(offset, lines if text[:offset][-1:] in ("", "\n") else f"\n{lines}")


def _margin(text: str, offset: int) -> str:
    line = text[text.rfind("\n", 0, offset) + 1 : offset]
    return line.removesuffix(line.lstrip(" \t"))
