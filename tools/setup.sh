# shellcheck shell=bash
# The set-up that the other scripts share. They source this file.
# Everything here writes to standard error, so that mcc's own output can be piped.

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# `mcc file.c -emit-llvm` is for AArch64, so even a first example needs that C library's headers.
build_packages=(g++ llvm-22-dev libc6-dev-arm64-cross)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# Installs the packages that building needs, and those named, where they are missing.
install_packages() {
    local package missing=()
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian. mcc needs the equivalents of: ${build_packages[*]} $*" >&2
        return
    fi
    for package in "${build_packages[@]}" "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing ${missing[*]}" >&2
    # One unreachable repository fails the update, though the others may have all that is needed.
    as_root apt-get update -qq >&2 || true
    if ! as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}" >&2 </dev/null; then
        echo "Could not install ${missing[*]}. Install them as root, and try again." >&2
        echo "Where a release lacks LLVM 22, https://apt.llvm.org has it." >&2
        exit 1
    fi
}

# Debian's plain `rustc` is too old. Its `-web` packages follow the current release.
require_rust() {
    PATH=$PATH:$HOME/.cargo/bin
    command -v cargo >/dev/null && return
    echo "mcc is built with Rust 1.95 or later, from Debian or from https://rustup.rs." >&2
    install_packages ca-certificates cargo-web rustc-web rustfmt-web rust-web-clippy
}

# Runs a cargo command on this project, from any folder.
project_cargo() {
    cargo "$1" --manifest-path "$project/Cargo.toml" --locked "${@:2}"
}
