"""Runs the rules in process over sources given as text."""

import re
import tomllib
from collections import defaultdict

import pytest

from runtime.checking import engine
from runtime.config import Config
from runtime.config.schema import overlay
from runtime.model.project import Project
from runtime.source import parse


class MemorySources:
    def __init__(self, files):
        self.files = files
        self._by_name, self._by_package = defaultdict(list), defaultdict(list)
        for file in files:
            self._by_package[file.package].append(file)
            for name in file.declared:
                self._by_name[name].append(file)

    def declaring(self, name):
        return self._by_name.get(name, ())

    def in_package(self, package):
        return self._by_package.get(package, ())

    def has_package(self, package):
        return package in self._by_package

    def names_ending(self, suffix, under):
        return [name for name in self._by_name if name.endswith(suffix) and name.startswith(under)]

    def repositories_naming(self, name):
        return [file for file in self.files if any(each.endswith("Repository") for each in file.declared)]


def project_of(texts, config=""):
    """`texts` are by path, and `config` is TOML."""
    problems = []
    settings = overlay(Config(), tomllib.loads(config), problems)
    assert not problems
    return Project(MemorySources([parse(path, text) for path, text in texts.items()]), settings)


def findings_in(texts, config=""):
    project = project_of(texts, config)
    return [finding for file in project.sources.files for finding in engine.check(file, project)]


def files_of(listing, suffix):
    """Cuts a listing into files, one at each line that starts with `package`."""
    parts = filter(str.strip, re.split(r"(?m)^(?=package )", listing))
    return {f"File{number}.{suffix}": part for number, part in enumerate(parts)}


def table(cases):
    """Parametrises a test with each rule's rows: a name, a suffix, code and the subjects reported."""
    rows = [
        pytest.param(rule, suffix, code, expected, id=f"{rule} {suffix} {name}")
        for rule, rows in cases.items()
        for name, suffix, code, expected in rows
    ]
    return pytest.mark.parametrize(("rule", "suffix", "code", "expected"), rows)
