"""`sketchbook race`: a class's Key Master bots on the same mazes."""
