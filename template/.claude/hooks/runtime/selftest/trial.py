"""Sends the probes, and judges the answers."""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from runtime import layout
from runtime.processes import Finished
from runtime.selftest import Result, probes
from runtime.selftest.probes import Probe
from runtime.selftest.sandbox import Sandbox, sandbox_of
from runtime.selftest.wiring import Wiring
from runtime.workspace import Workspace

REWIRE = f"Restore the harness's entry in {layout.SETTINGS} from git, with no `if` and no `async`."
RESTORE = f"Restore {layout.HOOKS}/ from git."

# What the launcher, the dispatcher and the checks say when they could not do their work.
_TROUBLE = re.compile(r".*(?:harness is off|not checked|not be checked|not check).*")


class _Fault(NamedTuple):
    what: str
    remedy: str


def run(wiring: Wiring, workspace: Workspace) -> list[Result]:
    switches = {name: on for name, on in workspace.config.hooks.items() if not on}
    with sandbox_of(workspace, wiring.env) as sandbox:
        lines = "".join(f"{name} = false\n" for name in switches)
        sandbox.write({**probes.FILES, **probes.DROP_INS, layout.CONFIG: f"{probes.CONFIG}[hooks]\n{lines}"})
        for name in probes.DROP_INS:
            (sandbox.root / name).chmod(0o755)
        met = {"": True, "git": sandbox.commit(), "jvm": workspace.config.project.is_jvm}
        met["windows"] = os.name == "nt"
        wanted = [probe for probe in probes.PROBES if met[probe.needs] and probe.switch not in switches]
        # The first run compiles the copy, which the others should not all do at once.
        faults = [(probes.START_OF_TURN, _try(probes.START_OF_TURN, "turn", wiring, sandbox))]
        with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
            tried = pool.map(lambda probe: _try(probe, probe.claim, wiring, sandbox), wanted)
            faults += zip(wanted, tried, strict=True)
        sandbox.write(probes.UNSEEN_CHANGE)
        if ending := [probe for probe in probes.END_OF_TURN if probe.switch not in switches]:
            answers = _send(ending[0], "turn", wiring, sandbox)
            faults += [(probe, _judge(probe, answers)) for probe in ending]
    return _by_guard(faults) + [
        Result("off", name, "switched off under [hooks]") for name in sorted(switches)
    ]


def _try(probe: Probe, session: str, wiring: Wiring, sandbox: Sandbox) -> _Fault | None:
    return _judge(probe, _send(probe, session, wiring, sandbox))


def _send(probe: Probe, session: str, wiring: Wiring, sandbox: Sandbox) -> list[Finished]:
    event = {"hook_event_name": probe.event, "session_id": session, **probe.fields}
    return [sandbox.send(hook, event) for hook in wiring.hooks(probe.event, probe.subject)]


def _judge(probe: Probe, answers: list[Finished]) -> _Fault | None:
    if not answers:
        subject = f" for {probe.subject}" if probe.subject else ""
        return _Fault(f"no hook of the harness runs on {probe.event}{subject}", REWIRE)
    done = answers[0]
    if done.status is None:
        return _Fault(f"its {probe.event} hook ran out of time", f"Raise its timeout in {layout.SETTINGS}.")
    if done.status:
        said = "".join(done.stderr.strip().splitlines()[-1:])
        return _Fault(f"its hook ended with status {done.status}: {said}", f"{RESTORE} {REWIRE}")
    try:
        is_prose = probe.event == "PreCompact"
        answer = {"systemMessage": done.stdout} if is_prose else json.loads(done.stdout or "{}")
        verdict, reason = _verdict(answer)
    except (ValueError, AttributeError):
        return _Fault(f"its hook printed more than JSON: {done.stdout[:80]!r}", REWIRE)
    if trouble := _TROUBLE.search(answer.get("systemMessage", "")):
        return _Fault(trouble[0].replace(probe.event, "event"), RESTORE)
    if verdict != probe.expected or probe.naming not in reason:
        return _Fault(f"it no longer {probe.claim}", RESTORE)
    return None


def _verdict(answer: dict[str, Any]) -> tuple[str, str]:
    if answer.get("decision") == "block":
        return "block", answer.get("reason", "")
    specific = answer.get("hookSpecificOutput", {})
    verdict = {"deny": "block", "ask": "ask"}.get(specific.get("permissionDecision"), "pass")
    return verdict, specific.get("permissionDecisionReason", "")


def _by_guard(faults: list[tuple[Probe, _Fault | None]]) -> list[Result]:
    """One line for each guard that works, and one for each cause, however many guards it stops."""
    claims: dict[str, list[str]] = {}
    stopped: dict[_Fault, dict[str, None]] = {}
    for probe, fault in faults:
        guard = probe.switch or "wiring"
        claims.setdefault(guard, []).append(probe.claim)
        if fault:
            stopped.setdefault(fault, {})[guard] = None
    claims["wiring"] = [f"{len(claims['wiring'])} ordinary events are heard and let through"]
    dead = {guard for guards in stopped.values() for guard in guards}
    return [
        *(Result("ok", guard, "; ".join(said)) for guard, said in claims.items() if guard not in dead),
        *(Result("FAIL", ", ".join(guards), fault.what, fault.remedy) for fault, guards in stopped.items()),
    ]
