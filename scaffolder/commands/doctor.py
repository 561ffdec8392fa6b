"""Check an installed harness, and say how to mend what is wrong.

Runs the harness's self-test, then looks at the settings, the files, git, the build, the database URL and the
programs on this machine. It changes nothing. Exit status: 0 no problem (notes do not count), 1 problems.
"""

from pathlib import Path

from plumbum import cli

from runtime import selftest
from runtime.report import counted
from scaffolder import doctor
from scaffolder.commands._application import Application


class Command(Application):
    offline = cli.Flag("--offline", help="Do not ask the template's repository for a newer version")

    def main(self, directory: str = ".") -> int:
        results = doctor.examine(Path(directory).resolve(), offline=self.offline)
        failed = selftest.failures(results)
        print(selftest.render(results))
        print(f"Found {counted(failed, 'problem')}." if failed else "Found no problem.")
        return int(bool(failed))
