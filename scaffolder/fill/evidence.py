"""Checks what a model wrote against the files that it was given."""

import re
from typing import NamedTuple

from runtime import secrets
from scaffolder.claude_md.text import CODE_SPAN, one_line

_SHORTEST_QUOTE = 6
_TERM = re.compile(r"[A-Za-z\d_]++(?:[.-][A-Za-z\d_]++)*+")
_EXACT = re.compile(rf"{CODE_SPAN}|https?://\S+|(?<![A-Za-z\d])\d+(?:\.\d+)*")


class Citation(NamedTuple):
    path: str
    quote: str  # empty where the file's being there is the evidence


class Material(NamedTuple):
    listing: list[str]
    files: dict[str, str]

    def objection(self, text: str, citations: list[Citation]) -> str:
        """Why the text cannot be trusted, or nothing."""
        if secrets.MASK in text:
            return "the text would hold a secret."
        if re.search(r"\b(?:TODO|TBD)\b(?!\.\w)", text):
            return "the model only wrote another TODO."
        if not citations:
            return "the model cited no evidence."
        for citation in citations:
            if problem := self._problem_with(citation, text):
                return problem
        if unfounded := self._unfounded(text):
            return f"{unfounded!r} is in none of the files that were read."
        return ""

    def _problem_with(self, citation: Citation, text: str) -> str:
        path, quote = citation.path.rstrip("/"), _squeezed(citation.quote)
        shown = one_line(path)
        if not quote:
            if not any(f"{name}/".startswith(f"{path}/") for name in (*self.listing, *self.files)):
                return f"the model cited {shown}, which is not among the files."
            return "" if path.rpartition("/")[2] in text else f"the model quoted nothing from {shown}."
        if path not in self.files:
            return f"the model quoted {shown}, which it was not given."
        content = _squeezed(self.files[path])
        if quote not in content:
            return f"the model's quotation is not in {shown}."
        is_too_short = len(quote) < _SHORTEST_QUOTE and quote != content
        return f"the model's quotation from {shown} is too short to show anything." if is_too_short else ""

    def _unfounded(self, text: str) -> str:
        """The first word of a command, path, address or number that the material does not have."""
        known = "\n".join([*self.listing, *self.files, *self.files.values()]).lower()
        without_item_numbers = re.sub(r"(?m)^\s*\d+[.)] ", "", text)
        for exact in _EXACT.finditer(without_item_numbers):
            for term in _TERM.findall(exact[0]):
                is_number = term[0].isdigit()
                edge = r"\d" if is_number else r"[a-z\d]"
                if not re.search(rf"(?<!{edge}){re.escape(term.lower())}(?!{edge})", known):
                    return str(term)
        return ""


def _squeezed(text: str) -> str:
    return "".join(text.split())
