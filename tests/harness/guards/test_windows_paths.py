"""Paths as Windows spells them, read with that platform's `os.path` on any platform."""

import ntpath
import os
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from runtime import windows
from runtime.protection import edits
from runtime.shell import command, script

ROOT = PureWindowsPath(r"C:\Users\dev\shop")


@pytest.fixture
def on_windows(monkeypatch):
    stand_in = SimpleNamespace(path=ntpath, sep="\\", name="nt")
    for module in (windows, command, edits):
        monkeypatch.setattr(module, "os", stand_in)
    monkeypatch.setattr(command, "Path", PureWindowsPath)
    monkeypatch.setattr("tempfile.tempdir", r"C:\Temp")


@pytest.mark.parametrize(
    ("line", "tool", "names"),
    [
        ("rm db/V1.sql", "Bash", ["db/V1.sql"]),
        (r"rm 'db\V1.sql'", "Bash", ["db/V1.sql"]),
        (r'rm "C:\Users\dev\shop\db\V1.sql"', "Bash", ["db/V1.sql"]),
        ("rm c:/users/dev/shop/db/V1.sql", "Bash", ["db/V1.sql"]),
        ("rm /c/Users/dev/shop/db/V1.sql", "Bash", ["db/V1.sql"]),
        ("cd /cygdrive/c/Users/dev && echo a > shop/.env", "Bash", [".env"]),
        ("rm ~/shop/.env", "Bash", [".env"]),
        ("rm /d/Users/dev/shop/.env", "Bash", []),
        ("rm ../shop2/.env /tmp/.env", "Bash", []),
        (r"Remove-Item C:\Users\dev\shop\db\V1.sql", "PowerShell", ["db/V1.sql"]),
        (r"cd ..; Set-Content $env:USERPROFILE\shop\.env a", "PowerShell", [".env"]),
    ],
)
def test_a_changed_file_gets_its_name_in_the_project(on_windows, line, tool, names):
    env = {"HOME": "/c/Users/dev", "USERPROFILE": r"C:\Users\dev"}
    changes = script.read(line, ROOT, env, is_powershell=tool == "PowerShell").changes
    workspace = SimpleNamespace(root=ROOT)
    assert changes
    assert [name for change in changes for name in edits.names_of(workspace, change.path)] == names


def test_git_bash_has_the_users_temporary_folder_at_tmp(on_windows):
    assert [windows.native(word) for word in ("/tmp/a", "/tmpfs", "/c")] == [r"C:\Temp/a", "/tmpfs", "C:/"]


@pytest.mark.skipif(os.name == "nt", reason="about other platforms")
def test_elsewhere_a_folder_may_be_called_c():
    assert windows.native("/c/src") == "/c/src"
