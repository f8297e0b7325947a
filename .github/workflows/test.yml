name: Test

on:
  push:
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    # The tests install LLVM 22 and the browsers by the names of Debian's packages.
    container:
      image: rust:1.95-bookworm
      options: --init --shm-size=2g
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - run: rustup component add clippy rustfmt
      # The job runs as root, and the checkout and the home folder are the runner's. git refuses the
      # first for that, and Firefox the second.
      - run: git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - run: HOME=/root .ci/run
