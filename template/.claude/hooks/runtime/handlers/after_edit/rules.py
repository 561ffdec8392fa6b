"""Checks the whole of a file that the agent has just edited."""

from runtime import scope
from runtime.events import Decision, Event, text_in
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> Decision | None:
    name = event.file and scope.name_of(event.file, workspace)
    if not name or not (name.endswith(scope.SOURCE_SUFFIXES) or workspace.config.custom_rules):
        return None
    if event.name != "PostToolUse":
        return None

    from runtime import baseline, checking

    before = text_in(event.payload.get("tool_response"), "originalFile")
    outcome = checking.check_edit(name, before, workspace)
    findings = baseline.new_among(outcome.findings, workspace)
    if not (findings or outcome.problems) or scope.is_ignored(workspace.root, name):
        return None

    from runtime import renames
    from runtime.report import blocking, text, warnings

    problems = "\n".join(outcome.problems.values())
    advice = text.within(3000, "Warnings, which do not block:", warnings(findings))
    errors = text.within(6000, "The edit was saved, but the file breaks these rules:", blocking(findings))
    return Decision(
        block=errors and "\n\n".join([errors, *renames.advice(findings, workspace)]),
        context="\n\n".join(filter(None, [advice, problems])),
        notice=problems,
    )
