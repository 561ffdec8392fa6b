"""Install the harness into a new or existing project.

Asks a few questions, each with the detected answer as its default. Files that the project already has keep
their content. Nothing is written until every answer and file has been checked.
"""

from pathlib import Path

import copier
from plumbum import cli

from scaffolder import answers, origin
from scaffolder.commands._application import Application
from scaffolder.copier_errors import explained
from scaffolder.install import Request, install


class Command(Application):
    defaults = cli.Flag("--defaults", help="Ask nothing, and take what was detected")
    dry_run = cli.Flag("--dry-run", help="List what would change, and write nothing")
    data = cli.SwitchAttr(
        ["-d", "--data"], list=True, argname="KEY=VALUE", help="Give an answer, such as base_package=com.acme"
    )
    template = cli.SwitchAttr(
        "--template", argname="URL", help="Install from this git repository, and follow it in updates"
    )
    ref = cli.SwitchAttr(
        "--ref", requires=["--template"], argname="REF", help="The template's commit, branch or tag"
    )

    def main(self, directory: str = ".") -> int:
        root, given = Path(directory).resolve(), answers.from_pairs(self.data)
        if not self.template:
            return install(Request(root, given, self.defaults, self.dry_run), origin.of_bundle())
        # That template's own code installs it, as it will update it.
        with explained():
            copier.run_copy(
                origin.marked_as_git(self.template) if "://" in self.template else self.template,
                root,
                given | {"dry_run": self.dry_run},
                vcs_ref=self.ref,
                defaults=self.defaults,
                cleanup_on_error=False,
                quiet=True,
                unsafe=True,
            )
        return 0
