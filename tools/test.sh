#!/usr/bin/env bash
# Installs what the tests need, checks formatting and lints, and runs every test.
# Arguments go to the test suite: `tools/test.sh matrix` runs the tests with that word in their names.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"

oracles=(clang-22 libclang-rt-22-dev lld-22 qemu-user gdb git shellcheck)
cross_toolchains=(gcc-arm-linux-gnueabihf libc6-dev-armhf-cross gcc-arm-none-eabi
    picolibc-arm-none-eabi picolibc-aarch64-linux-gnu musl-dev)
case $(uname -m) in
    aarch64) cross_toolchains+=(gcc-x86-64-linux-gnu libc6-dev-amd64-cross) ;;
    *) cross_toolchains+=(gcc-aarch64-linux-gnu) ;;
esac
libraries=(libxxhash-dev libcglm-dev libstb-dev libsimde-dev)
build_systems=(make meson cmake ccache distcc)

require_rust
install_packages "${oracles[@]}" "${cross_toolchains[@]}" "${libraries[@]}" "${build_systems[@]}"
require_recent_qemu
require_cmsis_dsp

cd "$project"
cargo fmt --check
shellcheck ./*/*.sh .ci/run
project_cargo clippy --all-targets -- --deny warnings
project_cargo test --profile tested --test suite -- "$@"
project_cargo test --profile tested --doc
