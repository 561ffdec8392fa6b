"""The dated record of one interview, in the project's docs."""

from collections.abc import Iterator
from datetime import date
from itertools import count
from pathlib import Path

from runtime.files import read_text
from scaffolder.changes import Change
from scaffolder.claude_md.text import escaped, one_line
from scaffolder.interview import section
from scaffolder.interview.topics import TOPICS, Depth
from scaffolder.interview.transcript import Question, Round, Transcript


def folder(root: Path) -> str:
    """In the docs folder that the project has, if it has one."""
    names = {path.name for path in root.iterdir() if path.is_dir() and path.resolve().is_relative_to(root)}
    return (
        next((name for name in ("docs", "doc", "Docs", "documentation") if name in names), "docs")
        + "/interviews"
    )


def change(
    root: Path, transcript: Transcript, depth: Depth, failed: bool, replaced: dict[str, str]
) -> Change:
    """Another record of the same day is never overwritten."""
    today = date.today().isoformat()
    opening = (f"# Project interview, {today}", f"Depth: {depth.name}. {outcome(transcript, depth, failed)}")
    text = "\n\n".join([*opening, *_answers(transcript, replaced), *_scoring(transcript, depth)]) + "\n"
    names = (f"{folder(root)}/{today}{f'-{number}' if number > 1 else ''}.md" for number in count(1))
    name = next(name for name in names if not (root / name).exists() or read_text(root / name) == text)
    return Change(name, text.encode())


def outcome(transcript: Transcript, depth: Depth, failed: bool) -> str:
    if not transcript.rounds:
        return "Not scored: the model call failed." if failed else "Not scored."
    latest = transcript.rounds[-1]
    if latest.is_outdated:
        return f"Partly scored: clarity was {latest.clarity}% before the last answers, which have no score."
    verdict = "meets" if latest.clarity >= depth.target else "is short of"
    against = f", which {verdict} the target of {depth.target}%" if depth.target else ""
    missing = " There is no pressure question: the model call failed." if failed else ""
    return f"Clarity is {latest.clarity}%{against}.{missing}"


def _answers(transcript: Transcript, replaced: dict[str, str]) -> Iterator[str]:
    for key, topic in TOPICS.items():
        yield f"## {topic.question}"
        yield section.markdown(key, transcript.answers[key]).lstrip() or "_Skipped._"
        if earlier := replaced.get(key):
            yield section.labelled("Replaces:", key, earlier)
        if key in transcript.dropped:
            yield f"Dropped notes: {escaped(one_line(transcript.dropped[key]))}"


def _scoring(transcript: Transcript, depth: Depth) -> Iterator[str]:
    if transcript.carried:
        yield "## Earlier follow-ups"
        yield _questions(transcript.carried)
    for number, scored in enumerate(transcript.rounds, 1):
        yield f"## Model's scores {number}: clarity {scored.clarity}%"
        yield _scores(scored)
        if scored.is_outdated or scored.clarity < depth.target:
            yield "Follow-up questions:"
            yield _questions(scored.questions)
    if transcript.pressure:
        yield "## The weakest assumption"
        yield escaped(transcript.pressure.assumption)
        yield _questions([transcript.pressure])


def _scores(scored: Round) -> str:
    return "\n".join(
        f"- {topic.label}: {scored.scores[key]}/10. {escaped(scored.reasons[key])}"
        for key, topic in TOPICS.items()
    )


def _questions(questions: list[Question]) -> str:
    return "\n".join(
        section.list_item(one) if one.answer else f"- {escaped(one.text)} _Not answered._"
        for one in questions
    )
