name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  package:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: debian-12-packages
          path: build-package/*.deb
          if-no-files-found: error

  # A container with no build tools shows whether the packages' dependencies are enough.
  install:
    needs: package
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 10
    env:
      DEBIAN_FRONTEND: noninteractive
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: debian-12-packages
      - run: apt-get update && apt-get install -y --no-install-recommends ./*.deb
      - run: crtscope render gen:clock --renderer gl -o clock.png
      - run: crtscope render gen:clock --duration 1 -o clock.mp4
