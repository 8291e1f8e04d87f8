#!/usr/bin/env bash
# Builds a release for this machine's architecture into dist/: an archive, a
# Debian package and their checksums. It needs Go, gcc and dpkg-dev.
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

for tool in go gcc dpkg-deb dpkg-shlibdeps; do
  command -v "$tool" >/dev/null || fail "$tool is missing: install Go, and Debian's gcc and dpkg-dev"
done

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

export SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p dist

name=pegmine-$version-linux-$(go env GOARCH)
tree=$work/$name
mkdir "$tree"
CGO_ENABLED=1 go build -trimpath -ldflags "-s -w -X main.release=$version" -o "$tree/pegmine" ./cmd/bot
cp -r README.md LICENSE config.example.yaml docs "$tree"
tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" -czf "dist/$name.tar.gz" "$name"

root=$work/debian/pegmine
install -D "$tree/pegmine" "$root/usr/bin/pegmine"
install -D -m 644 -t "$root/etc/pegmine" packaging/debian/config.yaml
install -D -m 644 -t "$root/lib/systemd/system" packaging/debian/pegmine.service
install -D -m 644 LICENSE "$root/usr/share/doc/pegmine/copyright"
cp -r README.md config.example.yaml docs "$root/usr/share/doc/pegmine"
install -D -t "$root/DEBIAN" packaging/debian/{postinst,prerm,postrm}
echo /etc/pegmine/config.yaml >"$root/DEBIAN/conffiles"

touch "$work/debian/control" # dpkg-shlibdeps wants one
libraries=$(cd "$work" && dpkg-shlibdeps -O "$root/usr/bin/pegmine")
deb_version=${version//-/\~} # so that 1.0.0~rc1 sorts before 1.0.0
arch=$(dpkg --print-architecture)
cat >"$root/DEBIAN/control" <<CONTROL
Package: pegmine
Version: $deb_version
Architecture: $arch
Maintainer: ${MAINTAINER:-Pegmine <root@localhost>}
Installed-Size: $(du -sk --apparent-size "$root" | cut -f1)
Depends: ${libraries#*=}, adduser, ca-certificates, init-system-helpers
Section: games
Priority: optional
Description: Discord bot for Code Breaker and Minesweeper
 Runs as a systemd service and keeps its games in SQLite or PostgreSQL.
CONTROL
deb=pegmine_${deb_version}_$arch.deb
dpkg-deb --root-owner-group --build "$root" "dist/$deb" >/dev/null

(cd dist && sha256sum "$name.tar.gz" "$deb" | tee SHA256SUMS)
