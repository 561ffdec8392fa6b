"""Cargo packages and workspaces."""

from collections.abc import Iterator

from scaffolder.detect import databases, workspaces
from scaffolder.detect.lines import commands_in, in_folder
from scaffolder.detect.manifests import Table, read_toml, table, text, texts, version_in
from scaffolder.detect.result import Component, Part
from scaffolder.detect.tree import Tree, is_aside, join

_FRAMEWORKS = {
    "axum": "Axum",
    "actix-web": "Actix Web",
    "rocket": "Rocket",
    "tauri": "Tauri",
    "tokio": "Tokio",
    "sqlx": "SQLx",
    "diesel": "Diesel",
}


def find(tree: Tree) -> Iterator[Part]:
    folders = tree.holding("Cargo.toml")
    claimed: set[str] = set()
    for folder in folders:
        if folder not in claimed and not is_aside(folder):
            manifest = read_toml(tree, join(folder, "Cargo.toml"))
            members = workspaces.members(folder, folders, _member_patterns(manifest))
            # Cargo refuses to build a package inside a workspace that neither lists nor excludes it.
            claimed.update(tree.below(folder) if "workspace" in manifest else members)
            yield _part(tree, folder, manifest, members)


def _member_patterns(manifest: Table) -> list[str]:
    if "workspace" not in manifest:
        return []
    by_path = [text(entry, "path") for entry in table(manifest, "dependencies").values()]
    excluded = [f"!{pattern}" for pattern in texts(manifest, "workspace", "exclude")]
    return [*texts(manifest, "workspace", "members"), *filter(None, by_path), *excluded]


def _part(tree: Tree, folder: str, manifest: Table, members: list[str]) -> Part:
    crates = [*(read_toml(tree, join(member, "Cargo.toml")) for member in members), manifest]
    tables = [
        *(table(crate, "dependencies") for crate in crates),
        table(manifest, "workspace", "dependencies"),
    ]
    uses = {name: entry for dependencies in tables for name, entry in dependencies.items()}
    features = [feature for name in ("sqlx", "diesel") for feature in texts(uses, name, "features")]
    package = table(manifest, "workspace", "package") or table(manifest, "package")
    channel = text(read_toml(tree, join(folder, "rust-toolchain.toml")), "toolchain", "channel")
    # Beside a root package, or with default members, Cargo leaves the other members out unless told.
    partial = members and ("package" in manifest or texts(manifest, "workspace", "default-members"))
    build, test, lint = (
        f"cargo {verb}{' --workspace' if partial else ''}" for verb in ("build", "test", "clippy")
    )
    run = "cargo run" if tree.has(folder, "src/main.rs") else ""
    return Part(
        folder,
        "rust",
        name=text(manifest, "package", "name"),
        verify=in_folder(folder, f"{test} && {lint}"),
        stack=(
            Component("Rust", version_in(channel) or version_in(f">={text(package, 'rust-version')}")),
            *(
                Component(title, version_in(text(uses, name) or text(uses, name, "version")))
                for name, title in _FRAMEWORKS.items()
                if name in uses
            ),
        ),
        commands=commands_in(folder, {"build": build, "test": test, "lint": lint, "run": run}),
        database=databases.first_named_by([*uses, *features]),
        members=tuple(members),
        source_files=len(tree.sources(folder, (".rs",))),
        evidence=(f"{join(folder, 'Cargo.toml')}: a Cargo {'workspace' if members else 'package'}",),
    )
