"""What every game needs, written once. Only the sketch files import py5 itself."""
