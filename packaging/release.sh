#!/usr/bin/env bash
# Builds a release into dist/, for each target whose C compiler is installed:
#
#   target         compiler                its Debian packages
#   linux/amd64    x86_64-linux-gnu-gcc    gcc-x86-64-linux-gnu libc6-dev-amd64-cross
#   linux/arm64    aarch64-linux-gnu-gcc   gcc-aarch64-linux-gnu libc6-dev-arm64-cross
#   windows/amd64  x86_64-w64-mingw32-gcc  gcc-mingw-w64-x86-64-win32
#
# Plain gcc will do for this machine's own target. Linux gets an archive and a
# Debian package, and Windows an .exe with the licence and the example settings beside it.
#
# Usage: packaging/release.sh [VERSION]
# The default version is the latest v* tag, with the commits since it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
umask 022

fail() {
  echo "release: $*" >&2
  exit 1
}

command -v go >/dev/null || fail "Go is missing: install it"

if (($#)); then
  version=$1
elif version=$(git describe --tags --match 'v[0-9]*' 2>/dev/null); then
  version=$(sed -E 's/-([0-9]+)-(g[0-9a-f]+)$/+\1.\2/' <<<"$version")
elif commit=$(git rev-parse --short HEAD 2>/dev/null); then
  version=0.0.0+$(git rev-list --count HEAD).g$commit
else
  fail "this is not a git checkout: give the version, such as 1.0.0"
fi
version=${version#v}
[[ $version =~ ^[0-9][0-9A-Za-z.+-]*$ ]] || fail "$version is not a version such as 1.0.0"

# The program names its commit, which an untagged version holds already.
stamp=$version
if commit=$(git rev-parse --short=12 HEAD 2>/dev/null) && [[ $version != *g${commit:0:7}* ]]; then
  stamp+=" $commit"
fi

export SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p dist

made=()

# build OS ARCH COMPILER FILE links statically. The tags leave out what a static
# glibc would load at run time: SQLite's extensions, and DNS and user lookups.
# Windows keeps its own resolver, as Go's does not know localhost there.
build() {
  local tags=sqlite_omit_load_extension
  [[ $1 != linux ]] || tags+=,netgo,osusergo
  GOOS=$1 GOARCH=$2 CC=$3 CGO_ENABLED=1 go build -trimpath -tags "$tags" \
    -ldflags "-s -w -X 'main.release=$stamp' -linkmode external -extldflags -static" -o "$4" ./cmd/bot
}

# package_deb ARCH BINARY
package_deb() {
  local root=$work/debian-$1 deb_version=${version//-/\~} # so that 1.0.0~rc1 sorts before 1.0.0
  install -D "$2" "$root/usr/bin/pegmine"
  install -D -m 644 -t "$root/etc/pegmine" packaging/debian/config.yaml
  install -D -m 644 -t "$root/lib/systemd/system" packaging/debian/pegmine.service
  install -D -m 644 LICENSE "$root/usr/share/doc/pegmine/copyright"
  cp -r README.md config.example.yaml docs "$root/usr/share/doc/pegmine"
  install -D -t "$root/DEBIAN" packaging/debian/{postinst,prerm,postrm}
  echo /etc/pegmine/config.yaml >"$root/DEBIAN/conffiles"
  cat >"$root/DEBIAN/control" <<CONTROL
Package: pegmine
Version: $deb_version
Architecture: $1
Maintainer: ${MAINTAINER:-Pegmine <root@localhost>}
Installed-Size: $(du -sk --apparent-size "$root" | cut -f1)
Depends: adduser, ca-certificates, init-system-helpers
Section: games
Priority: optional
Description: Discord bot for Code Breaker and Minesweeper
 Runs as a systemd service and keeps its games in SQLite or PostgreSQL.
CONTROL
  made+=("pegmine_${deb_version}_$1.deb")
  # Ubuntu's default is zstd, which an older dpkg cannot read.
  dpkg-deb -Zgzip --root-owner-group --build "$root" "dist/${made[-1]}" >/dev/null
}

# release_linux ARCH COMPILER
release_linux() {
  local name=pegmine-$version-linux-$1
  mkdir "$work/$name"
  build linux "$1" "$2" "$work/$name/pegmine"
  cp -r README.md LICENSE config.example.yaml docs "$work/$name"
  made+=("$name.tar.gz")
  tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" -czf "dist/${made[-1]}" "$name"
  if command -v dpkg-deb >/dev/null; then
    package_deb "$1" "$work/$name/pegmine"
  else
    echo "release: skipping the Debian package for $1: dpkg-deb is not installed" >&2
  fi
}

# release_windows ARCH COMPILER
release_windows() {
  made+=("pegmine-$version-windows-$1.exe")
  build windows "$1" "$2" "dist/${made[-1]}"
  cp LICENSE config.example.yaml dist
  made+=(LICENSE config.example.yaml)
}

# release OS ARCH COMPILER
release() {
  local compiler=$3
  [[ $1/$2 != "$(go env GOHOSTOS)/$(go env GOHOSTARCH)" ]] || compiler=gcc
  if command -v "$compiler" >/dev/null; then
    echo "release: building $1/$2" >&2
    "release_$1" "$2" "$compiler"
  else
    echo "release: skipping $1/$2: $compiler is not installed" >&2
  fi
}

release linux amd64 x86_64-linux-gnu-gcc
release linux arm64 aarch64-linux-gnu-gcc
release windows amd64 x86_64-w64-mingw32-gcc
((${#made[@]})) || fail "nothing was built: install gcc"

(cd dist && sha256sum "${made[@]}" | tee SHA256SUMS)
