"""Which of the projects found in a repository count, and which one gives it its type."""

from scaffolder.detect.result import Part
from scaffolder.detect.tree import base_name, within

_FRONT_END_FOLDERS = ("frontend", "front-end", "client", "web", "webapp", "ui", "www")


def ranked(found: list[Part]) -> list[Part]:
    """The main part first.

    That is a JVM build, because only there does the type turn rules on; else the project at the
    root; else a back end; else the largest. One that is small beside the rest gets none of these.
    """
    parts = [part for part in found if not part.tooling and not _is_embedded(part, found)]
    if any(not part.folder for part in parts):
        parts = [part for part in parts if base_name(part.folder) not in ("demo", "website")]
    largest = max((part.source_files for part in parts), default=0)
    largest_at_root = max((part.source_files for part in parts if not part.folder), default=0)

    def rank(part: Part) -> tuple[bool, bool, bool, int]:
        sizeable = 10 * (part.source_files + 1) >= largest
        alone_at_root = not part.folder and part.source_files == largest_at_root
        jvm = part.jvm is not None and (sizeable or alone_at_root or bool(part.jvm.spring_boot_version))
        at_root = not part.folder and part.source_files > 0 and 5 * part.source_files >= largest_at_root
        return jvm, at_root, sizeable and not _is_front_end(part), part.source_files

    return sorted(parts, key=rank, reverse=True)


def _is_front_end(part: Part) -> bool:
    is_node = part.type == "node"
    has_views = any(component.name in ("Vue", "Svelte", "Angular") for component in part.stack)
    return part.type in ("nextjs", "react") or (
        is_node and (has_views or base_name(part.folder) in _FRONT_END_FOLDERS)
    )


def _is_embedded(part: Part, found: list[Part]) -> bool:
    """The `android/` shell of a React Native or Flutter app, which that app's own tools build."""
    hosts = (other for other in found if other.jvm is None and not other.tooling)
    return base_name(part.folder) == "android" and any(
        within(part.folder, host.folder) and {"React Native", "Dart"} & {item.name for item in host.stack}
        for host in hosts
    )
