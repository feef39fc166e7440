"""What every game needs, written once.

session.py  what a sketch file calls; it joins the three folders below
sound.py    play_sound(), for any sketch
play/       keys, menus, the clock and stepping back in time; it needs no window
draw/       text, panels, models and the camera; it calls py5
backstage/  Java, OpenGL, options and crashes; you do not need to open these

A Spot is (x, y). A Tile is (row, col), as in a numpy array, so its y comes first.
"""
