"""Our three assignments and six exercises. Each is a folder, just as a teacher would write it."""
