"""Store a lesson that later sessions are told.

It always goes into .harness/lessons.md. A model rates from 0 to 10 how general it is: at 8 or more it is
promoted to your rules for every project, at 5 to 7 you are asked, and below that it stays. Promotion needs
`scaffolder global install` first.
"""

import argparse
import re
import sys

from runtime import claude, memory, secrets
from runtime.errors import HarnessError
from runtime.memory import lessons, promotion
from runtime.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", metavar="TEXT", help="the lesson; - reads it from standard input")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--confidence", type=int, choices=range(11), metavar="N", help="the rating; else `claude -p` gives it"
    )
    mode.add_argument("--promote", metavar="ID", help="promote a stored lesson, reworded as TEXT if given")
    mode.add_argument("--undo", metavar="ID", help="take a promoted lesson out of your global rules")
    mode.add_argument(
        "--list", action="store_true", help="list the stored and promoted lessons with their ids"
    )


def run(arguments: argparse.Namespace, workspace: Workspace) -> int:
    if arguments.text and (arguments.list or arguments.undo):
        raise HarnessError("--list and --undo take no TEXT.")
    if arguments.list:
        _list(workspace)
    elif arguments.undo:
        print(promotion.undo(arguments.undo, workspace))
    elif arguments.promote:
        stored = _stored(arguments.promote, workspace)
        print(promotion.promote(_lesson(arguments.text or [stored]), workspace))
    else:
        _remember(_lesson(arguments.text), arguments.confidence, workspace)
    return 0


def _lesson(words: list[str]) -> str:
    if words == ["-"]:
        words = [sys.stdin.buffer.read().decode("utf-8-sig", "surrogateescape")]
    text = re.sub(r"\r\n?", "\n", " ".join(words)).strip()
    if not text:
        raise HarnessError("there is no lesson to store. Give its text, or - to read standard input.")
    if len(text) > lessons.LONGEST:
        raise HarnessError(
            f"the lesson is over {lessons.LONGEST:,} characters, and was not stored. "
            "Put the detail in a document, and remember where it is."
        )
    if re.search(r"[\0\ud800-\udfff]", text):
        raise HarnessError("the lesson is not UTF-8 text, and was not stored. Give it as UTF-8.")
    if found := secrets.find(text):
        print(f"The lesson held {found[0].kind}, which was replaced by {secrets.MASK}.")
    return secrets.mask(text)


def _remember(text: str, confidence: int | None, workspace: Workspace) -> None:
    is_new = lessons.add(workspace.root / memory.LESSONS, text, workspace)
    print(f"{'Stored' if is_new else 'Already stored'} in {memory.LESSONS}.", flush=True)
    try:
        confidence = promotion.rate(text, workspace) if confidence is None else confidence
    except claude.ClaudeError as error:
        print(f"It was not rated, so it stays in this project: {error}")
        return
    print(promotion.settle(text, confidence, workspace))


def _stored(lesson_id: str, workspace: Workspace) -> str:
    for lesson in lessons.read(workspace.root / memory.LESSONS):
        if lessons.id_of(lesson.text) == lesson_id:
            return lesson.text
    raise HarnessError(f"{memory.LESSONS} has no lesson {lesson_id}. Use --list to see the ids.")


def _list(workspace: Workspace) -> None:
    for path in (workspace.root / memory.LESSONS, promotion.global_file(workspace)):
        found = lessons.read(path)
        print(f"{workspace.relative(path) or path}:{'' if found else ' none'}")
        for lesson in found:
            print(f"  {lessons.id_of(lesson.text)}  {' '.join(lesson.text.split())}")
