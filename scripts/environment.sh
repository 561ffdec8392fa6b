# shellcheck shell=sh
# Sourced by the scripts beside it, after they set $repository.

# Makes .venv hold the given requirements, and does nothing if it already does.
prepare_environment() {
    venv=${repository:?}/.venv
    stamp=$venv/installed-$({ echo "$@" && cat "$repository/pyproject.toml" "$repository/requirements-dev.txt" \
        "$repository/template/.claude/hooks/runtime/parser.pin"; } | cksum | cut -d ' ' -f 1)
    if [ ! -f "$stamp" ]; then
        echo "Setting up $venv (once)..." >&2
        [ -f "$venv/created" ] || create_environment
    fi
    bin=$venv/bin
    [ -d "$bin" ] || bin=$venv/Scripts
    if [ ! -f "$stamp" ]; then
        (cd "$repository" && "$bin/python" -m pip install --quiet --disable-pip-version-check "$@")
        : >"$stamp"
    fi
}

create_environment() {
    for python in python3 python3.14 python3.13 python3.12 python3.11 python py; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; then
            "$python" -m venv --clear "$venv" && : >"$venv/created" && return
            echo "error: $python cannot make a virtual environment. On Debian, install python3-venv." >&2
            exit 2
        fi
    done
    echo "error: Python 3.11 or newer is needed, and none is on PATH." >&2
    exit 2
}

prepare_test_environment() {
    read -r parser _ <"$repository/template/.claude/hooks/runtime/parser.pin"
    prepare_environment --editable . --requirement requirements-dev.txt "$parser"
}
