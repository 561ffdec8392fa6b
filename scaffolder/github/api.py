"""GitHub's API, through the user's own `gh`."""

import json
import os
import shutil
import subprocess
import time
from collections import deque
from collections.abc import Iterator, Mapping
from datetime import datetime
from email.parser import HeaderParser
from itertools import count
from typing import Any

from runtime.errors import HarnessError
from runtime.report.progress import waiting_line

PAGE = 100
_SECONDS = 120
_LOGIN_REQUIRED = 4
# GitHub refuses more than about 80 a minute.
_WRITES_A_MINUTE = 60


class GithubError(HarnessError):
    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status  # 0: no answer

    @property
    def is_local(self) -> bool:
        """Whether it concerns one issue alone, so that a run can go on with the next."""
        return self.status in (404, 410, 422)


def program() -> str:
    if found := shutil.which("gh"):
        return os.path.abspath(found)
    raise GithubError("gh is not on PATH. Install the GitHub CLI, then run `gh auth login`.")


class Api:
    def __init__(self, host: str, repository: str) -> None:
        self.host, self.repository = host, repository
        self._writes: deque[float] = deque(maxlen=_WRITES_A_MINUTE)

    def get(self, path: str = "") -> Any:
        """`path` follows the repository's own, as in "/issues"."""
        return self._request("GET", f"repos/{self.repository}{path}")

    def pages(self, path: str, query: str = "") -> Iterator[Any]:
        for page in count(1):
            items = self.get(f"{path}?per_page={PAGE}&page={page}{query}")
            yield from items
            if len(items) < PAGE:
                return

    def write(self, method: str, path: str, body: Mapping[str, object] | None = None) -> Any:
        if len(self._writes) == _WRITES_A_MINUTE:
            with waiting_line("Pausing for GitHub's limit on writes"):
                time.sleep(max(0, self._writes[0] + 60 - time.monotonic()))
        self._writes.append(time.monotonic())
        return self._request(method, f"repos/{self.repository}{path}", body)

    def delete(self, path: str) -> None:
        """What is gone already counts as deleted."""
        try:
            self.write("DELETE", path)
        except GithubError as error:
            if error.status != 404:
                raise

    def query(self, text: str, **variables: object) -> Any:
        answer = self._request("POST", "graphql", {"query": text, "variables": variables})
        if errors := answer.get("errors"):
            status = {"NOT_FOUND": 404, "RATE_LIMITED": 429}.get(errors[0].get("type"), 0)
            raise GithubError(f"GitHub refused a query: {errors[0].get('message')}", status)
        return answer["data"]

    def _request(self, method: str, path: str, body: Mapping[str, object] | None = None) -> Any:
        head, _, content = self._gh(method, path, body).partition("\n\n")
        first, _, headers = head.partition("\n")
        status = int(first.split()[1])
        try:
            answer = json.loads(content.strip() or "{}")
        except ValueError:
            raise GithubError(f"GitHub answered {method} {path} with status {status}, not JSON.") from None
        if status >= 300:
            raise self._refusal(f"{method} {path.partition('?')[0]}", status, headers, answer)
        return answer

    def _gh(self, method: str, path: str, body: Mapping[str, object] | None) -> str:
        command = [program(), "api", "--hostname", self.host, "--include", "--method", method, path]
        plain = {"GH_FORCE_TTY": "", "CLICOLOR_FORCE": "0", "NO_COLOR": "1", "GH_PROMPT_DISABLED": "1"}
        try:
            done = subprocess.run(
                [*command, *(["--input", "-"] if body else [])],
                input=json.dumps(body) if body else "",
                env={**os.environ, **plain},
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise GithubError(f"{self.host} gave no answer in {_SECONDS} seconds.") from None
        if done.returncode == _LOGIN_REQUIRED:
            raise self._signed_out()
        if not done.stdout.startswith("HTTP/"):
            raise GithubError(f"gh could not reach {self.host}: {' '.join(done.stderr.split())}")
        return done.stdout

    def _signed_out(self) -> GithubError:
        advice = f"Run `gh auth login --hostname {self.host}`, or set GH_TOKEN."
        return GithubError(f"gh has no valid login for {self.host}. {advice}", 401)

    def _refusal(self, request: str, status: int, header_text: str, answer: Any) -> GithubError:
        if status == 401:
            return self._signed_out()
        details = [
            one.get("message") or one.get("code", "")
            for one in answer.get("errors", ())
            if isinstance(one, dict)
        ]
        said = ": ".join([str(answer.get("message", "")), *details]).rstrip(".")
        if status != 429 and "rate limit" not in said.lower():
            return GithubError(f"GitHub answered {request} with status {status}: {said}.", status)
        headers = HeaderParser().parsestr(header_text)
        when = "later"
        if headers["Retry-After"]:
            when = f"in {headers['Retry-After']} seconds"
        elif headers["X-Ratelimit-Remaining"] == "0" and headers["X-Ratelimit-Reset"]:
            when = f"after {datetime.fromtimestamp(int(headers['X-Ratelimit-Reset'])):%H:%M}"
        return GithubError(f"GitHub's rate limit is reached. Run the command again {when}.", 429)
