"""`sketchbook bundle`: a zip of the games that plays on Windows with nothing installed."""
