#!/usr/bin/env bash
# Installs what is missing (on Debian or Ubuntu), builds, and then does as asked:
#
#   ./make            builds build/lexigrow
#   ./make demo       runs the demo, into demo/
#   ./make test       runs the tests; any further arguments go to pytest
#   ./make deb        builds the Debian packages, into build/
#   ./make packages NAME...   only installs those Debian packages
set -euo pipefail
cd "$(dirname "$0")"

need() {
  local missing=() as_root=()
  command -v apt-get >/dev/null || return 0 # elsewhere, CMake names what it cannot find
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-remove --no-install-recommends "${missing[@]}" >/dev/null
}

build() {
  mapfile -t libraries <cmake/packages-libraries.txt
  need g++ cmake ninja-build protobuf-compiler libcli11-dev "${libraries[@]}"
  [[ -f build/CMakeCache.txt ]] || set -- -G Ninja "$@"
  cmake -S . -B build --log-level=WARNING "$@"
  cmake --build build --parallel "$(nproc)"
}

case ${1:-build} in
build) build ;;
demo)
  build
  build/lexigrow run demo --out demo --overwrite
  ;;
test)
  need libgmock-dev dpkg-dev file zstd librsvg2-bin r-base-core python3-{pytest,pandas,scipy,gensim,networkx} \
    python3-{protobuf,selenium,xxhash}
  # Ubuntu has Chromium only as a snap; without it the page's tests say that they are skipped.
  ! grep -qs '^ID=debian' /etc/os-release || need chromium chromium-driver firefox-esr fonts-dejavu-core
  build -DBUILD_TESTING=ON
  build/tests/unit_tests --gtest_brief=1
  build/tests/pool_tests --gtest_brief=1
  /usr/bin/python3 -m pytest "${@:2}" # the interpreter that Debian's packages are for
  ;;
deb)
  need dpkg-dev file
  build
  cpack --config build/CPackConfig.cmake -B build
  ;;
packages) need "${@:2}" ;;
*)
  sed -n '2,8s/^# \?//p' "$0" >&2
  exit 2
  ;;
esac
