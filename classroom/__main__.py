"""`python -m classroom` is the `sketchbook` command, always with the code in this folder."""

import sys

from classroom.cli import start

if __name__ == "__main__":
    sys.exit(start())
