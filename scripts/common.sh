# shellcheck shell=bash
# What the scripts share. They source it from the root of the repository.

# install_packages JOB...: installs what these jobs of packages.txt need and the machine lacks.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian: the packages in scripts/packages.txt are yours to install." >&2
        return
    fi
    local job package missing=() as_root=()
    while read -r job package; do
        if [[ " $* " == *" $job "* &&
              $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done <scripts/packages.txt
    ((${#missing[@]})) || return 0
    echo "Installing missing Debian packages: ${missing[*]}" >&2
    if (($(id -u) != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "error: that needs root, and there is no sudo; install them and try again" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# install_rust: gets Debian's toolchain, unless the machine has one that bridge/ can use.
install_rust() {
    cmake/find-rust >/dev/null || install_packages rust
}

# configure FOLDER [CMAKE OPTION...]: a folder that is already configured keeps its generator.
configure() {
    local folder=$1
    shift
    CMAKE_GENERATOR=Ninja cmake -S . -B "$folder" --log-level=WARNING "$@"
}

# build_and_test FOLDER [CTEST OPTION...]
build_and_test() {
    local folder=$1
    shift
    cmake --build "$folder" --parallel "$(nproc)" &&
        ctest --test-dir "$folder" --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
}
