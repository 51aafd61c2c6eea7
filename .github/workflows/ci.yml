name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-latest
    # Debian, because .ci/run installs its `chromium` and `firefox-esr` packages.
    container:
      image: node:22-bookworm
      options: --init --shm-size=2g
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
        env:
          # Firefox refuses to start as root in a home folder that another user owns, as the runner's is.
          HOME: /root
