"""Decides whether an agent may finish: it is sent back a few times, and then the user is told."""

from collections.abc import Callable

from runtime import layout
from runtime.events import Decision, Event
from runtime.report import blocking, counted, text, warnings
from runtime.turns import activity
from runtime.turns.changes import Change
from runtime.turns.review import Review, review
from runtime.turns.state import Turn
from runtime.workspace import Workspace

MOST_SEND_BACKS = 3

_RESTORE = (
    "These protected files changed during your turn. Undo your change. "
    "If it was not yours, leave the file alone and tell the user:"
)
_OVERWRITTEN = (
    "These protected files changed during your turn, and git does not have what they held. "
    "Do not touch them again. Tell the user what you did to them, if anything:"
)
_NOT_THE_AGENTS = "The harness: in files that were last saved by someone other than the agent,"


def decide(turn: Turn, event: Event, workspace: Workspace) -> Decision | None:
    agent = activity.agent_of(event)
    answerable = _pending(turn, turn.is_answerable)
    result = _review(answerable, turn, workspace)
    sent_back = turn.send_backs.pop(agent, 0)
    must_mend = blocking(result.findings) or result.to_restore or (result.overwritten and not sent_back)
    if must_mend and sent_back < MOST_SEND_BACKS:
        turn.send_backs[agent] = sent_back + 1
        return Decision(block=_for_the_agent(result))

    is_main = agent == activity.MAIN_AGENT
    outside = _pending(turn, lambda change: is_main and change.author == activity.OUTSIDER)
    for root, files in (*answerable.items(), *outside.items()):
        for name in files:
            turn.close(root, name)
    return _for_the_user(result, _review(outside, turn, workspace), event, workspace) if is_main else None


def _pending(turn: Turn, wanted: Callable[[Change], bool]) -> dict[str, dict[str, Change]]:
    return {
        root: chosen
        for root, files in turn.pending.items()
        if (chosen := {name: change for name, change in files.items() if wanted(change)})
    }


def _review(changes: dict[str, dict[str, Change]], turn: Turn, workspace: Workspace) -> Review:
    result = Review([], [], [], [], [], [])
    for root, files in changes.items():
        part = review(files, turn.checkout(root))
        elsewhere = "" if root == str(workspace.root) else f"{root}/"
        result.findings.extend(one._replace(path=elsewhere + one.path) for one in part.findings)
        for lines, more in zip(result[1:], part[1:], strict=True):
            lines.extend(f"In {root}: {line}" if elsewhere else line for line in more)
    return result


def _for_the_agent(result: Review) -> str:
    parts = [
        text.listed(_RESTORE, result.to_restore, most=4),
        text.listed(_OVERWRITTEN, result.overwritten, most=2),
        text.within(
            4500, "Your changes break these rules. Fix them before you finish:", blocking(result.findings)
        ),
        *result.advice,
        _warnings(result),
    ]
    return "\n\n".join(filter(None, parts))


def _warnings(result: Review) -> str:
    return text.within(1500, "Warnings, which do not block:", warnings(result.findings))


def _errors(result: Review) -> list[str]:
    return [f"{one.path}:{one.line} [{one.rule}] {one.problem}" for one in blocking(result.findings)]


def _for_the_user(result: Review, outside: Review, event: Event, workspace: Workspace) -> Decision:
    errors = _errors(result)
    remaining = f"{counted(len(errors), 'finding')} left after {MOST_SEND_BACKS} attempts"
    parts = [
        text.listed(f"The harness: {remaining}. `{layout.LAUNCHER} check` shows more.", errors),
        text.listed(
            "The harness: protected files changed in this turn.", result.to_restore + result.overwritten, 5
        ),
        text.listed("The harness: please review. Without an approval from you, this turn", result.unapproved),
        text.listed(_NOT_THE_AGENTS, _errors(outside) + outside.to_restore + outside.unapproved, 5),
        text.listed("The harness could not check everything.", result.problems, 5),
    ]
    # Context would make the turn go on, so warnings reach the model only beside the checklist.
    if not event.payload.get("stop_hook_active") and workspace.config.hooks.get("checklist", True):
        return Decision(context=_warnings(result), notice="\n".join(filter(None, parts)))
    return Decision(notice="\n".join(filter(None, [*parts, _warnings(result)])))
