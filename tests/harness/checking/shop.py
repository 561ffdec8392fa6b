"""The project that these tests work in."""

import json

from tests.support.project import Project

CLOCK = "long now() { return System.currentTimeMillis(); }"


class Shop(Project):
    """A small committed Java project with the hooks in it."""

    @staticmethod
    def path(name, suffix="java"):
        folder = "kotlin" if suffix == "kt" else "java"
        return f"src/main/{folder}/com/acme/{name.replace('.', '/')}.{suffix}"

    @staticmethod
    def java(name, body="", imports=(), marker=""):
        package, _, simple = f"com.acme.{name}".rpartition(".")
        lines = "".join(f"import com.acme.{imported};\n" for imported in imports)
        return f"package {package};\n{lines}\n{marker} public class {simple} {{\n    {body}\n}}\n"

    def add(self, name, *body, **parts):
        return self.write({self.path(name): self.java(name, *body, **parts)})

    def edit(self, name, *body, imports=(), marker="", **fields):
        return self.after_edit(
            self.path(name), self.java(name, *body, imports=imports, marker=marker), **fields
        )

    def findings(self, *arguments):
        """Each finding's rule and file name."""
        done = self.harness("check", "--format", "json", *arguments)
        assert done.returncode < 2, done.stderr
        return [(one["rule"], one["path"].rpartition("/")[2]) for one in json.loads(done.stdout)["findings"]]

    def configure(self, text):
        return self.write({".claude/harness.toml": text})

    def prompt(self, **fields):
        assert self.hook("UserPromptSubmit", prompt="go", **fields).silent

    def ran_a_command(self, **fields):
        return self.hook("PostToolUse", tool_name="Bash", tool_input={"command": "./step"}, **fields)

    def stop(self, again=False, **fields):
        return self.hook("Stop", stop_hook_active=again, **fields)
