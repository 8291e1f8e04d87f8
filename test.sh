#!/usr/bin/env bash
# Runs the tests of the given packages, or of all. Flags for go test need packages after them, such as ./...
# It prints each failure when it happens, and then says what was skipped for want of a program or a file.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

# Many tests wait for a disk or a browser, so more packages than cores run at once.
# A lazier collector makes the tests quicker. The bots that tests start do not inherit it.
GOGC=400 go test -json -vet=off -p 4 "${@:-./...}" | go run ./internal/testreport
