#!/usr/bin/env bash
# python_project.sh FOLDER PYTHON PACKAGE VERSION: makes a project of the python template, and uses it
# with the library's own copy of the package, and with the package as pip installs it.
source "$(dirname "$0")/../templates/scratch.sh"
python=$1 package=$2 version=$3
top=$PWD

# A new environment, which sees the system's NumPy and build tools and so needs no network.
activate() {
  "$python" -m venv --without-pip --system-site-packages "$top/$1"
  PATH=$top/$1/bin:$PATH
}

pip() { python3 -m pip --isolated --quiet "$@" --no-index --no-build-isolation --no-cache-dir; }

# tests_with FOLDER: the project's tests pass, with the package in that folder.
tests_with() {
  kokkosctl test --backend=openmp
  local found
  found=$(cd build/openmp && python3 -c 'import paths, kokkos_dlpack as k; print(k.__file__)')
  [[ $found == "$1"/* ]] || fail "the project uses $found"
}

mkdir -p repository/library/bindings
cp -R "$package" repository/library/bindings/python
git init --quiet repository
git -C repository add .
git -C repository -c user.name=Test -c user.email=test@example.invalid commit --quiet -m Package

kokkosctl new "Zoë's \$rod" --template python
cd "Zoë's \$rod"

activate bare
tests_with "$KOKKOSCTL_HOME"
runs_correctly Checked kokkosctl run --backend=checked
[[ $(kokkosctl check --tests) == *"No mistake found."* ]] || fail "check found a mistake"

activate wheel
pip wheel --wheel-dir "$top" "$top/repository/library/bindings/python"
pip install "$top/kokkos_dlpack-$version-py3-none-any.whl"
compgen -G "$top/wheel/lib/*/site-packages/kokkos_dlpack/py.typed" || fail "the wheel is not typed"
tests_with "$top/wheel"

activate git
pip install "git+file://$top/repository#subdirectory=library/bindings/python"
tests_with "$top/git"
runs_correctly OpenMP kokkosctl run --backend=openmp -- --kokkos-num-threads=2
