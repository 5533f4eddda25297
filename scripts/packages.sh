# shellcheck shell=sh
# Functions for the scripts that install the system's packages.

can_be_root() {
	[ "$(id -u)" -eq 0 ] || sudo -n true 2>/dev/null || { [ -t 0 ] && command -v sudo >/dev/null && sudo -v; }
}

as_root() {
	if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# A package server that fails once usually answers the next time.
with_retries() {
	"$@" || { sleep 5 && "$@"; } || { sleep 30 && "$@"; }
}

apt_get() {
	as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 -o Acquire::Retries=3 "$@"
}

# A source that cannot be reached fails the update, although the others may hold all that is needed.
apt_update() {
	apt_get update || echo "Going on with the package lists as they are." >&2
}

# apt_install installs those of its arguments that are missing.
apt_install() {
	missing=
	for package; do
		[ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing="$missing $package"
	done
	[ -n "$missing" ] || return 0
	echo "Installing$missing"
	apt_update
	# shellcheck disable=SC2086 # one word for each package
	with_retries apt_get install -y --no-install-recommends $missing >/dev/null
}
