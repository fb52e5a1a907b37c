name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # Debian, because Ubuntu's Chromium is a snap.
    container:
      image: golang:1.26-bookworm
      options: --init --shm-size=1g
    env:
      GOFLAGS: -buildvcs=false # the checkout belongs to another user
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the API is compared with the release's commit
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run
