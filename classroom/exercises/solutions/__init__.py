"""One right answer to each exercise. The checker accepts many others."""
