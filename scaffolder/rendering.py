"""Jinja outside Copier: the fragments of shared files, and our version of the template's files."""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import jinja2
import yaml

from scaffolder import BUNDLE, vendored
from scaffolder.answers import Answers, questions
from scaffolder.claude_md.text import escaped, imports_from_code, inline_code, one_line, shell_block

FRAGMENTS = Path(__file__).with_name("fragments")

_YIELD = re.compile(r"\{% yield (\w+) from (\w+) %}(.*?)\{% endyield %}")


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FRAGMENTS),
        extensions=["jinja2_ansible_filters.AnsibleCoreFiltersExtension"],
        trim_blocks=True,
    )
    environment.filters["inline_code"] = inline_code
    environment.filters["shell_block"] = shell_block
    environment.filters["prose"] = lambda words: escaped(one_line(str(words)))
    environment.tests["imports_in_a_list"] = imports_from_code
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


def template_files(context: Answers) -> dict[str, bytes]:
    """Our version of each file, by where it goes."""
    files = {}
    as_in_copier = _environment().overlay(trim_blocks=False, keep_trailing_newline=True)
    for path, source, values in template_sources(context):
        content = source.read_bytes()
        if source.suffix == ".jinja":
            content = as_in_copier.from_string(content.decode()).render(values).encode()
        files[path] = vendored.marked(path, content)
    return files


def template_sources(context: Answers) -> Iterator[tuple[str, Path, Answers]]:
    """Where each file goes, what it is made from, and with which values."""
    template = BUNDLE / "template"
    for folder, _, names in os.walk(template):
        for source in (Path(folder, name) for name in names):
            name = source.relative_to(template).as_posix()
            if "_copier_conf" not in name and "__pycache__" not in name:
                places = _places(name.removesuffix(".jinja"), context)
                yield from ((path, source, values) for path, values in places if all(path.split("/")))


def _places(source: str, context: Answers) -> list[tuple[str, Answers]]:
    if several := _YIELD.search(source):
        plain = _environment().from_string(_YIELD.sub(r"\3", source))
        contexts = (context | {several[1]: each} for each in context[several[2]])
        return [(plain.render(values), values) for values in contexts]
    return [(_environment().from_string(source).render(context) if "{" in source else source, context)]
