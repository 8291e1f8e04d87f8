#!/usr/bin/env bash
# Runs the tests of the given packages, or of all. It prints each failure when it
# happens, and then says what was skipped for want of a program or a file.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

go test -json "${@:-./...}" | go run ./internal/testreport
