"""Follows Bash syntax as the shell would, and collects the commands in place of running them."""

import re
from collections.abc import Callable, Iterable, Sequence

from ast_grep_py import SgNode, SgRoot

from runtime.shell import conditions, launchers, redirections
from runtime.shell.budget import DEEPEST, Budget
from runtime.shell.command import UNKNOWN, Command
from runtime.shell.printed import input_of, output_of
from runtime.shell.respelling import respelled
from runtime.shell.words import Scope, Words

_LEAVES = ("comment", "word", "raw_string", "variable_name")
_SUBSTITUTIONS = ("command_substitution", "process_substitution")
_ROUNDS_OF_A_READING_LOOP = 20
_BARE = Command((), None)


class Reader:
    """`given` is a command without words: the input and output that a statement gets from those around it.

    Each method returns the statement's last command, whose output a pipe or a substitution takes.
    """

    def __init__(self, budget: Budget, rewrite: Callable[[Command], Command]) -> None:
        self.commands: list[Command] = []
        self._budget, self._rewrite = budget, rewrite
        self._depth = 0

    def source(self, text: str, scope: Scope, given: Command = _BARE) -> Command | None:
        if not self._budget.step(len(text) // 100):
            return None
        parsable = respelled(text.encode("utf-8", "replace").decode().replace("\0", ""))
        if parsable is None:
            self._budget.skip("anything, as its brackets are nested hundreds of levels deep")
            return None
        root = SgRoot(parsable, "bash").root()
        if misread := _misread(root):
            self._budget.skip(f"what it could not parse, at or after `{misread}`")
        return self._statement(root, scope, given)

    def _statement(
        self, node: SgNode, scope: Scope, given: Command, extra: Sequence[str] = ()
    ) -> Command | None:
        if self._depth >= DEEPEST:
            self._budget.skip(f"what is nested more than {DEEPEST} levels deep")
        if self._depth >= DEEPEST or node.kind() in _LEAVES or not self._budget.step():
            return None
        self._depth += 1
        try:
            return self._by_kind(node, scope, given, extra)
        finally:
            self._depth -= 1

    def _by_kind(self, node: SgNode, scope: Scope, given: Command, extra: Sequence[str]) -> Command | None:
        kind = node.kind()
        if kind == "command":
            return self._simple(node, scope, given, extra)
        if kind in ("list", "redirected_statement", "pipeline"):
            return self._chain(node, scope, given)
        if kind == "variable_assignment":
            self._assign(node, scope, scope)
        elif kind == "function_definition":
            name, body = node.field("name"), node.field("body")
            scope.functions |= {name.text(): body} if name and body else {}
        elif kind == "unset_command":
            scope.variables |= {name.text(): [""] for name in node.children()[1:]}
        elif kind == "if_statement":
            return self._sequence(conditions.branches(node, scope, self.commands), scope, given)
        elif kind in ("for_statement", "while_statement"):
            self._loop(node, scope, given)
        else:
            inner = scope.copy() if kind == "subshell" or kind in _SUBSTITUTIONS else scope
            return self._sequence(node.children(), inner, given)
        return None

    def _sequence(self, nodes: Iterable[SgNode], scope: Scope, given: Command) -> Command | None:
        done = []
        for node in nodes:
            if node.is_named() and (last := self._statement(node, scope, given)):
                done.append(last)
        if len(done) > 1 and all(command.program == "echo" for command in done):
            return Command(("cat",), None, "".join(output_of(command, self._budget) for command in done))
        return done[-1] if done else None

    def _chain(self, node: SgNode, scope: Scope, given: Command) -> Command | None:
        last = None
        succeeded: bool | None = None
        links = redirections.links(node)
        for link, following in zip(links, [*links[1:], None], strict=False):
            if (link.join, succeeded) in (("&&", False), ("||", True)) or (
                link.piped and succeeded is not None
            ):
                continue
            in_pipe = link.piped or bool(following and following.piped)
            succeeded = conditions.outcome(link.node, scope, self.commands) if not in_pipe else None
            inner = scope.copy() if in_pipe else scope
            start = _BARE._replace(piped_from=last) if link.piped else given
            start, extra = redirections.apply(link.redirects, start, self._words(inner))
            if link.node and link.node.kind() == "command":
                last = self._statement(link.node, inner, start, extra)
                continue
            if start.outputs:
                self.commands.append(Command((), scope.cwd, outputs=start.outputs, remote=scope.remote))
            last = self._statement(link.node, inner, start._replace(outputs=())) if link.node else None
        return last

    def _loop(self, node: SgNode, scope: Scope, given: Command) -> None:
        body, variable, condition = node.field("body"), node.field("variable"), node.field("condition")
        names, values = [], [UNKNOWN]
        if variable:
            names = [variable.text()]
            values = self._words(scope).expand(node.field_children("value")) or scope.get("@")
        elif condition:
            self._sequence(node.field_children("condition"), scope, _BARE)
            if self.commands and self.commands[-1].program == "read":
                names = [word for word in self.commands[-1].arguments if word.isidentifier()]
                values = input_of(given, self._budget).splitlines() if len(names) == 1 else values
        for value in values[: None if self._budget.files_matter else _ROUNDS_OF_A_READING_LOOP] or [UNKNOWN]:
            if not body or not self._budget.step():
                return
            scope.variables |= {name: [value] for name in names}
            self._statement(body, scope, _BARE)

    def _assign(self, node: SgNode, scope: Scope, into: Scope) -> None:
        name, value = node.field("name"), node.field("value")
        words = self._words(scope)
        if value and value.kind() == "array":
            values = words.expand(child for child in value.children() if child.is_named())
        else:
            values = [words.value(value) if value else ""]
        if name:
            appends = node.text().startswith(f"{name.text()}+=")
            into.variables[name.text()] = [UNKNOWN] if appends else values

    def _simple(self, node: SgNode, scope: Scope, given: Command, extra: Sequence[str]) -> Command | None:
        words = self._words(scope)
        environment, parts, redirects = scope, [], []
        for child in node.children():
            kind = child.kind()
            if kind == "variable_assignment":
                environment = environment.copy()
                self._assign(child, scope, environment)
            elif kind.endswith("_redirect"):
                redirects.append(child)
            elif kind == "subshell":  # as in `time (...)`
                self._statement(child, scope, given)
            elif kind not in ("ERROR", "comment"):
                parts.append(child)
        given, more = redirections.apply(redirects, given, words)
        expanded = (*words.expand(parts), *more, *extra)
        if expanded[:2] == ("time", "{"):
            expanded = expanded[2:]
        command = given._replace(words=expanded, cwd=scope.cwd, globs=tuple(words.globs), remote=scope.remote)
        return self._run(self._rewrite(command), scope, environment)

    def _run(self, command: Command, scope: Scope, environment: Scope, launched: int = 0) -> Command | None:
        if not launched and command.words and (body := scope.functions.get(command.words[0])):
            self.commands.append(command._replace(words=()))
            outer, scope.variables["@"] = scope.get("@"), list(command.arguments)
            last = self._statement(body, scope, command._replace(words=(), outputs=()))
            scope.variables["@"] = outer
            return last
        self.commands.append(command)
        last = command
        if command.program == "eval":
            return self.source(" ".join(command.arguments), scope, command._replace(outputs=()))
        if command.program == "trap" and command.arguments:
            self.source(command.arguments[0], scope.copy())
        _builtin(command, scope)
        for inner in launchers.started_by(command._replace(outputs=()), self._budget):
            if launched > DEEPEST or not self._budget.step():
                self._budget.skip("what follows a very long line of programs that start one another")
                break
            if isinstance(inner, Command):
                last = self._run(inner, scope, environment, launched + 1)
            else:
                variables = {} if inner.by.remote else environment.variables
                shell = Scope(inner.by.cwd, {**variables, "@": list(inner.parameters)}, inner.by.remote)
                last = self.source(inner.text, shell, inner.by)
        return last

    def _words(self, scope: Scope) -> Words:
        def substitute(node: SgNode) -> str:
            before = len(self.commands)
            last = self._statement(node, scope, _BARE)
            printing = [command for command in self.commands[before:] if command.program != "cd"]
            # `$(a || b)` prints one or the other, and nothing here can tell which.
            if (
                not last
                or node.kind() != "command_substitution"
                or (len(printing) > 1 and "||" in node.text())
            ):
                return UNKNOWN
            return output_of(last, self._budget).rstrip("\n")

        return Words(scope, self._budget, substitute)


def _misread(root: SgNode) -> str:
    """The start of a syntax error that may hide a command. One within a single word hides none."""
    errors = (error.text() for error in root.find_all(kind="ERROR"))
    return next((" ".join(text[:40].split()) for text in errors if re.search(r"[\s;&|]", text)), "")


def _builtin(command: Command, scope: Scope) -> None:
    """What changes the shell itself."""
    program = command.program
    if program in ("cd", "pushd"):
        named = [word for word in command.arguments if word not in ("-L", "-P", "--")] or scope.get("HOME")
        target = "".join(scope.get("OLDPWD")) if named[:1] == ["-"] else "".join(named[:1])
        scope.variables["OLDPWD"] = scope.get("PWD")
        scope.folders += [scope.cwd] * (program == "pushd")
        scope.cwd = command.path(target)
    elif program == "popd":
        scope.cwd = scope.folders.pop() if scope.folders else None
    elif program in ("read", "mapfile", "readarray"):
        scope.variables |= {name: [UNKNOWN] for name in command.arguments}
    elif program == "shift":
        scope.variables["@"] = [UNKNOWN] if command.arguments else scope.get("@")[1:]
