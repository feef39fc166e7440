"""`sketchbook mark`: from the download of a whole class to the gradebook."""
