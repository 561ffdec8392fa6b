"""Types at a command on a real terminal. It is a script too, so that it can run beside the scripted API."""

import io
import json
import os
import re
import sys
import time

import pexpect

ENTER, CLEAR, CTRL_C, CTRL_D = "\r", "\x15", "\x03", "\x04"
KILL = "<kill>"


def at_terminal(command, dialogue):
    """The command line that runs `command`, and for each (text, keys) waits for the text and types the keys.

    It prints what the terminal showed, and ends with the command's status.
    """
    return [sys.executable, "-B", __file__, json.dumps(dialogue), *map(str, command)]


def main():
    env = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    child = pexpect.spawn(
        sys.argv[2], sys.argv[3:], env=env, encoding="utf-8", dimensions=(50, 200), timeout=60
    )
    child.logfile_read, child.delaybeforesend = io.StringIO(), None
    try:
        for text, keys in json.loads(sys.argv[1]):
            child.expect_exact(text)
            if keys == KILL:
                child.kill(9)
                break
            # Until a prompt takes the terminal over, the terminal itself would act on editing keys.
            while keys != CTRL_C and child.getecho() and child.isalive():
                time.sleep(0.01)
            child.send(keys)
        child.expect(pexpect.EOF)
    finally:
        child.close(force=True)
        print(re.sub(r"\x1b\[[\d;?]*[A-Za-z]|\r", "", child.logfile_read.getvalue()))
    return child.exitstatus if child.signalstatus is None else 128 + child.signalstatus


if __name__ == "__main__":
    sys.exit(main())
