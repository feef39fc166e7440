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
      - name: A right answer in 2D gets full marks
        if: runner.os != 'Linux'
        shell: bash
        run: |
          python run.py check sketches/collectibles/simple.py --task collectibles | tee said.txt
          grep '^100 of 100' said.txt
      - name: So it does when the account's name has an accent
        if: runner.os != 'Linux'
        run: python run.py test tests/homework/test_limits.py -k costs_a_sketch_no_marks
      - name: A game in a real window
        if: runner.os != 'Linux'
        run: python run.py collectibles autopilot speed=20 frames=600 report
