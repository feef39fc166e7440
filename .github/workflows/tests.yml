name: tests
on: [push, pull_request]
permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "21"

      - name: Every check
        if: runner.os == 'Linux'
        run: sudo env "PATH=$PATH" bash .ci/run

      # The window tests press keys through X11, which only Linux has.
      - name: The tests that need no window
        if: runner.os != 'Linux'
        run: python run.py test -m "not window"
      - name: A game in a real window
        if: runner.os != 'Linux'
        run: python run.py collectibles autopilot speed=20 frames=600 report
