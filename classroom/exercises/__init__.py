"""The starter files of the exercises. See docs/exercises.md."""
