"""Collectibles, broken rule by rule: (what, old text, new text, the step that must lose marks)."""

BLOCKED = "touches_wall(player.posx + dx, player.posy + dy)"
WALL = "PATTERN[(37 * row + col) % len(PATTERN)]"
# While a wall stops the move across, the move up or down is not tested.
ONE_TEST = f"""    across = SPEED * ((RIGHT in pressed) - (LEFT in pressed))
    if not (dy and across and touches_wall(player.posx + across, player.posy)) and {BLOCKED}:"""
POINT = "point(spot.posx, spot.posy)"
NEAR = "distance(dot, player) < DOT_THRESHOLD"
GLIDING = """        dot.posx = lerp(dot.posx, player.posx, 0.3)
        dot.posy = lerp(dot.posy, player.posy, 0.3)
"""
TOO_FAST = "        pass\n\n\nSPEED = 10\n"  # and with no gliding

FAULTS = [
    ("there is no background", "    background(*NIGHT)\n", "", 1),
    ("the name is at the bottom", '"Collectibles", 20, 40', '"Collectibles", 20, 480', 1),
    ("the name is in no corner", '"Collectibles", 20, 40', '"Collectibles", 280, 40', 1),
    ("the player starts off centre", "set(width / 2,", "set(width / 2 - 9,", 2),
    ("the player starts finished", "finished=False", "finished=True", 2),
    ("the player is no point", "draw_point(player, PLAYER_SIZE)", "circle(375, 250, 32)", 2),
    ("the player has no weight", "(player, PLAYER_SIZE)", "(player, 1)", 2),
    ("the player is a circle", POINT, "circle(spot.posx, spot.posy, 4)", 2),
    ("the player is as dark as the night", "height / 2, *ORANGE", "height / 2, *NIGHT", 2),
    ("the dots are as dark as the night", "*choice(BRIGHTS)", "*NIGHT", 3),
    ("the dots are drawn transposed", "draw_point(dot, DOT_SIZE)", "point(dot.posy, dot.posx)", 3),
    ("there are too few dots", "COUNT = 15", "COUNT = 4", 3),
    ("there are too many dots", "COUNT = 15", "COUNT = 31", 3),
    ("the dots are not random", "random(width), random(height)", "40 * len(dots), 90", 3),
    ("the dots start invisible", "(BRIGHTS), True)", "(BRIGHTS), False)", 3),
    ("points lack their own colours", "stroke(spot.r, spot.g, spot.b)", "stroke(*ORANGE)", 3),
    ("invisible dots are drawn", "        if dot.get_is_visible():\n", "        if dot:\n", 3),
    ("no wall is vertical", "(0, CELL), (0, 0)]", "(0, 0)]", 4),
    ("no wall is horizontal", "[(CELL, 0), (0, CELL)", "[(0, CELL)", 4),
    ("the walls change in every frame", WALL, "choice(PATTERN)", 4),
    ("the walls are as dark as the night", "stroke(*DUSK)", "stroke(*NIGHT)", 4),
    ("there are too few walls", "CELL = 100", "CELL = 400", 4),
    ("one dot does not slide", "dots:\n        dot.posx -=", "dots[1:]:\n        dot.posx -=", 5),
    ("the name slides away", '"Collectibles", 20, 40', '"Collectibles", 20, 40 - view_y', 5),
    ("the points slide twice", POINT, "point(spot.posx - view_x, spot.posy - view_y)", 5),
    ("the walls end far away", WALL, f"{WALL} if abs(col) < 18 else (0, 0)", 5),
    ("the up arrow is dead", " - (UP in pressed)", "", 5),
    ("the dots slide the wrong way", "dot.posx -= dx", "dot.posx += dx", 5),
    ("a key is never let go", "pressed.discard(key_code)", "pass", 5),
    ("the walls do not slide up or down", "view_y + dy", "view_y", 5),
    ("the walls end on the right", WALL, f"{WALL} if col < 8 else (0, 0)", 5),
    ("the walls end above", WALL, f"{WALL} if row >= 0 else (0, 0)", 5),
    ("no wall stops the player", BLOCKED, "False", 6),
    ("walls do not stop a step up", BLOCKED, f"dy >= 0 and {BLOCKED}", 6),
    ("walls do not stop a step right", BLOCKED, f"dx <= 0 and {BLOCKED}", 6),
    ("the player sticks to a wall", BLOCKED, "touches_wall(player.posx, player.posy)", 6),
    ("two arrows pass a wall", BLOCKED, f"len(pressed) < 2 and {BLOCKED}", 6),
    ("two arrows pass a corner", f"    if {BLOCKED}:", ONE_TEST, 6),
    ("the walls are drawn elsewhere", "line(*wall)", "line(*(at + 40 for at in wall))", 6),
    ("only the last dot is kept in", "keep_in_window(dot)\n", "keep_in_window(dots[-1])\n", 7),
    ("dots leave on the left", "clamp(dot.posx, 0, width)", "min(dot.posx, width)", 7),
    ("dots leave at the bottom", "clamp(dot.posy, 0, height)", "clamp(dot.posy, 0, width)", 7),
    ("dots wrap round", "clamp(dot.posx, 0, width)", "dot.posx % width", 7),
    ("the threshold is too large", "DOT_THRESHOLD = 4", "DOT_THRESHOLD = 5", 8),
    ("the threshold is too small", "DOT_THRESHOLD = 4", "DOT_THRESHOLD = 1", 8),
    ("a dot at 4 pixels is collected", "< DOT_THRESHOLD", "<= DOT_THRESHOLD", 8),
    ("only posx is compared", NEAR, "abs(dot.posx - player.posx) < 4", 8),
    ("a dot is counted again and again", f"dot.get_is_visible() and {NEAR}", NEAR, 8),
    ("nothing is counted", "collected += 1", "pass", 8),
    ("the count is on the left", "width - 20, 40, RIGHT", "20, 80, LEFT", 8),
    ("the count never changes", "{collected} /", "0 /", 8),
    (
        "the count is cut off",
        'f"{collected} / {len(dots)}", width - 20, 40, RIGHT',
        'f"Collected: {collected}", width - 110, 40, LEFT',
        8,
    ),
    ("the count slides away", "width - 20, 40, RIGHT", "width - 20, 40 - view_y, RIGHT", 8),
    (
        "one dot hides them all",
        "dot.set_is_visible(False)",
        "[d.set_is_visible(False) for d in dots]",
        8,
    ),
    ("the game ends one dot early", "collected == len(dots)", "collected >= len(dots) - 1", 9),
    ("the game never ends", "collected == len(dots)", "collected > len(dots)", 9),
    ("the end message is always there", "if player.get_is_finished():", "if player:", 9),
    ("there is no end message", '"You found them all!"', '""', 9),
    ("the right third has no walls", WALL, f"{WALL} if x <= 400 else (0, 0)", 4),
    ("the walls vanish at the right", WALL, f"{WALL} if x <= 500 else (0, 0)", 5),
    ("dots are jumped over", GLIDING, TOO_FAST, 8),
    ("the walls neither slide nor stop", "view_x, view_y = view_x + dx, view_y + dy", "pass", 6),
    ("only left and right work", "move_player(0, SPEED *", "move_player(0, 0 *", 6),
]
