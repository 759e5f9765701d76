# shellcheck shell=bash
# Sourced by the other scripts: installs packages and builds.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
JOBS=${JOBS:-$(nproc)}

say() {
    printf '==> %s\n' "$*" >&2
}

die() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        die "there is no sudo here; run this as root, then try again: $*"
    fi
}

# listed_packages LIST...: the packages in scripts/packages/LIST.txt, one a line.
listed_packages() {
    local list
    for list in "$@"; do
        sed -e 's/[[:space:]]*#.*//' -e '/^$/d' "$ROOT/scripts/packages/$list.txt"
    done
}

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# install_packages LIST...: installs what is missing from those lists.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        say "This is not Debian: install what scripts/packages/ lists in your system's own way"
        return
    fi
    local package missing=()
    for package in $(listed_packages "$@"); do
        is_installed "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    say "Installing the missing Debian packages: ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
    as_root "${apt[@]}" update >&2 || say "Some package sources could not be updated; going on"
    as_root "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

# install_page_tools: Node.js, unless there is one from elsewhere, and what package.json lists.
install_page_tools() {
    command -v npm >/dev/null || install_packages node
    [ "$ROOT/node_modules/.package-lock.json" -nt "$ROOT/package-lock.json" ] && return
    say "Installing the page's lint and test tools into node_modules/"
    (cd "$ROOT" && npm ci --ignore-scripts --loglevel=error >&2)
}

# configure FOLDER [CMAKE_OPTION...]: a folder that is there already keeps its generator.
configure() {
    local folder=$1 generator=()
    shift
    if [ ! -e "$folder/CMakeCache.txt" ] && command -v ninja >/dev/null; then
        generator=(-G Ninja)
    fi
    cmake -S "$ROOT" -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >&2
}

# build FOLDER [CMAKE_OPTION...]
build() {
    say "Building in ${1#"$ROOT"/}"
    configure "$@"
    cmake --build "$1" --parallel "$JOBS" >&2
}

# run_tests FOLDER [CTEST_OPTION...]
run_tests() {
    ctest --test-dir "$1" --parallel "$JOBS" --output-on-failure --no-tests=error --timeout 600 "${@:2}"
}
