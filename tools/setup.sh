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

# Debian has no CMSIS-DSP. The source archive of its Python wrapper holds all of it.
require_cmsis_dsp() {
    local cache=${XDG_CACHE_HOME:-$HOME/.cache}/mcc scratch
    [[ -d $cache/cmsis-dsp ]] && return
    echo "Unpacking CMSIS-DSP from PyPI in $cache/cmsis-dsp" >&2
    command -v pip3 >/dev/null || install_packages python3-pip
    scratch=$cache/cmsis-download
    rm -rf "$scratch"
    mkdir -p "$scratch/files"
    pip3 download --quiet --no-deps --no-binary cmsisdsp --dest "$scratch" cmsisdsp==1.10.3 >&2
    tar -xf "$scratch"/cmsisdsp-*.tar.gz -C "$scratch/files" --strip-components=1
    mv "$scratch/files" "$cache/cmsis-dsp"
    rm -r "$scratch"
}

# Debian 12's qemu lacks SME2 and cannot start a Cortex-M55. A later release's is a static program,
# so this unpacks it in the user's cache, with package lists of its own, and installs nothing.
require_recent_qemu() {
    local cache=${XDG_CACHE_HOME:-$HOME/.cache}/mcc release=trixie-backports mirror scratch
    [[ -d $cache/qemu ]] && return
    echo "Unpacking qemu from $release in $cache/qemu" >&2
    # shellcheck disable=SC2016 # apt expands the format.
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm')
    mirror=$(head -n 1 <<<"${mirror:-http://deb.debian.org/debian}")
    scratch=$cache/download
    rm -rf "$scratch"
    mkdir -p "$scratch"/{lists/partial,sources,qemu}
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main" \
        >"$scratch/sources/qemu.list"
    local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$scratch/sources"
        -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update >&2
    (cd "$scratch" && "${apt[@]}" download "qemu-user/$release") >&2
    dpkg-deb --fsys-tarfile "$scratch"/qemu-user_*.deb |
        tar -x -C "$scratch/qemu" --strip-components=3 ./usr/bin/qemu-{aarch64,arm}
    mv "$scratch/qemu" "$cache/qemu"
    rm -r "$scratch"
}
