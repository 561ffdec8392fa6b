"""Answers a question from the default branch's files.

The model has no tools. It names files and words, and we read them from git's objects, so nothing that is
untracked, behind a symlink or in the environment can reach it.
"""

from urllib.parse import quote

from runtime import secrets
from runtime.json_schema import Schema, record
from scaffolder.github import models, text
from scaffolder.github.issues import Issue
from scaffolder.github.job import Job
from scaffolder.github.store import Entry
from scaffolder.secret_files import is_secret

_CHOOSE = (
    "You will answer the issue's question from a repository. Name the files to read, and exact words to "
    "search for. The list of files may be incomplete."
)
_ANSWER = (
    "Answer the issue's question briefly, in its language, in Markdown, from the given files alone, and name "
    "those that you used as sources. If they do not hold the answer, or the issue is not a question about "
    "this repository, set found to false. Promise nothing on behalf of the maintainers."
)
_NOT_FOUND = "Classified as a **question**. No answer was found in the repository, so it waits for a person."
_LISTING, _ONE_FILE, _EXCERPT = 50_000, 16_000, 2_000  # characters
_FILES_WITH_MATCHES = 12


def reply(job: Job, issue: Issue) -> str:
    tracked = job.store.files(job.store.base)
    files = {name: entry for name, entry in tracked.items() if entry.is_file and not is_secret(name)}
    question = {"title": issue.title, "body": text.visible(issue.body)[:12_000]}
    wanted = job.ask(
        text.as_data(issue=question, files=_listing(files)),
        record(files=_strings(8), words=_strings(5)),
        task=_CHOOSE,
        doing=f"Choosing files for #{issue.number}",
        model="haiku",
        cost_usd=0.1,
    )
    material = _excerpts(job, files, wanted["words"])
    material |= {name: _read(job, files[name])[:_ONE_FILE] for name in wanted["files"] if name in files}
    if not material:
        return _NOT_FOUND
    answer = job.ask(
        text.as_data(issue=question, files=material),
        record(found={"type": "boolean"}, answer={"type": "string"}, sources=_strings(8)),
        task=_ANSWER,
        doing=f"Answering #{issue.number}",
        model=models.size_of(issue).model,
        cost_usd=0.5,
    )
    sources = [_link(job, name) for name in material if name in answer["sources"]]
    if not (answer["found"] and answer["answer"].strip() and sources):
        return _NOT_FOUND
    heading = "Classified as a **question**. A model's answer, from the repository's files:"
    return f"{heading}\n\n{text.markdown(answer['answer'])}\n\nSources: {', '.join(sources)}"


def _strings(most: int) -> Schema:
    return {"type": "array", "items": {"type": "string", "maxLength": 500}, "maxItems": most}


def _listing(files: dict[str, Entry]) -> list[str]:
    """As many names as fit: the project's own before those in dot folders, prose and shallow ones first."""
    names, room = [], _LISTING
    for name in sorted(files, key=_rank):
        room -= len(name)
        if room < 0:
            break
        names.append(name)
    return sorted(names)


def _rank(name: str) -> tuple[bool, bool, int]:
    return "/." in f"/{name}", not name.endswith((".md", ".rst", ".adoc")), name.count("/")


def _read(job: Job, entry: Entry) -> str:
    content = job.store.read(entry)
    return "" if "\0" in content else secrets.mask(content[: 100 * _ONE_FILE])


def _excerpts(job: Job, files: dict[str, Entry], words: list[str]) -> dict[str, str]:
    words = [word.lower() for word in words if word.strip() and word.isprintable()]
    if not words:
        return {}
    found = job.store.git("grep", "-lzIiF", "-f", "-", job.store.base, stdin="\n".join(words))
    names = sorted(files.keys() & {name.partition(":")[2] for name in found.split("\0")})
    return {
        name: _around(words, _read(job, files[name]))
        for name in sorted(names, key=_rank)[:_FILES_WITH_MATCHES]
    }


def _around(words: list[str], content: str) -> str:
    lines = content.splitlines()
    hits = [number for number, line in enumerate(lines) if any(word in line.lower() for word in words)]
    near = sorted({number for hit in hits for number in range(max(hit - 3, 0), min(hit + 6, len(lines)))})
    return "\n".join(f"{number + 1}: {lines[number]}" for number in near)[:_EXCERPT]


def _link(job: Job, name: str) -> str:
    return f"[{text.code(name)}]({job.repository.url}/blob/{job.store.base}/{quote(name, errors='replace')})"
