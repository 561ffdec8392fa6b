"""Jinja outside Copier: the fragments of shared files, and the names of the template's files."""

import os
import re
from functools import cache
from pathlib import Path

import jinja2
import yaml

from scaffolder import BUNDLE
from scaffolder.answers import Answers, questions

FRAGMENTS = Path(__file__).with_name("fragments")

_YIELD = re.compile(r"\{% yield (\w+) from (\w+) %}(.*?)\{% endyield %}")


def inline_code(text: str) -> str:
    """Markdown code that holds any text, backticks included."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FRAGMENTS),
        extensions=["jinja2_ansible_filters.AnsibleCoreFiltersExtension"],
        trim_blocks=True,
    )
    environment.filters["inline_code"] = inline_code
    return environment


def context_of(answers: Answers) -> Answers:
    """The stored answers, with what copier.yml derives from them and the defaults of newer questions."""
    context = dict(answers)
    for name, question in questions().items():
        if name not in context:
            text = _environment().from_string(str(question["default"])).render(context)
            context[name] = text if question["type"] == "str" else yaml.safe_load(text)
    return context


def problem_with(name: str, answer: str) -> str:
    """What the question's validator says against an answer."""
    validator = _environment().from_string(questions()[name]["validator"])
    return validator.render({"harness_ready": True, name: answer}).strip()


def fragments(folder: str, context: Answers) -> list[str]:
    """What each feature adds to one file, in the order of the fragments' names."""
    names = sorted(path.name for path in (FRAGMENTS / folder).glob("*.jinja"))
    texts = (_environment().get_template(f"{folder}/{name}").render(context).strip("\n") for name in names)
    return [text for text in texts if text.strip()]


def template_paths(context: Answers) -> set[str]:
    """Where the template's files go."""
    paths: set[str] = set()
    template = BUNDLE / "template"
    for folder, _, names in os.walk(template):
        for name in names:
            source = Path(folder, name).relative_to(template).as_posix().removesuffix(".jinja")
            if "_copier_conf" not in source and "__pycache__" not in source:
                paths.update(path for path in _rendered(source, context) if all(path.split("/")))
    return paths


def _rendered(source: str, context: Answers) -> list[str]:
    if several := _YIELD.search(source):
        plain = _environment().from_string(_YIELD.sub(r"\3", source))
        return [plain.render(context | {several[1]: each}) for each in context[several[2]]]
    return [_environment().from_string(source).render(context) if "{" in source else source]
