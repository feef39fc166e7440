"""The Descent: Quest with a dungeon beneath the village. It builds on the plain game."""
