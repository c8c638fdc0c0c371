# shellcheck shell=bash
# Installs what ./dev needs: from Debian on Debian 12, and from conda-forge on any other Linux.
# ./dev sources this file, after setting `build`.

declare -A debian_packages=(
  [build]="ca-certificates ccache clang-19 cmake git libbenchmark-dev libboost1.81-dev libcli11-dev
    libfmt-dev libgmock-dev libgtest-dev libjemalloc-dev libpugixml-dev librapidcheck-dev
    libre2-dev libssl-dev libxxhash-dev libyaml-cpp-dev libyaml-dev lld-19 ninja-build
    nlohmann-json3-dev pkgconf python3 zlib1g-dev"
  [test]="bubblewrap"
  [instrument]="libclang-rt-19-dev llvm-19"
  [lint]="clang-format-19 clang-tidy-19"
  [record]="curl openssl"
  [interop]="bubblewrap chromium nodejs"
  [package]="dpkg-dev file"
  [release]="binutils bubblewrap curl")

# The libraries are the versions nearest to Debian 12's. The sysroot is the oldest that has
# closefrom and the seccomp calls with which real binaries are run.
conda_toolchain=(benchmark bubblewrap ccache clangxx=19 cli11=2.3 cmake=3 compiler-rt=19 fmt=9.1
  gmock gtest libboost-devel=1.84 libgcc-devel_linux-64=12 libstdcxx-devel_linux-64=12
  lld=19 llvm-tools=19 ninja nlohmann_json=3.11 openssl=3 pkg-config pugixml python=3.12 rapidcheck
  re2=2022.06.01 sysroot_linux-64=2.34 xxhash yaml yaml-cpp=0.7 zlib)

# The CMake options that the toolchain in use calls for.
toolchain_options=()

say() { echo "dev: $*" >&2; }
fail() { say "$@" && exit 2; }

on_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

# from_debian PACKAGES: installs those that are missing.
from_debian() {
  local missing=() package sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  say "installing with ${sudo[*]:+sudo }apt-get: ${missing[*]}"
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# from_conda NAME PACKAGES: puts these conda-forge packages on PATH, from a folder in build/conda.
from_conda() {
  local prefix=${build:?}/conda/$1
  if [[ $(cat "$prefix/packages" 2>/dev/null) != "${*:2}" ]]; then
    command -v micromamba >/dev/null ||
      fail "install micromamba (https://mamba.readthedocs.io), and ./dev gets the rest from conda-forge"
    say "installing with micromamba: ${*:2}"
    rm -rf "$prefix"
    micromamba create -y -q -p "$prefix" --override-channels -c conda-forge "${@:2}" >&2 ||
      fail "micromamba could not install these; give them to \`micromamba create --dry-run\` to see why"
    echo "${*:2}" >"$prefix/packages"
  fi
  PATH=$prefix/bin:$PATH
}

# CMake reads these variables when it first configures a folder.
use_conda_toolchain() {
  from_conda toolchain "${conda_toolchain[@]}"
  local prefix=$build/conda/toolchain
  export CMAKE_PREFIX_PATH=$prefix CXXFLAGS="-isystem $prefix/include"
  export LDFLAGS="-L$prefix/lib -Wl,-rpath,$prefix/lib"
  # conda-forge's jemalloc does not replace aligned_alloc, and crashes on freeing those blocks.
  # shellcheck disable=SC2034
  toolchain_options=(-DARCSIM_JEMALLOC=OFF)
}

# need GROUPS: the groups are the keys of debian_packages.
need() {
  local group names="" packages
  if on_debian_12; then
    for group in "$@"; do names+=" ${debian_packages[$group]}"; done
    read -r -a packages <<<"${names//$'\n'/ }"
    from_debian "${packages[@]}"
    return
  fi
  for group in "$@"; do
    case $group in
      build | test | instrument) use_conda_toolchain ;;
      lint) from_conda lint clang-format=19 clang-tools=19 ;;
      record) from_conda record curl openssl ;;
      *) fail "./dev $group needs Debian 12's packages; run it in a debian:12 container" ;;
    esac
  done
}

need_python_tools() { from_conda python python=3.12 pyyaml types-pyyaml mypy=1.20 ruff=0.16; }
