#!/bin/sh
# Builds dist/omplint-OS-ARCH.tar.gz for each OS-ARCH that it is given, and their checksums.
set -eu
cd "$(dirname "$0")/.."
mkdir -p dist
for platform; do
	name=omplint-$platform
	rm -rf "dist/$name"
	CGO_ENABLED=0 GOOS=${platform%-*} GOARCH=${platform#*-} "${GO:-go}" build -trimpath -ldflags=-s -o "dist/$name/omplint" ./cmd/omplint
	cp -R README.md docs examples "dist/$name"
	tar -C dist -czf "dist/$name.tar.gz" "$name"
	rm -r "dist/$name"
	echo "dist/$name.tar.gz"
done
cd dist
if command -v sha256sum >/dev/null; then sha256sum ./*.tar.gz; else shasum -a 256 ./*.tar.gz; fi >SHA256SUMS
