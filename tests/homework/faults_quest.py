"""Each rule of Quest, broken in turn: (what, old text, new text, the step that must lose marks)."""

SUPPLY_COVERED = """pad.posy, 12, CREAM)
        draw_disc(pad.posx, pad.posy, 48, PINE)
"""
STILL_CARRYING = """    carrying = player.carrying
    player = Adventurer(450, 410)
    player.carrying = carrying
"""
HURT_IN_A_PAUSE = """    if open_panels and any(player.posx == laser.posx for laser in lasers):
        player.health -= 1
    draw_ground()
"""
STAYS_OFF = """    for laser in lasers:
        laser.off_for *= 100
    lasers = lasers or [Laser("""

FAULTS = [
    ("there is no main menu", "open_panels = {MAIN_MENU}", "open_panels = set()", 1),
    ("the game runs under the menus", "    if not open_panels:\n", "    if True:\n", 1),
    ("up and down are swapped", "player.posy + dy * SPEED", "player.posy - dy * SPEED", 1),
    ("the player is not drawn", "draw_person(player.posx, player.posy,", "draw_person(0, 0,", 1),
    ("P does not resume", "toggle(PAUSE_MENU)", "open_panels.add(PAUSE_MENU)", 2),
    ("the pause menu does not pause", "if not open_panels:", "if open_panels <= {PAUSE_MENU}:", 2),
    ("M does nothing", 'letter == "M"', 'letter == "N"', 2),
    ("a new game keeps the old player", "    player = Adventurer(450, 410)\n", "", 2),
    ("the player starts with gold", "self.quests = 0", "self.quests = 1", 2),
    ("S does not pause", "if not open_panels:", "if open_panels <= {STATISTICS}:", 3),
    ("S does not resume", "toggle(STATISTICS)", "open_panels.add(STATISTICS)", 3),
    ("S is dead in the pause menu", '"S":', '"S" and PAUSE_MENU not in open_panels:', 3),
    ("Max Health shows the health", "Health: {player.max_health}", "Health: {player.health}", 3),
    ("H does not hide the help", "toggle(HELP)", "open_panels.add(HELP)", 4),
    ("the help leaves out a key", ', "D: Laser damage"', "", 4),
    ("the bars are short", "block = (height - 72)", "block = (height / 2)", 5),
    ("the health bar does not readjust", "player.max_health, RED", "50, RED", 5),
    ("a bar outgrows the window", "72) / capacity", "72) / min(capacity, 50)", 5),
    ("the ammo bar is not at the edge", "draw_bar(width - 52", "draw_bar(width - 252", 5),
    ("pads wait a fixed time", "pad.wait = random_int(*PAD_FRAMES)", "pad.wait = 200", 6),
    ("pads spawn only once", "pad.wait = random_int(*PAD_FRAMES)", "pad.wait = 0", 6),
    ("pads spawn at once", "pad.wait = random_int(*PAD_FRAMES)", "pad.wait = random_int(5, 30)", 6),
    (
        "supplies pile up on a pad",
        "        elif touches(player, pad):\n",
        "        elif not touches(player, pad):\n"
        "            pad.wait += 1\n"
        "        else:\n"
        "            player.ammo += PAD_AMOUNT * (pad.wait // 120)\n",
        6,
    ),
    ("supplies are not drawn", "        if pad.get_is_visible():", "        if False:", 6),
    ("health passes its capacity", "PAD_AMOUNT, player.max_health)", "PAD_AMOUNT, 999)", 6),
    ("the attribute is not random", "random_choice(ATTRIBUTES)", "ATTRIBUTES[0]", 7),
    ("gold is never the reward", "random_choice(REWARDS)", "random_choice(REWARDS[:2])", 7),
    ("a quest needs no giver", "quest is None and touches(player, giver)", "quest is None", 7),
    ("the quest is at the bottom", "width / 2, 27, 22", "width / 2, 570, 22", 7),
    ("Q is dead while paused", '"Q":', '"Q" and not open_panels:', 7),
    ("Q only hides", "quest_shown = not quest_shown", "quest_shown = False", 7),
    ("the item has one place", "random_choice(LOCATIONS)", "LOCATIONS[0]", 7),
    ("the item lies anywhere", "random_choice(LOCATIONS)", "random(100, 200), 130", 7),
    ("the item is not drawn", "    draw_item()\n", "", 7),
    ("the item stays behind", "item.posx, item.posy = player.posx, player.posy - 32", "pass", 8),
    ("the item is not handed over", "    player.carrying = False\n", "", 8),
    ("the giver needs no item", "quest and player.carrying and", "quest and", 8),
    ("quests are not counted", "player.quests += 1", "pass", 8),
    ("no next quest comes", "hand_over(quest)\n        quest = None", "hand_over(quest)", 8),
    ("health raises the wrong number", "player.max_health +=", "player.health +=", 8),
    ("gold pays the wrong amount", "player.gold += done.amount", "player.gold += 1", 8),
    ("the beams begin visible", "lasers_visible = False", "lasers_visible = True", 9),
    ("L does nothing", "lasers_visible = not lasers_visible", "pass", 9),
    ("D does nothing", "touched and laser_damage and", "touched and", 9),
    ("hidden beams are harmless", "touched and laser_", "touched and lasers_visible and laser_", 9),
    ("shots disable nothing", "= random_int(*OFF_FRAMES)", "= 0", 9),
    ("a laser is off for a fixed time", "= random_int(*OFF_FRAMES)", "= 200", 9),
    ("a laser is off for ever", "max(laser.off_for - 1, 0)", "laser.off_for", 9),
    ("every shot hits", "in lasers if touches(shot, laser)]", "in lasers]", 9),
    ("shots are free", "        player.ammo -= 1\n", "", 9),
    ("shots need no ammo", " and player.ammo > 0", "", 9),
    ("Enter does nothing", "key == ENTER and", "False and", 1),
    ("the menu does not name Enter", '"Enter: Play"', '"Play"', 1),
    ("two arrows stop the player", "if dx or dy:", "if bool(dx) != bool(dy):", 1),
    ("letting go of one arrow stops both", "held_keys.discard(key_code)", "held_keys.clear()", 1),
    ("supplies are under the pad", "pad.posy, 12, CREAM)\n", SUPPLY_COVERED, 6),
    ("the giver is not drawn", "    draw_giver(giver.posx, giver.posy)\n", "", 7),
    ("a quest survives a new game", "    quest = None\n    pads", "    pads", 7),
    ("the item survives a new game", "    player = Adventurer(450, 410)\n", STILL_CARRYING, 8),
    ("emitters are not drawn", "draw_disc(laser.posx, laser.posy,", "(laser.posx, laser.posy,", 9),
    ("shots are not drawn", "draw_disc(shot.posx, shot.posy, 10, CREAM)", "pass", 9),
    ("shots fly in a pause", "        move_shots()", "    move_shots()", 9),
    ("beams hurt in a pause", "    draw_ground()\n", HURT_IN_A_PAUSE, 9),
    ("a shot disables every laser", "hit[0].off_for =", "for each in lasers: each.off_for =", 9),
    ("a shot disables the first laser", "hit[0].off_for =", "lasers[0].off_for =", 9),
    ("a shot laser is dead in a new game", "    lasers = [Laser(", STAYS_OFF, 9),
    ("the bars' colours are swapped", "if number <= value", "if number > value", 5),
    ("old shots survive a new game", "    shots.clear()\n", "", 9),
]
