name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
      - uses: mamba-org/setup-micromamba@v2
      - name: Let the sandbox and the live tests make namespaces
        run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
        shell: bash -leo pipefail {0}

  # The live tests need Linux's namespaces, and jest's stand-in agents need a POSIX shell.
  others:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
        node: [20, 22, 24]
        include:
          - { os: macos-latest, tests: test }
          - { os: windows-latest, tests: 'test:windows' }
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
      - run: npm run build
      - run: npm run ${{ matrix.tests }}
        env:
          # On macOS the sandbox's cases must run in Seatbelt, and not be skipped.
          REQUIRE_SANDBOX: '1'
