"""Run someone else's code in a process of its own, within limits. Start with runner.py.

Exercises, sketches and bots all run this way. A hand-out takes this folder along, so it imports
only the standard library. It must not import lib either: a student may have a lib of their own.
"""
