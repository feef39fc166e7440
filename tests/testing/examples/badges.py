# PY5 IMPORTED MODE CODE
# ruff: noqa: F821


def badge():
    square(width - 30, 10 * frame_count, 8)
