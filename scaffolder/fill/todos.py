"""Finds the TODO items of a Markdown text: the places where something is missing, not talk about TODOs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from runtime.files import newline_of
from scaffolder.claude_md.text import CODE_SPAN, escaped, hanging, inline_code, one_line

_LONGEST_LINE = 2000
_WRAPPED_FROM = 70  # columns
_CONTAINER = r"[ \t>\ufeff]*+(?:(?:[-*+]|\d++[.)])[ \t]++(?:\[ \][ \t]++)?)?"
_FENCE = re.compile(rf"{_CONTAINER}(?P<fence>`{{3,}}+(?=[^`]*$)|~{{3,}}+)(?P<rest>.*)")
_WORD = re.compile(r"(?<![A-Za-z\d@/-])TODO(?![A-Za-z\d/]|[.-]\w)")
_EMPHASIS = r"(?:\*\*|__|\*|_)?"
# What may stand before an item: nothing, a label, a table's bar or a finished sentence.
_IN_PLACE = re.compile(rf"(?:^{_CONTAINER}|(?:[:：|=]|\s[-–—]|[.?!]\s){_EMPHASIS}\s*+)$")
_INTRODUCES = re.compile(
    rf"(?:\([^()]*\))?{_EMPHASIS}\s*+(?:[:：]|[-–—]\s|\([^()]*\)\s*$)"
    r"|\s+(?:add|describe|document|explain|fill|specify|write)\b"
)
_STANDS_ALONE = re.compile(rf"{_EMPHASIS}[.?]?\s*$")
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!etc)[.?!。](?=\s+[^\sa-z(])")
_ABOUT_TODOS = re.compile(r"TODO|FIXME|(?i:\b(?:leave|forbid\w*|banned|markers?)\b)")
_ABOUT_THEIR_FORM = re.compile(
    r"(?i)^\W*(?:format|example|good|bad)\b|\b(?:e\.g|such as|like this|as follows)\b"
)
_UNDERLINE = re.compile(r"\r?\n(?:=+|-{2,}|(?=.*\|)[ |:]*-[-| :]*)[ \r]*$", re.MULTILINE)  # also a table's
_CLOSERS = {"<!--": "-->", "[": "]", "(": ")", "<": ">", "{{": "}}", "{": "}"}
_OPENER = re.compile(r"(<!--|\{\{|[\[(<{])\s*$")

_OUR_VERIFY_ITEM = "TODO: name the command that verifies"
# It goes on with a sentence on how to set the answer, which may be wrapped.
_OUR_WHOLE_ITEM = re.compile(rf"{_OUR_VERIFY_ITEM}(?:.|\n(?=\S)){{,200}}?verify='\.\.\.'`\)?\.")
# Word for word what installation writes when it knows the command, so that the two merge without conflict.
_VERIFY_TEXT = "Verify a change before you call it done:\n\n```sh\n{}\n```"


class Todo(NamedTuple):
    start: int
    end: int
    line: int
    text: str
    lead: str  # what stands before it on its line
    is_alone: bool  # it has its line or list item to itself

    @property
    def is_verify(self) -> bool:
        return self.text.startswith(_OUR_VERIFY_ITEM) and not self.lead

    def as_markdown(self, words: str) -> str:
        """What can take the item's place without changing the structure around it."""
        if self.is_verify:
            return (
                _VERIFY_TEXT.format(command) if "`" not in (command := bare(words)) else inline_code(command)
            )
        if self.is_alone:
            return hanging(escaped(words, lists=not self.lead.strip()), re.sub(r"[^\t>]", " ", self.lead))
        markdown = escaped(one_line(words))
        return markdown.replace("|", "\\|") if "|" in self.lead else markdown


def bare(command: str) -> str:
    return one_line(command).removeprefix("`").removesuffix("`")


def find(document: str) -> list[Todo]:
    todos: list[Todo] = []
    for number, offset, line in _prose(document):
        for word in _WORD.finditer(line):
            span = _span(line, word)
            if not span or (todos and offset + span[0] < todos[-1].end):
                continue
            start, end = offset + span[0], offset + span[1]
            ends_line = not line[span[1] :].strip()
            if ours := _OUR_WHOLE_ITEM.match(document, start):
                end = ours.end()
            elif ends_line:
                end = _with_wrapped_lines(document, offset, end)
            lead = document[offset:start].removeprefix("\ufeff")
            is_alone = ends_line and bool(re.fullmatch(_CONTAINER, lead))
            todos.append(Todo(start, end, number, document[start:end], lead, is_alone))
    return todos


