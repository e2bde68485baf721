#!/usr/bin/env bash
# Installs what is missing, builds, and then does as asked:
#
#   ./make            builds build/lexigrow
#   ./make demo       runs the demo, into demo/
#   ./make test       also builds the Python package, and runs the tests; further arguments go to pytest
#   ./make deb        builds the Debian packages, into build/
#   ./make packages NAME...   only installs those Debian packages
#
# It uses the active conda environment if that is environment.yml's; else apt, if that has nothing to
# install or may install it; else conda, mamba or micromamba, into build/env. LEXIGROW_WITH=apt or
# LEXIGROW_WITH=conda chooses.
set -euo pipefail
cd "$(dirname "$0")"

read -ra for_building <<<"g++ cmake ninja-build protobuf-compiler libcli11-dev $(xargs <cmake/packages-libraries.txt)"
for_testing=(libgmock-dev dpkg-dev file time zstd qpdf librsvg2-bin pybind11-dev r-base-core
  git r-cran-{reticulate,processx,jsonlite,testthat,knitr,bit64,remotes}
  python3-{dev,pytest,pandas,scipy,networkx,protobuf,selenium,tqdm,xxhash})

missing() {
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || echo "$package"
  done
}

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

# A name that ends in ? is installed only if this release has it; tests that need it then skip.
apt_install() {
  local wanted=() package
  [[ -n $(missing "${@%\?}") ]] || return 0
  [[ -z $(for package; do [[ $package == *\? ]] || missing "$package"; done) ]] || as_root apt-get update -qq
  for package in "$@"; do
    [[ $package != *\? ]] || apt-cache show "${package%\?}" 2>/dev/null | grep '^Version' >/dev/null || continue
    [[ -z $(missing "${package%\?}") ]] || wanted+=("${package%\?}")
  done
  ((${#wanted[@]})) || return 0
  echo "Installing ${wanted[*]}" >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-remove --no-install-recommends "${wanted[@]}" >/dev/null
}

is_environment() { [[ -n $1 && -f $1/lib/pkgconfig/libhwy.pc ]]; }

choose_packages() {
  if is_environment "${CONDA_PREFIX:-}" || is_environment build/env; then
    echo conda
  elif ! command -v apt-get >/dev/null; then
    echo conda
  elif ((EUID == 0)) || [[ -z $(missing "$@") ]] || sudo -n true 2>/dev/null; then
    echo apt
  elif [[ -z $conda ]] && command -v sudo >/dev/null; then
    echo apt
  else
    echo conda
  fi
}

# Runs this script again inside the environment, unless it is there already.
enter_conda() {
  is_environment "${CONDA_PREFIX:-}" && return
  if [[ -z $conda ]]; then
    echo "This needs apt with sudo, or conda: Miniforge installs without root." >&2
    exit 1
  fi
  if ! is_environment build/env; then
    mkdir -p build
    # conda-forge builds MuJS, which draws figures/, only for x86-64.
    if [[ $(uname -m) == x86_64 ]]; then cat environment.yml; else grep -v -e '- mujs' environment.yml; fi >build/environment.yml
    "$conda" env create --yes --quiet --prefix "$PWD/build/env" --file build/environment.yml
  fi
  local show=()
  [[ $conda != */conda ]] || show=(--no-capture-output)
  exec "$conda" run ${show[@]+"${show[@]}"} --prefix "$PWD/build/env" ./make "$@"
}

build() {
  [[ -f build/CMakeCache.txt ]] || set -- -G Ninja "$@"
  cmake -S . -B build --log-level=WARNING "$@"
  cmake --build build --parallel "$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)"
}

job=${1:-build}
needed=("${for_building[@]}")
case $job in
build | demo) ;;
test) needed+=("${for_testing[@]}") ;;
deb) needed+=(dpkg-dev file) ;;
packages)
  apt_install "${@:2}"
  exit
  ;;
*)
  sed -n '2,12s/^# \{0,1\}//p' "$0" >&2
  exit 2
  ;;
esac

conda=$(command -v micromamba mamba "${CONDA_EXE:-conda}" | head -n 1 || true)
if [[ ${LEXIGROW_WITH:-$(choose_packages "${needed[@]}")} == conda ]]; then
  enter_conda "$@"
  python=$CONDA_PREFIX/bin/python
else
  if [[ $job == test ]]; then
    needed+=('python3-gensim?')
    # Ubuntu has its browsers only as snaps.
    ! grep -qs '^ID=debian' /etc/os-release || needed+=(chromium chromium-driver firefox-esr fonts-dejavu-core)
  fi
  apt_install "${needed[@]}"
  python=/usr/bin/python3 # the one that Debian's packages are for
fi

case $job in
build) build ;;
demo)
  build
  build/lexigrow run demo --out demo --overwrite
  ;;
test)
  build -DBUILD_TESTING=ON -DLEXIGROW_PYTHON=ON -DPython_EXECUTABLE="$python"
  build/tests/unit_tests --gtest_brief=1
  build/tests/pool_tests --gtest_brief=1
  "$python" -m pytest "${@:2}"
  ;;
deb)
  build
  cpack --config build/CPackConfig.cmake -B build
  ;;
esac
