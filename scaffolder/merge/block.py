"""Our one marked block in a text file of theirs."""

import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from runtime.errors import HarnessError
from runtime.files import NOT_UTF_8, newline_of, read_verbatim, write_verbatim
from scaffolder import formatting
from scaffolder.merger import Merged, Record


class Parts(NamedTuple):
    before: str
    opening: str
    body: str
    closing: str
    after: str


class Block(NamedTuple):
    comment: str  # how this kind of file writes one, with %s for the text
    separator: str  # between fragments
    # In a list of patterns a conflict marker would be a pattern too, and both sides' lines can stay.
    union: bool = False
    preface: str = ""  # goes above the block in a file that has nothing else
    name: str = "harness"

    def merge(self, text: str, record: Record | None, fragments: list[str]) -> Merged:
        body = self._padded(self.separator.join(fragments) + "\n")
        parts = self.split(text)
        if record is None and parts is None:
            lead = _blank_line_after(text) + ("" if text else self.preface)
            opening, closing = (self.comment % f"{self.name}:{edge}" for edge in ("begin", "end"))
            block = f"{lead}{opening}\n{body}{closing}\n"
            return Merged(text + _with_line_ends_of(text, block), {"body": body, "lead": lead})
        if parts is None:
            # They took the block out.
            return Merged(text, {**(record or {}), "body": body})
        current = parts.body.replace("\r\n", "\n")
        if record is None and self.union and current != body:
            # As after `cp .gitignore .npmignore`. The copied patterns are theirs.
            return self.merge(parts.before + parts.body + parts.after, None, fragments)
        if record is None and current != body:
            line = parts.before.count("\n") + 1
            raise HarnessError(
                f"line {line} opens the block of another installation. Delete its two markers."
            )
        record = record or {"body": body, "lead": ""}
        if record["body"] == body:
            return Merged(text, record)
        merged, clean = (body, True) if current == record["body"] else self._three_way(current, record, body)
        if not clean and _is_only_reformatted(current, record):
            merged, clean = body, True
        conflicts = () if clean else ("both sides changed the same lines, which now have conflict markers",)
        text = "".join(parts._replace(body=_with_line_ends_of(parts.opening, merged)))
        return Merged(text, record | {"body": body}, conflicts)

    def undo(self, text: str, record: Record) -> str:
        if not (parts := self.split(text)):
            return text
        ours = {line.strip() for line in record["body"].split("\n")}
        lines = (f"{line}\n" for line in parts.body.split("\n") if line.strip() not in ours)
        if (written_by_them := "".join(lines)) and not _is_only_reformatted(parts.body, record):
            return parts.before + written_by_them + parts.after
        lead = _with_line_ends_of(parts.opening, record["lead"])
        before = parts.before.removesuffix(lead)
        if parts.after and before.lstrip("\ufeff") and not before.endswith("\n"):
            # Their last line had no line end, and now other lines follow it.
            before = parts.before
        return before + parts.after

    def _padded(self, body: str) -> str:
        """Markdown formatters want a blank line between a comment and the text."""
        return body if self.union else f"\n{body}\n"

    def split(self, text: str) -> Parts | None:
        if "\0" in text:
            raise HarnessError(f"line 1 {NOT_UTF_8}")
        marker = re.escape(self.comment) % f"{self.name}:(begin|end)"
        found = list(re.finditer(rf"(?:^|(?<=\ufeff))[ \t]*{marker}[ \t]*(?:\r?\n|\Z)", text, re.MULTILINE))
        if not found:
            return None
        if [match[1] for match in found] != ["begin", "end"]:
            line = text.count("\n", 0, found[-1].start()) + 1
            raise HarnessError(
                f"the marker at line {line} is not part of one {self.name}:begin, {self.name}:end pair."
            )
        opening, closing = found
        body = text[opening.end() : closing.start()]
        return Parts(text[: opening.start()], opening[0], body, closing[0], text[closing.end() :])

    def _three_way(self, current: str, record: Record, new: str) -> tuple[str, bool]:
        sides = {"before updating": current, "last update": record["body"], "after updating": new}
        with tempfile.TemporaryDirectory() as folder:
            for name, text in sides.items():
                write_verbatim(Path(folder, name), text)
            command = ["git", "merge-file", "--quiet", *(["--union"] if self.union else []), *sides]
            status = subprocess.run(command, cwd=folder, check=False).returncode
            return read_verbatim(Path(folder, "before updating")), status == 0


def _is_only_reformatted(body: str, record: Record) -> bool:
    return formatting.is_only_reformatted("block.md", os.fsencode(record["body"]), os.fsencode(body))


def _with_line_ends_of(model: str, text: str) -> str:
    return text.replace("\n", newline_of(model))


def _blank_line_after(text: str) -> str:
    if not text.lstrip("\ufeff") or text.endswith(("\n\n", "\n\r\n")):
        return ""
    return "\n" if text.endswith("\n") else "\n\n"
