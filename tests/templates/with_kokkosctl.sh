#!/usr/bin/env bash
# with_kokkosctl.sh FOLDER TEMPLATE SPACE...: makes a project under an awkward name, and tests and
# runs it on the back end of each execution space, and under `check`.
source "$(dirname "$0")/scratch.sh"

name="2d-Zoë's \"$1\" (#1)"
kokkosctl new "$name" --template "$1"
cd "$name"
if grep -ri -e my_project -e my_namespace -e 'my project' .; then fail "a stand-in is left"; fi
version=$(kokkosctl --version)
grep -qF "KOKKOSCTL_TAG: v${version#* } " .github/workflows/ci.yml || fail "CI does not pin $version"

for space in "${@:2}"; do
  kokkosctl test --backend "$space"
  touch ../tested
  runs_correctly "$space" kokkosctl run --backend "$space"
  [[ -z $(find build -name '*.o' -newer ../tested) ]] || fail "run compiled again what test had built"
done

for report in "$(kokkosctl check --tests)" "$(kokkosctl check)"; do
  [[ $report == *"No mistake found."* && $report != *advice:* ]] || fail "$report"
done
