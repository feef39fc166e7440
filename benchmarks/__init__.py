"""Measurements and long runs. See docs/performance.md."""
