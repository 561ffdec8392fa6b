"""What the tests share: throwaway projects, outside programs and the real Claude Code client."""

from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
CASES = REPOSITORY / "tests" / "cases"
TOOLS = REPOSITORY / ".tools"
