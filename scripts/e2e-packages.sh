#!/bin/sh
# Lists the Go packages that have tests behind the build tag e2e.
set -eu
list() { go list "$@" -f '{{.ImportPath}} {{.TestGoFiles}} {{.XTestGoFiles}}' ./...; }
plain=$(list)
list -tags e2e | grep -vxF "$plain" | cut -d ' ' -f 1
