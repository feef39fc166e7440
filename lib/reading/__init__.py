"""The private readers of typed text, tables and pictures. The modules of lib call them for you."""
