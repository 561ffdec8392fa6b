"""A stand-in for GitHub's API on a Unix socket, for the real `gh`. It holds one repository, acme/shop.

Git traffic goes to a local bare repository. `on(...)` injects a fault, or another actor, at one request.
"""

import itertools
import json
import re
import socketserver
import subprocess
import tempfile
import threading
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

HOST = "github.localhost"
URL = f"http://{HOST}/acme/shop"
TOKEN = "token-for-the-mock"
NOT_FOUND = 404, {"message": "Not Found"}


class MockGithub(socketserver.ThreadingUnixStreamServer):
    daemon_threads = True

    def __init__(self, remote):
        # A socket's path is limited to about 100 bytes, which pytest's folders exceed.
        self.folder = tempfile.TemporaryDirectory()
        config = Path(self.folder.name)
        super().__init__(str(config / "socket"), _Handler)
        (config / "config.yml").write_text(f'version: "1"\nhttp_unix_socket: {config / "socket"}\n')
        self.env = {"GH_CONFIG_DIR": str(config), "GH_HOST": HOST, "GH_TOKEN": TOKEN}
        self.env |= {"GH_TELEMETRY": "false", "GH_NO_UPDATE_NOTIFIER": "1"}
        self.remote, self.viewer = remote, "owner"
        self.permissions = {"owner": "admin", "writer": "write", "member": "read"}
        self.labels, self.issues, self.pulls = {"bug"}, {}, []
        self.requests, self.triggers = [], []
        self.numbers, self.ticks, self.lock = itertools.count(1), itertools.count(1), threading.RLock()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *details):
        self.shutdown()
        super().__exit__(*details)
        self.folder.cleanup()

    # What people do

    def open(self, title, body="", *, by="outsider", labels=(), **fields):
        number = next(self.numbers)
        issue = {"title": title, "body": body, "state": "OPEN", "locked": False, "edits": [], "events": []}
        self.issues[number] = {**issue, "by": by, "at": self._now(), "labels": set(labels), **fields}
        return number

    def comment(self, number, body, *, by):
        return self._event(number, "IssueComment", by, body=body, id=next(self.ticks) + 2**32)

    def label(self, number, name, *, by):
        self.labels.add(name)
        if name not in self.issues[number]["labels"]:
            self.issues[number]["labels"].add(name)
            self._event(number, "LabeledEvent", by, label={"name": name})

    def edit(self, number, *, by, title=None, body=None):
        issue = self.issues[number]
        if title:
            issue["title"] = title
            self._event(number, "RenamedTitleEvent", by)
        if body:
            # The history is newest first, and starts with the text as it was opened.
            issue["edits"] = [(by, self._now()), *(issue["edits"] or [(issue["by"], issue["at"])])]
            issue["body"] = body

    def on(self, pattern, action, *, after=False):
        """Once, at a request such as "POST /pulls". What `action` returns replaces the answer."""
        self.triggers.append((pattern, action, after))

    # What tests look at

    def comments(self, number, by="owner"):
        return [one["body"] for one in self.issues[number]["events"] if "body" in one and one["by"] == by]

    @property
    def writes(self):
        return [line for line in self.requests if not line.startswith(("GET", "POST /graphql"))]

    def git(self, *arguments):
        done = subprocess.run(
            ["git", "-C", self.remote, *arguments],
            env={"PATH": "/usr/bin:/bin"},
            capture_output=True,
            check=False,
        )
        return done.stdout.decode()

    # The API

    def answer(self, method, target, body):
        url = urlsplit(target)
        line = f"{method} {unquote(url.path).removeprefix('/repos/acme/shop')}"
        self.requests.append(line)
        if replaced := self._trigger(f"{line}?{url.query}", after=False):
            return replaced
        with self.lock:
            routes = ((re.fullmatch(pattern, line), route) for pattern, route in self._routes().items())
            match, route = next(((match, route) for match, route in routes if match), (None, None))
            answer = route({**dict(parse_qsl(url.query)), **body}, *match.groups()) if match else NOT_FOUND
        return self._trigger(f"{line}?{url.query}", after=True) or answer

    def _trigger(self, line, after):
        for trigger in self.triggers:
            if trigger[2] == after and re.match(trigger[0], line):
                self.triggers.remove(trigger)
                return trigger[1]()
        return None

    def _routes(self):
        return {
            "GET ": self._repository,
            "GET /issues": self._list_issues,
            "GET /labels": lambda given: _page([{"name": name} for name in sorted(self.labels)], given),
            "POST /labels": self._create_label,
            r"GET /collaborators/([\w-]+)/permission": self._permission,
            r"POST /issues/(\d+)/labels": self._add_labels,
            r"DELETE /issues/(\d+)/labels/(.+)": self._remove_label,
            r"POST /issues/(\d+)/comments": self._add_comment,
            r"DELETE /issues/comments/(\d+)": self._delete_comment,
            "GET /pulls": self._list_pulls,
            "POST /pulls": self._open_pull,
            "POST /graphql": self._graphql,
        }

    def _repository(self, _):
        push = self.permissions.get(self.viewer) in ("admin", "write")
        found = {"full_name": "acme/shop", "html_url": URL, "default_branch": "trunk", "has_issues": True}
        return 200, {**found, "permissions": {"push": push}}

    def _list_issues(self, given):
        listed = [
            {"number": number, "locked": one["locked"], "labels": [{"name": n} for n in one["labels"]]}
            for number, one in self.issues.items()
            if one["state"] == "OPEN"
        ]
        listed += [
            {"number": p["number"], "locked": False, "labels": [], "pull_request": {}} for p in self.pulls
        ]
        return _page(sorted(listed, key=lambda one: one["number"]), given)

    def _permission(self, _, login):
        return 200, {"permission": self.permissions.get(login, "read")}

    def _create_label(self, given):
        if given["name"] in self.labels:
            return 422, {"message": "Validation Failed", "errors": [{"code": "already_exists"}]}
        self.labels.add(given["name"])
        return 201, given

    def _add_labels(self, given, number):
        if not self.labels.issuperset(given["labels"]):
            return 422, {"message": "Validation Failed", "errors": [{"code": "missing"}]}
        for name in given["labels"]:
            self.label(int(number), name, by=self.viewer)
        return 200, []

    def _remove_label(self, _, number, name):
        if name not in self.issues[int(number)]["labels"]:
            return NOT_FOUND
        self.issues[int(number)]["labels"].remove(name)
        return 200, []

    def _add_comment(self, given, number):
        return 201, {"id": self.comment(int(number), given["body"], by=self.viewer)["id"]}

    def _delete_comment(self, _, comment):
        for issue in self.issues.values():
            issue["events"] = [event for event in issue["events"] if event.get("id") != int(comment)]
        return 204, None

    def _list_pulls(self, given):
        from_head = [pull for pull in self.pulls if f"acme:{pull['head']}" == given["head"]]
        return 200, [pull for pull in from_head if given["state"] in ("all", pull["state"])]

    def _open_pull(self, given):
        taken = any(pull["head"] == given["head"] and pull["state"] == "open" for pull in self.pulls)
        if taken or not self.git("branch", "--list", given["head"]):
            return 422, {"message": "Validation Failed", "errors": [{"message": "head is taken or missing"}]}
        self.pulls.append({**given, "number": next(self.numbers), "state": "open"})
        return 201, self.pulls[-1]

    def _graphql(self, given):
        if "viewer {" in given["query"]:
            return 200, {"data": {"viewer": {"login": self.viewer}}}
        number, start = given["variables"]["number"], int(given["variables"]["after"] or 0)
        if not (issue := self.issues.get(number)):
            error = {
                "type": "NOT_FOUND",
                "message": f"Could not resolve to an Issue with the number of {number}.",
            }
            return 200, {"data": {"repository": {"issue": None}}, "errors": [error]}
        edits = [{"editor": _actor(by), "editedAt": at} for by, at in issue["edits"]]
        found = {
            **{key: issue[key] for key in ("title", "body", "state", "locked")},
            "url": f"{URL}/issues/{number}",
            "author": _actor(issue["by"]),
            "createdAt": issue["at"],
            "editor": edits[0]["editor"] if edits else None,
            "lastEditedAt": edits[0]["editedAt"] if edits else None,
            "labels": {"nodes": [{"name": name} for name in issue["labels"]]},
            "userContentEdits": {"nodes": edits[:100]},
            "timelineItems": {
                "pageInfo": {
                    "hasNextPage": start + 100 < len(issue["events"]),
                    "endCursor": str(start + 100),
                },
                "nodes": [self._node(event) for event in issue["events"][start : start + 100]],
            },
        }
        return 200, {"data": {"repository": {"issue": found}}}

    def _node(self, event):
        node = {"__typename": event["type"]}
        if "body" in event:
            node |= {"fullDatabaseId": str(event["id"]), "body": event["body"]}
            return node | {"author": _actor(event["by"]), "viewerDidAuthor": event["by"] == self.viewer}
        return node | {"createdAt": event["at"], "actor": _actor(event["by"]), "label": event.get("label")}

    def _event(self, number, kind, by, **fields):
        self.issues[number]["events"].append({"type": kind, "by": by, "at": self._now(), **fields})
        return self.issues[number]["events"][-1]

    def _now(self):
        return f"{datetime(2025, 1, 1) + timedelta(seconds=next(self.ticks)):%Y-%m-%dT%H:%M:%SZ}"


def _actor(login):
    return login and {
        "__typename": "Bot" if "[bot]" in login else "User",
        "login": login.removesuffix("[bot]"),
    }


def _page(items, given):
    size, page = min(int(given.get("per_page", 30)), 100), int(given.get("page", 1))
    return 200, items[(page - 1) * size : page * size]


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        body = json.loads(self._body() or "{}")
        if self.headers["Authorization"] == f"token {TOKEN}":
            status, answer, *headers = self.server.answer(self.command, self.path, body)
        else:
            status, answer, headers = 401, {"message": "Bad credentials"}, []
        content = b"" if answer is None else json.dumps(answer).encode()
        self.send_response(status)
        for name, value in [("Content-Type", "application/json"), ("Content-Length", len(content)), *headers]:
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_DELETE = do_GET

    def _body(self):
        if self.headers["Transfer-Encoding"] != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return body
