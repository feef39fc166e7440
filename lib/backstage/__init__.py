"""Private helpers that paint maps and save files. You do not need to open these."""
