"""Runs one command beside the scripted API, inside a network namespace that has only loopback.

Started by `client.py` under `unshare`. The job comes as JSON on standard input, and the result leaves so.
"""

import json
import socket
import subprocess
import sys

from mock_api import MockApi


def main():
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("refusing to run: this network namespace has more than loopback")
    job = json.load(sys.stdin)
    subprocess.run([job["ip"], "link", "set", "lo", "up"], check=True)
    with MockApi(job["steps"], job["summary"]) as api:
        done = subprocess.run(
            job["command"],
            cwd=job["cwd"],
            env={**job["env"], "ANTHROPIC_BASE_URL": api.url},
            input=job["stdin"],
            capture_output=True,
            encoding="utf-8",
            check=False,
            timeout=300,
        )
    result = {"status": done.returncode, "stdout": done.stdout, "stderr": done.stderr}
    json.dump({**result, "requests": api.requests}, sys.stdout)


if __name__ == "__main__":
    main()
