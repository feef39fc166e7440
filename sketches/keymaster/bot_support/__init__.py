"""What runs a student's bot. To write one, read docs/bots.md and the examples in ../bots."""
