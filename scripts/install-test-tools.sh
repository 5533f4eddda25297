#!/bin/sh
# Installs the Debian packages that the tests behind the build tag e2e need.
set -eu
# shellcheck source=scripts/packages.sh
. "$(dirname "$0")/packages.sh"

builds="bear cmake g++ git hdf5-helpers libhdf5-dev meson mpich ninja-build pre-commit"
offload_runtime="clang-22 clang-tools-22 libclang-rt-22-dev libclang1-22 liboffload-22-dev libomp-22-dev llvm-22"
api_headers="libamdhip64-dev libblas-dev libmpich-dev libopenmpi-dev libze-dev opencl-headers"
reports="chromium shellcheck"

if ! command -v apt-get >/dev/null; then
	echo "This is not Debian: install the equivalents of $builds $offload_runtime $api_headers $reports" >&2
	exit 0
fi
# shellcheck disable=SC2086 # one word for each package
apt_install $builds $offload_runtime $api_headers $reports
