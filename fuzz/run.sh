#!/bin/sh
# Fuzzes one target, starting from the project's own files. Needs `cargo install cargo-fuzz`.
#
# usage: fuzz/run.sh preprocessor|compiler|table [SECONDS]
set -eu
cd "$(dirname "$0")/.."

target=${1:?usage: fuzz/run.sh preprocessor|compiler|table [SECONDS]}
case $target in
    table) pattern='*.tbl' ;;
    *) pattern='*.[ch]' ;;
esac

corpus=fuzz/corpus/$target
mkdir -p "$corpus"
find builtins-tables examples tests -name "$pattern" | while read -r seed; do
    cp "$seed" "$corpus/$(echo "$seed" | tr / -)"
done

# Sanitizers need a nightly toolchain. Debug assertions and overflow checks are on.
exec cargo fuzz run --fuzz-dir fuzz/.package --sanitizer none "$target" "$corpus" -- \
    -max_total_time="${2:-600}" -max_len=4096 -timeout=20 -rss_limit_mb=4096
