#!/bin/sh
# Installs clang and libclang from the system's packages. omplint itself installs nothing.
set -eu
# shellcheck source=scripts/packages.sh
. "$(dirname "$0")/packages.sh"

without_root() {
	cat >&2 <<'TEXT'
LLVM cannot be installed from the system's packages here. Without root, take it from conda-forge:

  micromamba create -y -p ~/llvm -c conda-forge clangxx libclang13
  export OMPLINT_LIBCLANG=~/llvm

docs/install.md has the details.
TEXT
	exit 1
}

if [ "$(uname -s)" = Darwin ] && command -v brew >/dev/null; then
	brew install llvm
elif ! can_be_root; then
	without_root
elif command -v apt-get >/dev/null; then
	apt_update
	for major in 22 21 20 19 18 17 16 15; do
		if apt-get --simulate install "clang-$major" "libclang1-$major" >/dev/null 2>&1; then
			apt_install "clang-$major" "libclang1-$major"
			exit
		fi
	done
	without_root
elif command -v dnf >/dev/null; then
	as_root dnf install -y clang clang-libs
elif command -v zypper >/dev/null; then
	as_root zypper --non-interactive install clang libclang13
elif command -v pacman >/dev/null; then
	as_root pacman -S --needed --noconfirm clang
else
	without_root
fi
