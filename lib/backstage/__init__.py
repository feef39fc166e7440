"""How files are kept safe. You do not need to open this."""
