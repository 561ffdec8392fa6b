"""Records feature requests in a file on a branch of its own, which every machine shares."""

import re
from urllib.parse import quote

from runtime.errors import HarnessError
from runtime.files import NOT_UTF_8, newline_of
from scaffolder.github import text
from scaffolder.github.issues import Issue
from scaffolder.github.job import Job

BRANCH = "harness/roadmap"
_HEADING = "## Requested features"
_TRIES = 5


def add(job: Job, issue: Issue) -> str:
    """Returns the address of the file that lists the issue."""
    store, name = job.store, job.prefix + job.settings.roadmap
    if _lists(store.read(store.files(store.base).get(name)), issue):
        return _address(job, job.repository.default_branch, name)
    for _ in range(_TRIES):
        head = store.fetch(BRANCH)
        parent = head or store.base
        entry = store.files(parent).get(name)
        if entry and not entry.is_file:
            raise HarnessError(f"{name} is not a regular file. Name another as github.roadmap in the config.")
        content = store.read(entry)
        if "\0" in content:
            raise HarnessError(f"{name} {NOT_UTF_8}")
        if _lists(content, issue):
            return _address(job, BRANCH, name)
        tree = store.tree_with(parent, name, with_entry(content, issue))
        commit = store.commit(tree, parent, f"Add issue {issue.number} to the roadmap\n")
        if store.push(commit, BRANCH, over=head):
            return _address(job, BRANCH, name)
    raise HarnessError(f"the branch {BRANCH} kept changing while this run added to it.")


def with_entry(content: str, issue: Issue) -> str:
    """The entry goes to the end of our section, wherever people have moved that. Every other byte stays."""
    end = newline_of(content)
    # A title has no emphasis: `__init__.py` keeps its underscores.
    title = re.sub(r"[*_]", r"\\\g<0>", text.markdown(" ".join(issue.title.split()), 200))
    entry = f"- [ ] [#{issue.number}]({issue.url}) {title}"
    section = re.search(rf"(?ms)^\ufeff?{_HEADING}[ \t]*(?=\r?$).*?(?=\s*^#{{1,2}} |\s*\Z)", content)
    if section:
        return content[: section.end()] + end + entry + content[section.end() :]
    before = (content or "# Roadmap").removesuffix(end) + end
    return end.join([before, _HEADING, "", entry, ""])


def _lists(content: str, issue: Issue) -> bool:
    # Brackets in a title are escaped, so no title can pose as another issue's entry.
    return f"[#{issue.number}](" in content


def _address(job: Job, branch: str, name: str) -> str:
    return f"{job.repository.url}/blob/{quote(branch)}/{quote(name)}"
