# What the scripts share. Sourcing it moves to the top of the checkout.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

export PATH=$PATH:/usr/local/cuda/bin  # NVIDIA's packages do not add it.
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

# Installs those of these Debian packages that are missing.
install_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

install_build_packages() {
  install_packages g++ make cmake libcli11-dev libfmt-dev libgmock-dev libgtest-dev libhdf5-dev libyaml-cpp-dev \
    nlohmann-json3-dev "$@"
}

# Makes build-venv, with the Python packages of the tests and the linters.
install_test_tools() {
  install_build_packages chromium gfortran liblapack-dev libopenmpi-dev openmpi-bin \
    python3-dev python3-venv
  [[ -x build-venv/bin/pip ]] || python3 -m venv build-venv
  build-venv/bin/pip install --quiet --disable-pip-version-check --no-compile -r tests/requirements.txt
  export PATH=$PWD/build-venv/bin:$PATH
}
