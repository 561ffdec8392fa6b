"""Finds statements that destroy data in what a database client would be given."""

import os
import re

from runtime.files import LARGEST_TEXT
from runtime.shell.budget import Budget
from runtime.shell.command import Command, options
from runtime.shell.printed import file_text, input_of

_MYSQL = ("-e --execute", "", "-u -h -P -D -S --user --host --port --database")
_POSTGRES = ("-c --command", "-f --file", "-U -h -p -d -v --username --host --port --dbname")
# Each client's options that take SQL, a file of SQL, and any other value.
_CLIENTS = {
    "clickhouse-client": ("-q --query", "--queries-file", ""),
    "cockroach": ("-e --execute", "-f --file", ""),
    "cqlsh": ("-e --execute", "-f --file", "-u -p -k"),
    "duckdb": ("", "", ""),
    "mariadb": _MYSQL,
    "mycli": _MYSQL,
    "mysql": _MYSQL,
    "pgcli": _POSTGRES,
    "psql": _POSTGRES,
    "sqlcmd": ("-Q -q", "-i", "-S -U -P -d"),
    "sqlite3": ("", "", ""),
    "sqlplus": ("", "", ""),
}
_SQL_AS_OPERAND = ("sqlite3", "duckdb")
_NOT_CODE = r"""
      --[^\n]* | /\* .*? (?: \*/ | \Z )    # comments
    | "[^"]*" | `[^`]*`                    # quoted names
"""
_STANDARD_TEXT = rf"""{_NOT_CODE}
    | \bE'(?: \\. | [^'\\] )*' | '[^']*'
    # A function's body between $$ is only stored. That of a DO block runs, so neither of its ends counts.
    | (?<!DO[ ]) (?P<tag> \$\w*\$ ) (?! \s*(?:;|\Z) ) .*? (?: (?P=tag) | \Z )
"""
_MYSQL_TEXT = rf"{_NOT_CODE} | \#[^\n]* | '(?: \\. | [^'\\] )*'"
_SEPARATOR = r"""(?mx)
      ; | \$\w*\$ | \b(?: BEGIN | THEN | LOOP )\b
    | ^\s* (?: GO\b | [\\.].* )            # the client's own commands: \c, .tables
"""
_KEEPS_DATA = "CONSTRAINT|DEFAULT|NOT|INDEX|KEY|PRIMARY|FOREIGN|CHECK|IDENTITY|EXPRESSION"


def destroying(command: Command, budget: Budget) -> str:
    """The kind of the first such statement, or ""."""
    program = command.program
    if program not in _CLIENTS or ":memory:" in command.arguments:
        return ""
    inline, from_file, others = _CLIENTS[program]
    found = options(
        command.arguments, f"{inline} {from_file} {others}", attached="-p" if "-P" in others else ""
    )
    texts = [*found.values(*inline.split()), input_of(command, budget)]
    texts += [file_text(command, word) for word in found.values(*from_file.split())]
    texts += found.operands[1:] if program in _SQL_AS_OPERAND else []
    piped = command.piped_from.arguments if command.piped_from else ()
    for word in (*found.values(*from_file.split()), command.stdin_file, *piped):
        if (path := command.path(word)) and os.path.isfile(path) and os.path.getsize(path) > LARGEST_TEXT:
            budget.skip(f"the SQL in {word}, which is larger than {LARGEST_TEXT:,} bytes")
    not_code = _MYSQL_TEXT if _CLIENTS[program] is _MYSQL else _STANDARD_TEXT
    for text in texts:
        code = re.sub(not_code, _blank, text.upper(), flags=re.DOTALL | re.VERBOSE)
        for statement in re.split(_SEPARATOR, code):
            if kind := _kind(" ".join(statement.split())):
                return kind
    return ""


def _blank(text: re.Match[str]) -> str:
    return " " if text[0].startswith(("--", "/*", "#")) else " _ "


def _kind(statement: str) -> str:
    if drop := re.match(r"DROP (?!TEMP)\w+", statement):
        return drop[0]
    if statement.startswith("TRUNCATE "):
        return "TRUNCATE"
    if statement.startswith("ALTER TABLE ") and re.search(rf" DROP (?!(?:{_KEEPS_DATA})\b)", statement):
        return "ALTER TABLE ... DROP"
    delete = re.search(r"^DELETE |^(?:WITH|EXPLAIN ANALYZE)\b.*?\bDELETE FROM ", statement)
    if delete and not re.search(r"\bWHERE\b", statement[delete.end() :]):
        return "DELETE without WHERE"
    if (
        statement.startswith("UPDATE ")
        and not re.search(r"\b(?:WHERE|JOIN)\b", statement)
        and " SET " in statement
    ):
        return "UPDATE without WHERE"
    return ""
