#!/usr/bin/env bash
# Installs what building mcc needs, builds it, and runs it with the given arguments.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"

require_rust
install_packages gcc-aarch64-linux-gnu
project_cargo run --release -- "$@"
