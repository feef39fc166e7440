"""The things that Quest's rules are about: the village, the hero, lasers, shots and supplies."""
