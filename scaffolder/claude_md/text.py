"""Words of a person or a model, on their way into Markdown that Claude Code loads."""

import re

from runtime import secrets

CODE_SPAN = r"(?<!`)(?P<ticks>`++)(?P<code>[^\n]+?)(?<!`)(?P=ticks)(?!`)"

_PUNCTUATION = r"[!-/:-@\[-`{-~]"
# Claude Code loads the file that an @ names, and drops HTML comments, which our markers also are.
_ACTIVE = re.compile(rf"{CODE_SPAN}|`|\\(?={_PUNCTUATION})|(?<![A-Za-z0-9])@|<(?=[!?/A-Za-z])")
_OPENS_BLOCK = re.compile(r"^( *)(?=[#>]|~~~|[-=*_][-=*_ ]*$|\[[^\]]*\]:)")
_OPENS_ITEM = re.compile(r"^( *\d{1,9}(?=[.)](?: |$))| *(?=[-*+](?: |$)))")
_ESCAPED = re.compile(rf"\\(?P<character>{_PUNCTUATION})|{CODE_SPAN}")
_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")
_NOT_A_CHARACTER = re.compile("[\ud800-\udfff]")


def printable(words: str) -> str:
    """Fit for a terminal and for a model: no secret value, control character or undecoded byte."""
    return secrets.mask(_NOT_A_CHARACTER.sub("\ufffd", _UNSEEN.sub("", words)))


def clean(words: str) -> str:
    lines = printable("\n".join(words.splitlines())).split("\n")
    return "\n".join(line.expandtabs(4).rstrip() for line in lines).strip()


def one_line(words: str) -> str:
    return " ".join(clean(words).split())


def escaped(words: str, *, lists: bool = False) -> str:
    """Reads the same, but imports and hides nothing, and opens no heading, fence or (unless `lists`) item."""
    lines = []
    for line in words.split("\n"):
        plain = _OPENS_BLOCK.sub(r"\1\\", _ACTIVE.sub(_inert, line))
        lines.append(plain if lists else _OPENS_ITEM.sub(r"\1\\", plain))
    return "\n".join(lines)


def _inert(found: re.Match[str]) -> str:
    is_safe_code = found["ticks"] and not imports_from_code(found[0])
    return found[0] if is_safe_code else re.sub(r"[`\\@<]", r"\\\g<0>", found[0])


def imports_from_code(code: str) -> bool:
    """In a list item, Claude Code follows an @ after a space even between backticks."""
    return bool(re.search(r"\s@", code))


def unescaped(markdown: str) -> str:
    return _ESCAPED.sub(lambda found: found["character"] or found[0], markdown)


def hanging(words: str, indent: str) -> str:
    """With every line but the first indented, so that all stay in their list item."""
    return re.sub(r"\n(?=.)", f"\n{indent}", words)


def inline_code(text: str) -> str:
    """Markdown code that holds any text, backticks included."""
    # Markdown shows a line break here as a space, and a line of its own could pass for one of our markers.
    text = re.sub(r"\r\n?|\n", " ", text)
    fence = _fence_around(text)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def shell_block(text: str) -> str:
    fence = _fence_around(text).ljust(3, "`")
    block = f"{fence}sh\n{text}\n{fence}"
    # In a quotation, no line can be taken for one of our markers.
    return re.sub(r"(?m)^", "> ", block) if re.search(r"(?m)^[ \t]*<!--", text) else block


def _fence_around(text: str) -> str:
    return "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
