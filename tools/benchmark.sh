#!/usr/bin/env bash
# Installs the peers that mcc is measured against, and runs the named benchmark, or all of them.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"

require_rust
install_packages clang-22 lld-22 qemu-user gcc-aarch64-linux-gnu valgrind \
    libeigen3-dev libxsmm-dev libsimde-dev gcc-arm-none-eabi picolibc-arm-none-eabi
require_recent_qemu
require_cmsis_dsp
project_cargo bench --bench benchmarks -- "$@"
