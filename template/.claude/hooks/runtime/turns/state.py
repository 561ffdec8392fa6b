"""The running account of a session: each checkout's last snapshot, and the changes not yet passed."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from runtime import freshness, session
from runtime.events import Event
from runtime.files import load_state, save_state
from runtime.locks import locked
from runtime.turns import activity, changes
from runtime.turns.changes import Change
from runtime.turns.snapshot import Checkout, Snapshot, is_by_product
from runtime.workspace import Workspace

# The session outlives an update of the harness, whose state may look different.
_FILE = "turn-1.json"


class Turn:
    _last_observed: Event | None = None

    def __init__(self, event: Event, workspace: Workspace, folder: Path) -> None:
        self._event, self._workspace, self._folder = event, workspace, folder
        saved = load_state(folder / _FILE)
        self.began: float | None = saved.get("began")
        self.transcript_size: int = saved.get("transcript_size", 0)  # when the turn began
        self.send_backs: dict[str, int] = saved.get("send_backs", {})  # by agent
        self.checklist_due: bool = saved.get("checklist_due", False)
        self.checklist_given: bool = saved.get("checklist_given", False)
        self.snapshots = {root: Snapshot(*fields) for root, fields in saved.get("snapshots", {}).items()}
        self.pending: dict[str, dict[str, Change]] = {
            root: {name: Change(*fields) for name, fields in files.items()}
            for root, files in saved.get("pending", {}).items()
        }

    def begin(self) -> None:
        """What changed since the last look is a person's, unless a tool call accounts for it.

        One does if the last turn was interrupted, or if a subagent worked on in the background.
        """
        calls = activity.read(self._folder)
        for root in self._roots(calls):
            found = self._advance(root, calls, only_if_active=True)
            pending = self.pending.setdefault(root, {})
            for name, change in found.items():
                if change.author:
                    self._add(root, name, change)
                else:
                    pending.pop(name, None)
        current = (str(self._workspace.root), str(self._workspace.home))
        self.snapshots = {r: s for r, s in self.snapshots.items() if r in current or self.pending.get(r)}
        self.began, self.send_backs, self.checklist_given = time.time(), {}, False
        self.transcript_size = (freshness.stamp(self._event.text("transcript_path")) or (0,))[0]
        self.checklist_due = False
        # A background subagent's result arrives as a prompt.
        for root, name in self._by(activity.FINISHED_SUBAGENT):
            self._note_work(root, name)
        activity.clear(self._folder)

    def observe(self) -> None:
        """Adds all that changed since the last look. The hooks of one event share a look."""
        if Turn._last_observed is self._event:
            return
        calls = activity.read(self._folder)
        for root in self._roots(calls):
            for name, change in self._advance(root, calls).items():
                self._add(root, name, change)
                taken_over = self._event.name == "Stop" and change.author and self.is_answerable(change)
                if change.author == activity.MAIN_AGENT or taken_over:
                    self._note_work(root, name)
        self._settle_unaccounted(ran_a_command=any(not call.name for call in calls))
        Turn._last_observed = self._event

    def is_answerable(self, change: Change) -> bool:
        """A subagent answers for its own changes; the main agent for all but those of one still at work."""
        agent = activity.agent_of(self._event)
        if agent != activity.MAIN_AGENT or change.author == activity.OUTSIDER:
            return change.author == agent
        return change.author in (agent, activity.FINISHED_SUBAGENT) or not self._waits_for_a_subagent()

    def close(self, root: str, name: str) -> None:
        """The main agent is done with a change. A subagent's passes on to the main agent."""
        change = self.pending[root].pop(name)
        if activity.agent_of(self._event) != activity.MAIN_AGENT:
            self.pending[root][name] = change._replace(author=activity.FINISHED_SUBAGENT)
            self._note_work(root, name)

    def checkout(self, root: str) -> Checkout:
        workspace = self._workspace
        if root != str(workspace.root):
            workspace = Workspace.open(Path(root), workspace.env, workspace.home)
        return Checkout(workspace, self._folder / "copies")

    def save(self) -> None:
        state = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        save_state(self._folder / _FILE, state)

    def _roots(self, calls: list[activity.Call]) -> list[str]:
        roots = {str(self._workspace.root), *self.snapshots, *(call.root for call in calls)}
        self.pending = {root: files for root, files in self.pending.items() if os.path.isdir(root)}
        return sorted(filter(os.path.isdir, roots))

    def _advance(
        self, root: str, calls: list[activity.Call], *, only_if_active: bool = False
    ) -> dict[str, Change]:
        checkout, old = self.checkout(root), self.snapshots.get(root)
        self.snapshots[root] = new = checkout.snapshot(old)
        calls = [call for call in calls if not old or call.end >= old.time]
        if only_if_active and not calls and not self.pending.get(root):
            return {}
        found = changes.between(old or changes.reconstruct(new, checkout, self.began), new, checkout)
        # A call that was still running at the last look may account for these by now.
        found |= {name: self.pending[root].pop(name) for place, name in self._by("") if place == root}
        elsewhere = activity.edits_of_other_sessions(self._folder, old.time) if old and found else []
        authors = {name: activity.author(checkout.root, name, calls, elsewhere) for name in found}
        return {
            name: change._replace(author=authors[name])
            for name, change in found.items()
            if authors[name] != activity.OUTSIDER
        }

    def _add(self, root: str, name: str, change: Change) -> None:
        pending = self.pending.setdefault(root, {})
        first = pending.get(name, change)
        pending[name] = first._replace(author=change.author or first.author)

    def _settle_unaccounted(self, *, ran_a_command: bool) -> None:
        """A change that no call accounts for is the agent's, unless the agent cannot have made it."""
        files = self._by("")
        # A subagent's call is recorded only when it ends.
        if not files or self._waits_for_a_subagent():
            return
        from runtime.turns import unseen

        agent = activity.agent_of(self._event)
        is_own = self.began is None or unseen.may_have_written(self._event, self.began, self.transcript_size)
        if not is_own and agent != activity.MAIN_AGENT:
            return
        for root, name in files:
            change = self.pending[root].pop(name)
            # A file that a command wrote may have been saved again since, so it is still worth a check.
            if is_own or ran_a_command:
                self.pending[root][name] = change._replace(author=agent if is_own else activity.OUTSIDER)
            if is_own:
                self._note_work(root, name)

    def _waits_for_a_subagent(self) -> bool:
        tasks = self._event.payload.get("background_tasks") if self._event.name == "Stop" else None
        return any(task.get("type", "subagent") == "subagent" for task in tasks or ())

    def _by(self, author: str) -> list[tuple[str, str]]:
        """The checkout and name of each pending change of theirs."""
        pending = self.pending.items()
        return [(root, name) for root, files in pending for name in files if files[name].author == author]

    def _note_work(self, root: str, name: str) -> None:
        self.checklist_due = self.checklist_due or not is_by_product(Path(root), name)


@contextmanager
def current_turn(event: Event, workspace: Workspace) -> Iterator[Turn]:
    """Subagents end in parallel, so the state is locked while it is in use."""
    folder = session.folder(event, workspace)
    with locked(folder / "turn.lock"):
        turn = Turn(event, workspace, folder)
        yield turn
        turn.save()
