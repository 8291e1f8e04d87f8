#!/usr/bin/env bash
# Runs `go test ./...`, and then says what was skipped for want of a program or
# a file. go test tells that only with -v, among thousands of other lines.
set -uo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")" || exit

log=$(mktemp)
trap 'rm -f "$log"' EXIT

go test -v ./... 2>&1 | tee "$log" | grep --line-buffered -E '^(ok|FAIL)[[:space:]]'
status=${PIPESTATUS[0]}

if ((status != 0)); then
  # All that the failed packages printed, but for the tests that merely ran.
  awk '/^(ok|\?)[ \t]/ { held = ""; next }
       /^[ \t]*(=== (RUN|PAUSE|CONT)|--- (PASS|SKIP))|: skipping/ { next }
       { held = held $0 "\n" }
       /^FAIL/ { printf "%s", held; held = "" }
       END { printf "%s", held }' "$log"
fi
sed -nE 's/^ +[a-z_]+\.go:[0-9]+: (.*skipping .*)/Note: \1/p' "$log" | sort -u
exit "$status"
