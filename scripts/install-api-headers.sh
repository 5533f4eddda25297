#!/bin/sh
# Puts the headers that Debian lacks, or has too old, into bin/headers. They come from conda-forge.
set -eu
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
. scripts/packages.sh

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM

# Nothing of the packages is run, so those for x86 serve on any machine. Their own cache goes with the scratch folder.
unpack() {
	rm -rf "$scratch/prefix"
	CONDA_PKGS_DIRS=$scratch/cache micromamba create -y -q -p "$scratch/prefix" -r "$scratch/root" \
		--platform linux-64 --override-channels -c conda-forge --no-deps "$@" >/dev/null
}

# install_headers NAME FOLDER PACKAGE... keeps that folder of the packages as bin/headers/NAME.
install_headers() {
	target=bin/headers/$1 folder=$2
	shift 2
	[ "$(cat "$target/.packages" 2>/dev/null)" != "$*" ] || return 0
	if ! command -v micromamba >/dev/null; then
		echo "$0: put micromamba on PATH. It is needed to get $* from conda-forge." >&2
		exit 1
	fi
	echo "Installing the headers of $*"
	with_retries unpack "$@"
	rm -rf "$target"
	mkdir -p bin/headers
	cp -RL "$scratch/prefix/$folder" "$target"
	echo "$*" >"$target/.packages"
}

install_headers mpich include mpich=5.0.2
install_headers openmpi include openmpi=5.0.11
install_headers cuda targets/x86_64-linux/include \
	cuda-cudart-dev_linux-64=13.2.51 cuda-crt-dev_linux-64=13.2.51 cuda-cccl_linux-64=13.2.75 libcublas-dev=13.3.0.5
install_headers cuda12 targets/x86_64-linux/include \
	cuda-cudart-dev_linux-64=12.9.79 cuda-crt-dev_linux-64=12.9.86 cuda-cccl_linux-64=12.9.27
install_headers nccl include nccl=2.29.3.1
install_headers sycl include intel-sycl-rt=2025.3.2
