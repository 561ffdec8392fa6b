"""Stores one setting in a TOML file of the user's, and keeps the rest of it as it is."""

from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from runtime.errors import HarnessError
from runtime.files import NOT_UTF_8, read_verbatim, write_verbatim


def store(path: Path, table: str, key: str, value: object) -> None:
    """None removes the key."""
    before = read_verbatim(path) if path.exists() else ""
    bom = "\ufeff" if before.startswith("\ufeff") else ""
    is_crlf = before.count("\r\n") == before.count("\n") > 0
    content = before.removeprefix(bom).replace("\r\n", "\n") if is_crlf else before.removeprefix(bom)
    try:
        document = tomlkit.parse(content)
    except TOMLKitError as error:
        cause = NOT_UTF_8 if "\0" in content else f"is invalid TOML: {error}."
        raise HarnessError(f"{path} {cause}") from None
    if value is None:
        document.get(table, {}).pop(key, None)
    else:
        document.setdefault(table, tomlkit.table())[key] = value
    after = tomlkit.dumps(document)
    write_verbatim(path, bom + (after.replace("\n", "\r\n") if is_crlf else after))
