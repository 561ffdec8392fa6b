"""Puts the template into the wheel, with a record of where and from which commit it was built."""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path.insert(0, self.root)
        from scaffolder import origin

        root = Path(self.root)
        prefix = "scaffolder/bundle/" if self.target_name == "wheel" else ""
        included = build_data["force_include"]
        if prefix:
            included |= {str(root / name): prefix + name for name in ("copier.yml", "template")}
        # A source distribution has no git history, and brings the record along.
        record = root / origin.RECORD
        if found := origin.of_checkout(root):
            self.scratch = tempfile.TemporaryDirectory()
            record = Path(self.scratch.name, origin.RECORD)
            record.write_text(json.dumps(found._asdict()), encoding="utf-8")
        if record.exists():
            included[str(record)] = prefix + origin.RECORD
