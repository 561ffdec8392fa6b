"""Files that Python code on a command line plainly writes. Agents often edit so: `python3 - <<EOF`."""

import ast
import warnings
from collections.abc import Iterator

_PATH_METHODS = ("write_text", "write_bytes", "unlink")
_FUNCTIONS = ("os.remove", "os.unlink")


def written(code: str) -> Iterator[str]:
    """Those named by a literal, or by a variable that was last given one."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    variables: dict[str, str] = {}
    nodes = (node for node in ast.walk(tree) if isinstance(node, ast.Assign | ast.Call | ast.Name))
    for node in sorted(nodes, key=lambda node: (node.end_lineno, node.end_col_offset)):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            variables.pop(node.id, None)
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            variables[node.targets[0].id] = _path(node.value, variables)
        elif isinstance(node, ast.Call):
            if _name(node.func) == "os.chdir":
                return
            yield _path(_target(node), variables)


def _target(call: ast.Call) -> ast.expr | None:
    name = _name(call.func)
    if isinstance(call.func, ast.Attribute) and call.func.attr in _PATH_METHODS and name not in _FUNCTIONS:
        return call.func.value
    modes = [*call.args[1:2], *(keyword.value for keyword in call.keywords if keyword.arg == "mode")]
    opens_to_write = name == "open" and any(set(_path(mode, {})) & set("wa+") for mode in modes)
    return call.args[0] if call.args and (opens_to_write or name in _FUNCTIONS) else None


def _name(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        return f"{node.value.id}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def _path(node: ast.expr | None, variables: dict[str, str]) -> str:
    if isinstance(node, ast.Call) and _name(node.func) in ("Path", "pathlib.Path") and len(node.args) == 1:
        node = node.args[0]
    if isinstance(node, ast.Name):
        return variables.get(node.id, "")
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
