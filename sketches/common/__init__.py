"""What every game needs, written once.

Rules, with no window:
    Game      the state of one game; apply_rules() moves it on by 1/60 s     game.py
    Controls  what the player or the autopilot does in one such step         game.py
    Session   a sitting: the Game, its menus, and switches such as pause     session.py

Drawing, which reads the Game and never changes it:
    Window    passes py5's time, keys and clicks to the Session              window.py
    Pen       draws flat things: text, panels, buttons                       pen.py
    Stage     draws solid things: terrain and models                         stage.py

Each frame, Window.run_rules() calls Session.advance(), which calls Game.step() for every step
that is due, and that calls apply_rules() in the game's own rules.py.

A Spot is (x, y). A Tile is (row, col), as in a numpy array, so its y comes first.
"""
