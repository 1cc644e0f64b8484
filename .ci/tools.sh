# What .ci/run and .ci/release-check share: installing the programs that are missing.

tools=$(mktemp -d)
trap 'rm -rf "$tools"' EXIT

# Installs Debian's packages, unless the program that is named first is there.
from_debian() {
    if ! command -v "$1" >/dev/null; then
        apt-get update -qq
        apt-get install -y -qq "${@:2}" >/dev/null
    fi
}

# Prints the path of a program, which is installed from a conda-forge package if it is not at hand.
# A third argument is its name in that package, if that differs.
from_conda() {
    if "$1" --version >/dev/null 2>&1; then
        command -v "$1"
    else
        micromamba create --quiet --yes --prefix "$tools/$1" --channel conda-forge "$2" >&2 &&
            echo "$tools/$1/bin/${3:-$1}"
    fi
}

# Runs make's targets, which follow the version, on that Python and in an environment of its own.
on_python() {
    local python
    python=$(from_conda "python$1" "python=$1" python3)
    make "${@:2}" PYTHON="$python" VENV="$tools/venv-$1"
}
