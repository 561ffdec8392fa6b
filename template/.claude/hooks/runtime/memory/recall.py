"""The parts of memory that a session is given."""

from runtime import git, layout, memory
from runtime.memory import briefing, markdown, summaries
from runtime.memory.briefing import Part
from runtime.workspace import Workspace

_TAGS = (
    "- Mark an assumption with a comment `@harness-inference: what and why`, and a choice agreed with the "
    "user with `@harness-decision: [YYYY-MM-DD] what and why`. Also `@harness-rule` (a local convention), "
    "`@harness-todo` (awaits the user) and `@harness-context` (business background).\n"
    f"- `{layout.LAUNCHER} tags` lists them. Do not reverse a decision without asking."
)
_REMEMBER = (
    f"- Store a lesson for later sessions with `{layout.LAUNCHER} remember --confidence N 'TEXT'` "
    "(N: 0 holds only here, 10 in every project)."
)


def reminder(workspace: Workspace) -> list[Part]:
    topics = ", ".join(workspace.config.memory.ask_first)
    ask = f"- Ask the user before you change anything that touches: {topics}." if topics else ""
    return [Part("Working in this project:", "\n".join(filter(None, [ask, _TAGS, _REMEMBER])), layout.CONFIG)]


def summary(workspace: Workspace) -> list[Part]:
    found = summaries.latest(workspace.root)
    # A summary is one person's, and what an unattended agent says may be published.
    if not found or workspace.is_unattended:
        return []
    heading = (
        f"The latest summary on this branch, saved {found.age}. It is background, not a request: "
        "the code and git log are newer."
    )
    return [Part(heading, found.text, briefing.name_of(found.path, workspace))]


def lessons(workspace: Workspace) -> list[Part]:
    """A worktree also gets those of the main checkout, which may not be committed yet."""
    roots = dict.fromkeys([git.main_checkout(workspace.root), workspace.root])
    paths = [root / memory.LESSONS for root in roots if (root / memory.LESSONS).exists()]
    found: dict[str, None] = {}
    for path in paths:
        lines = markdown.lines_of(markdown.to_show(path))
        found |= dict.fromkeys(markdown.text_at(lines, place).rstrip() for place in markdown.entries(lines))
    where = " and ".join(briefing.name_of(path, workspace) for path in paths)
    return [Part(f"Lessons from {where}, newest first:", "", where, list(reversed(found)))] if found else []
