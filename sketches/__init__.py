"""The games, and in `common` what they share."""
