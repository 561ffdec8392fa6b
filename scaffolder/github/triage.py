"""An issue's first step: its kind, one comment and its labels."""

from typing import cast

from runtime.json_schema import record
from scaffolder.github import labels, questions, roadmap, text
from scaffolder.github.issues import Issue
from scaffolder.github.job import Job
from scaffolder.github.labels import Kind

_STEP = "triage"
_TASK = (
    "Classify a GitHub issue, in whatever language. bug: something that exists does not work as intended. "
    "feature: asks for new or changed behaviour. question: asks for information, or is none of these."
)
_DONE = {"bug": "labelled", "feature": "on the roadmap", "question": "replied"}


def classify(job: Job, issue: Issue) -> Kind:
    """What an earlier run or a label says, and only then what a model says."""
    earlier = job.steps.find(issue, _STEP)
    if known := labels.kind_in(issue.labels) or labels.kind_in([earlier.outcome] if earlier else []):
        return known
    answer = job.ask(
        text.as_data(issue={"title": issue.title, "body": text.visible(issue.body)[:8000]}),
        record(kind={"type": "string", "enum": list(labels.KINDS)}),
        task=_TASK,
        doing=f"Classifying #{issue.number}",
        model="haiku",
        cost_usd=0.05,
    )
    return cast(Kind, answer["kind"])


def carry_out(job: Job, issue: Issue) -> tuple[Kind, str]:
    """The kind that stands, which is another run's if that commented first, and what was done."""
    kind = classify(job, issue)
    if not job.steps.find(issue, _STEP):
        outcome = job.steps.record(issue.number, _STEP, kind, _comment(job, issue, kind))
        kind = labels.kind_in([outcome]) or kind
    named = [] if labels.kind_in(issue.labels) else [job.labels.name_for(kind)]
    job.labels.add(issue.number, *named, labels.TRIAGED)
    return kind, _DONE[kind]


def _comment(job: Job, issue: Issue, kind: Kind) -> str:
    if kind == "question":
        return questions.reply(job, issue)
    comment = "Classified as a **bug**."
    if kind == "feature":
        comment = (
            f"Classified as a **feature request**, and recorded in [the roadmap]({roadmap.add(job, issue)})."
        )
    if labels.fixes(kind, job.settings.level) and job.trust.objection(issue):
        comment += f" A maintainer can add the label `{labels.APPROVED}` to have a change attempted."
    return comment
