#!/usr/bin/env bash
# packages.sh CPACK CONFIG TGZ|DEB: makes the package, unpacks it elsewhere and tries what it holds.
set -Eeuo pipefail
trap 'echo "line $LINENO failed: $BASH_COMMAND" >&2' ERR
[[ $3 != DEB ]] || command -v dpkg-shlibdeps >/dev/null || exit 77

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export KOKKOSCTL_HOME=$work/store
"$1" --config "$2" -G "$3" >/dev/null

# try PREFIX ZSH_FOLDER
try() {
  local kokkosctl=$1/bin/kokkosctl page=$1/share/man/man1/kokkosctl.1 command flag flags
  "$kokkosctl" new "$2" 2>/dev/null
  "$kokkosctl" build "$2" --backend=serial --dry-run >plan
  grep -q "^Library  *build into $KOKKOSCTL_HOME" plan
  test -s "$1/lib/kokkosctl/libkokkosctl_profiler.so"
  test -s "$1/share/kokkosctl/benchmarks/CMakeLists.txt"
  test -s "$1/share/bash-completion/completions/kokkosctl"
  test -s "$1/share/zsh/$2/_kokkosctl"
  test -s "$1/share/doc/kokkosctl/docs/installing.md"
  # The library comes as sources: one compiled for the packager's CPU would be of no use.
  test ! -e "$1/include"
  test -z "$(find "$1" -type l)"

  for command in build bench clean; do
    grep -qx ".SS $command" "$page"
    flags=$("$kokkosctl" "$command" --help | grep -oE -- '^ +--[a-z-]+')
    for flag in $flags; do grep -qF -- "\\fB${flag//-/\\-}" "$page"; done
  done
}

if [[ $3 == TGZ ]]; then
  mkdir "Zoë's tools"
  tar -xf kokkosctl-*.tar.gz -C "Zoë's tools" --strip-components=1
  try "$work/Zoë's tools" site-functions
else
  dpkg-deb --extract kokkosctl_*.deb root
  grep -q 'Apache-2.0 WITH LLVM-exception' root/usr/share/doc/kokkosctl/copyright
  try "$work/root/usr" vendor-completions
  [[ $(dpkg-deb --field kokkosctl_*.deb Depends) == *g++*cmake*libhwloc* ]]
fi
