"""The sketches that the games are measured against."""
