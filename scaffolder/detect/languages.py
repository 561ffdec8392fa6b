"""File name endings by language."""

JAVASCRIPT = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".vue", ".svelte", ".astro")
SHELL = (".sh", ".bash")

# Languages without a project type: their manifests' endings, then their sources'.
OTHERS = {
    "Ruby": (("Gemfile",), (".rb",)),
    "PHP": (("composer.json",), (".php",)),
    ".NET": ((".sln", ".csproj", ".fsproj"), (".cs", ".fs")),
    "Elixir": (("mix.exs",), (".ex",)),
    "Dart": (("pubspec.yaml",), (".dart",)),
    "Swift": (("Package.swift",), (".swift",)),
    "Scala": (("build.sbt",), (".scala",)),
    "Haskell": ((".cabal",), (".hs",)),
    "C or C++": (("CMakeLists.txt", "meson.build", "configure.ac"), (".c", ".cc", ".cpp", ".h", ".hpp")),
}

CODE = (
    *JAVASCRIPT,
    *SHELL,
    *(suffix for _, suffixes in OTHERS.values() for suffix in suffixes),
    *(".py", ".rs", ".go", ".java", ".kt", ".lua", ".pl", ".tf", ".zig", ".clj", ".ps1"),
)
