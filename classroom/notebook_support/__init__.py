"""The animations and controls that figures.py gives to a notebook. No lesson imports these."""
