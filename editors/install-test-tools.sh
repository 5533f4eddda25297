#!/bin/sh
# Installs what the editors' end-to-end tests drive and this machine lacks: Debian's packages, and
# editors that Debian has not or has too old from conda-forge, into editors/.tools.
set -eu
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
. scripts/packages.sh
tools=$PWD/editors/.tools
PATH=$tools/bin:$PATH

has() { command -v "$1" >/dev/null; }
emacs_has() { emacs --batch --eval "(progn (package-initialize) (require '$1))" >/dev/null 2>&1; }
fail() {
	echo "$0: $1" >&2
	exit 1
}

set --
has chromium || set -- "$@" chromium
has tmux || set -- "$@" tmux
has emacs || set -- "$@" emacs-nox
emacs_has lsp-mode || set -- "$@" elpa-lsp-mode
if [ $# -gt 0 ]; then
	has apt-get || fail "this is not Debian: install the equivalents of $*"
	apt_install "$@"
fi
# Eglot is part of Emacs from 29 on.
emacs_has eglot || apt_install elpa-eglot

set --
nvim --clean --headless -c 'if has("nvim-0.11") | quit | else | cquit | endif' 2>/dev/null || set -- "$@" 'nvim>=0.11'
has hx || set -- "$@" 'helix>=25'
has code-server || set -- "$@" 'code-server=4.114'
{ has npm && node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; } || set -- "$@" 'nodejs>=20'
[ $# -gt 0 ] || exit 0

manager=$(command -v micromamba || command -v mamba || command -v conda) ||
	fail "put $* on PATH, or install micromamba, mamba or conda to get them from conda-forge"
from_conda_forge() {
	verb=create
	[ ! -d "$tools/conda-meta" ] || verb=install
	"$manager" "$verb" -y -q -p "$tools" --override-channels -c conda-forge "$@"
}
echo "Installing $*"
# A package server that fails once usually answers the next time.
from_conda_forge "$@" || from_conda_forge "$@"
