# Tests, and builds the sdist and the wheels. It publishes nothing: the files are the run's artifacts.
name: Build

on:
  push:
    branches: [main]
    tags: ["*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # .ci/run installs Debian's packages, and PL/Python must load what Debian's own Python built.
    container:
      image: debian:12
      options: --init --shm-size 2g
    steps:
      - name: Install Git and Python
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends \
            build-essential ca-certificates git procps python3-dev python3-venv tzdata
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
        env:
          DEBIAN_FRONTEND: noninteractive
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: .ci/run
        env:
          HOME: /root # Firefox refuses a home that another user owns.
          LANG: C.UTF-8

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist/*.tar.gz
          if-no-files-found: error

  wheels:
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-latest]
    steps:
      # Git on Windows would otherwise change the line ends of the files that go into the wheel.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # The Pythons and each wheel's test are under [tool.cibuildwheel] in pyproject.toml.
      - uses: pypa/cibuildwheel@v4.4.0
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl
          if-no-files-found: error
