"""What figures.py, live.py and sketchpad.py need inside a notebook. No lesson imports it."""
