"""Reads issues: which are waiting, and the whole history of one."""

from typing import Any, NamedTuple

from scaffolder.github import labels
from scaffolder.github.api import Api

# REST does not say who edited a body. One query also gives the text and its edits as of the same moment.
QUERY = """
query Issue($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    issue(number: $number) {
      title body url state locked createdAt author { ...Who }
      lastEditedAt editor { ...Who }
      labels(first: 100) { nodes { name } }
      userContentEdits(first: 100) { nodes { editedAt editor { ...Who } } }
      timelineItems(
        first: 100, after: $after, itemTypes: [ISSUE_COMMENT, LABELED_EVENT, RENAMED_TITLE_EVENT]
      ) {
        pageInfo { hasNextPage endCursor }
        nodes {
          __typename
          ... on IssueComment { fullDatabaseId body viewerDidAuthor author { ...Who } }
          ... on LabeledEvent { createdAt label { name } actor { ...Who } }
          ... on RenamedTitleEvent { createdAt actor { ...Who } }
        }
      }
    }
  }
}
fragment Who on Actor { __typename login }
"""


class Act(NamedTuple):
    by: str  # empty for a deleted account
    at: str  # UTC in ISO 8601, which sorts as text


class Comment(NamedTuple):
    id: int
    author: str
    body: str
    is_own: bool  # written under the login that gh uses


class Issue(NamedTuple):
    number: int
    title: str
    body: str
    url: str
    is_open: bool  # and not locked
    labels: frozenset[str]
    opened: Act
    edits: list[Act]  # of the title or the body
    approvals: list[Act]  # each time the approval label was added, oldest first
    comments: list[Comment]


def waiting(api: Api, level: int) -> list[int]:
    """Oldest first. An issue that is done costs no request of its own."""
    listed = api.pages("/issues", "&state=open&sort=created&direction=asc")
    return sorted(
        {
            item["number"]
            for item in listed
            if "pull_request" not in item
            and not item["locked"]
            and labels.is_waiting([label["name"].lower() for label in item["labels"]], level)
        }
    )


def read(api: Api, number: int) -> Issue:
    owner, name = api.repository.split("/")
    events: list[Any] = []
    page = {"hasNextPage": True, "endCursor": None}
    found: Any = None
    while page["hasNextPage"]:
        answer = api.query(QUERY, owner=owner, name=name, number=number, after=page["endCursor"])
        part = answer["repository"]["issue"]
        # The first page's text is kept, so that every event up to it is seen.
        found = found or part
        events += filter(None, part["timelineItems"]["nodes"])
        page = part["timelineItems"]["pageInfo"]
    return _issue(number, found, events)


def _issue(number: int, found: Any, events: list[Any]) -> Issue:
    edits = [Act(_login(edit["editor"]), edit["editedAt"]) for edit in found["userContentEdits"]["nodes"]]
    if found["lastEditedAt"]:
        edits.append(Act(_login(found["editor"]), found["lastEditedAt"]))
    approvals, comments = [], []
    for event in events:
        if event["__typename"] == "IssueComment":
            author = _login(event["author"])
            comments.append(
                Comment(int(event["fullDatabaseId"]), author, event["body"], event["viewerDidAuthor"])
            )
        elif event["__typename"] == "RenamedTitleEvent":
            edits.append(Act(_login(event["actor"]), event["createdAt"]))
        elif event["label"]["name"].lower() == labels.APPROVED:
            approvals.append(Act(_login(event["actor"]), event["createdAt"]))
    return Issue(
        number,
        found["title"],
        found["body"],
        found["url"],
        found["state"] == "OPEN" and not found["locked"],
        frozenset(label["name"].lower() for label in found["labels"]["nodes"]),
        Act(_login(found["author"]), found["createdAt"]),
        edits,
        approvals,
        comments,
    )


def _login(actor: Any) -> str:
    """GraphQL gives an app's name without the suffix that tells it from a person's."""
    if not actor:
        return ""
    return f"{actor['login']}[bot]" if actor["__typename"] == "Bot" else str(actor["login"])