def replaced(document: str, fills: dict[Todo, str]) -> str:
    newline = newline_of(document)
    for todo in sorted(fills, reverse=True):
        markdown = todo.as_markdown(fills[todo]).replace("\n", newline)
        document = document[: todo.start] + markdown + document[todo.end :]
    return document


def _prose(document: str) -> Iterator[tuple[int, int, str]]:
    """The number, offset and text of each line that is not code, a heading or inside a longer comment.

    Inline code is blanked out.
    """
    fence, in_comment, in_list, in_paragraph = "", False, False, False
    for number, found in enumerate(re.finditer(r"(?m)^[^\r\n]*", document), 1):
        line = found[0] if len(found[0]) <= _LONGEST_LINE else "…"
        marks = _FENCE.match(line)
        if fence:
            fence = "" if marks and marks["fence"].startswith(fence) and not marks["rest"].strip() else fence
        elif in_comment:
            in_comment = "-->" not in line
        elif marks:
            fence, in_paragraph = marks["fence"], False
        elif not line.strip() or re.match(r"\ufeff? {0,3}#{1,6}\s", line):
            in_list, in_paragraph = in_list and not line.strip(), False
        elif in_list or in_paragraph or not line.startswith(("    ", "\t")):
            in_list = bool(re.match(r"\s*(?:[-*+]|\d+[.)])\s", line)) or (in_list and line[0] in " \t")
            text = re.sub(CODE_SPAN, lambda code: "`" * len(code[0]), line)
            in_comment, in_paragraph = text.rfind("<!--") > text.rfind("-->"), True
            is_heading = not in_list and _UNDERLINE.match(document, found.end())
            if not is_heading:
                yield number, found.start(), text


def _span(line: str, word: re.Match[str]) -> tuple[int, int] | None:
    before, after = line[: word.start()].rstrip("*_"), line[word.end() :]
    if opener := _OPENER.search(before):
        return _bracketed(line, word, opener)
    if before.rfind("<!--") > before.rfind("-->") or not _IN_PLACE.search(before):
        return None
    if "|" in before:
        after = re.split(r"(?<!\\)\|", after)[0]
    after = after.partition("<!--")[0].rstrip()
    if sentence := _SENTENCE_END.search(after):
        after = after[: sentence.end()]
    if _STANDS_ALONE.match(after):
        after = after.rstrip(".?")
    elif not _INTRODUCES.match(after):
        return None
    return None if _is_talk(before, after) else (len(before), word.end() + len(after))


def _bracketed(line: str, word: re.Match[str], opener: re.Match[str]) -> tuple[int, int] | None:
    closer, depth = _CLOSERS[opener[1]], 1
    for mark in re.finditer(f"{re.escape(closer)}|{re.escape(opener[1])}", line[word.end() :]):
        depth += -1 if mark[0] == closer else 1
        if not depth:
            break
    else:
        return None
    inside, end = line[word.end() : word.end() + mark.start()], word.end() + mark.end()
    before = line[: opener.start()]
    is_link = closer == "]" and line[end : end + 1] in ("(", "[", ":")
    is_value = _IN_PLACE.search(before) and not line[end:].split("|")[0].strip(" .")
    is_item = _INTRODUCES.match(inside) or (_STANDS_ALONE.match(inside) and is_value)
    return (opener.start(), end) if is_item and not is_link and not _is_talk(before, inside) else None


def _is_talk(before: str, after: str) -> bool:
    """As in "Forbidden: TODO" and "Format: TODO(name): reason"."""
    clause = re.split(r"\||(?<!e\.g)[.?!\])>]\s", before)[-1]
    return bool(_ABOUT_TODOS.search(clause) or (after.strip(" .*_") and _ABOUT_THEIR_FORM.search(clause)))


def _with_wrapped_lines(document: str, line_start: int, end: int) -> int:
    """A sentence that fills its line and goes on in lower case on the next is one item."""
    following = re.compile(r"\r?\n(?P<line>[ \t>]*[a-z][^\r\n]*)")
    while end - line_start >= _WRAPPED_FROM and not document.endswith((*".?!)]>", "TODO"), 0, end):
        if not (more := following.match(document, end)):
            break
        sentence = _SENTENCE_END.search(more["line"])
        line_start = more.start("line")
        end = line_start + (sentence.end() if sentence else len(more["line"].rstrip()))
    return end
