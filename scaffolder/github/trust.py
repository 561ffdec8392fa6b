"""Whose word counts: people with write permission, as GitHub reports it now."""

from urllib.parse import quote

from scaffolder.github import labels
from scaffolder.github.api import Api, GithubError
from scaffolder.github.issues import Act, Issue


class Trust:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._known = {"": False}

    def may_write(self, login: str) -> bool:
        if login not in self._known:
            self._known[login] = not login.endswith("[bot]") and self._permission(login) in ("write", "admin")
        return self._known[login]

    def objection(self, issue: Issue) -> str:
        """Why no code may be changed for the issue as it stands, or "" if it may."""
        approval = issue.approvals[-1:] if labels.APPROVED in issue.labels else []
        backing = next((act for act in [*approval, issue.opened] if self.may_write(act.by)), None)
        if backing is None:
            return "nobody with write permission wrote or approved it"
        if self._edited_by_another(issue, since=backing):
            return "someone without write permission edited it after it was written or approved"
        return ""

    def _edited_by_another(self, issue: Issue, since: Act) -> bool:
        # Times are whole seconds, so an edit in the same second may have come later.
        return any(edit.at >= since.at and not self.may_write(edit.by) for edit in issue.edits)

    def _permission(self, login: str) -> str:
        # A member or collaborator may have read access only, so an author's association proves nothing.
        try:
            return str(self._api.get(f"/collaborators/{quote(login, safe='')}/permission")["permission"])
        except GithubError as error:
            if error.status != 404:
                raise
            return "none"
