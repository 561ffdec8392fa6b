"""Installs the harness into a repository and keeps it current."""

import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# The folder that holds copier.yml: inside the package in a wheel, beside it in a checkout.
BUNDLE = _PACKAGE / "bundle" if (_PACKAGE / "bundle").is_dir() else _PACKAGE.parent

# What both programs need is written once, in the runtime that the template ships.
sys.path.insert(0, str(BUNDLE / "template" / ".claude" / "hooks"))
