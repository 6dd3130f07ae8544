# shellcheck shell=bash
# What the scripts share. They source it from the root of the repository.

# install_packages JOB...: installs what these jobs of packages.txt need and the machine lacks.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian: the packages in scripts/packages.txt are yours to install." >&2
        return
    fi
    local job package missing=()
    while read -r job package; do
        if [[ " $* " == *" $job "* &&
              $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done <scripts/packages.txt
    ((${#missing[@]})) || return 0
    apt_install "${missing[@]}"
}

# apt_install PACKAGE...: installs them, or upgrades them.
apt_install() {
    local as_root=()
    echo "Installing Debian packages: $*" >&2
    if (($(id -u) != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "error: that needs root, and there is no sudo; install them and try again" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "$@"
}

# install_rust [SUBCOMMAND...]: gets Debian's toolchain, unless the machine has one that bridge/ can
# use. The subcommands are cargo's, for linting. Off Debian, the build goes on without the prover.
install_rust() {
    if cmake/find-rust "$@" >/dev/null || ! command -v dpkg-query >/dev/null; then
        return 0
    fi
    local packages
    mapfile -t packages < <(sed -nE "s/^(rust${1:+|rust-lint}) //p" scripts/packages.txt)
    apt_install "${packages[@]}" || return
    if ! cmake/find-rust "$@" >/dev/null; then
        echo "error: this Rust is older than bridge/Cargo.toml asks; add bookworm-security to" \
            "apt's sources, or install one with rustup" >&2
        return 1
    fi
}

# configure FOLDER [CMAKE OPTION...]: a folder that is already configured keeps its generator.
configure() {
    local folder=$1
    shift
    CMAKE_GENERATOR=Ninja cmake -S . -B "$folder" --log-level=WARNING "$@"
}

# configure_sanitized FOLDER: the sanitizers cannot see into the prover, so it shares that of build/.
configure_sanitized() {
    configure "$1" -DASSIGNER_SANITIZE=ON -DASSIGNER_WASM=OFF \
        -DASSIGNER_CARGO_TARGET_DIR="$PWD/build/cargo"
}

# build_and_test FOLDER [CTEST OPTION...]
build_and_test() {
    local folder=$1
    shift
    # A test is a chain of short processes, which leaves gaps for one more to fill.
    cmake --build "$folder" --parallel "$(nproc)" &&
        ctest --test-dir "$folder" --parallel $(($(nproc) + 1)) --output-on-failure \
            --no-tests=error "$@"
}
