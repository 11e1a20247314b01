# Builds the project and runs its tests on GitHub Actions. `kokkosctl check` keeps a GPU's rules, so
# a runner that has none still finds a race, a missing fence, or a device View that the host reads.
#
# Set the repository variable KOKKOSCTL_URL to the git address that you get kokkosctl from.
name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        command: [test --backend=openmp, check --tests]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - run: python3 -m pip install numpy
      - name: Install kokkosctl
        env:
          KOKKOSCTL_URL: ${{ vars.KOKKOSCTL_URL }}
          KOKKOSCTL_TAG: vmy_kokkosctl_version # the release that made this project
        run: |
          git clone --depth 1 --branch "$KOKKOSCTL_TAG" \
            "${KOKKOSCTL_URL:?set this repository variable}" "$RUNNER_TEMP/kokkosctl"
          "$RUNNER_TEMP/kokkosctl/bootstrap" install "$HOME/.local"
          echo "$HOME/.local/bin" >>"$GITHUB_PATH"
      - name: Build and test
        run: kokkosctl ${{ matrix.command }}
