"""My quest: fetch odd things for the quest giver, past lasers that you cannot see."""

from lib.motion import clamp, distance
from lib.palette import BLUE, CREAM, GOLD, INK, LEAF, NIGHT, PINE, RED, SAND, SLATE, VIOLET, Colour
from lib.points import CollectiblePoint, Point

SPEED = 3  # pixels a frame
SHOT_SPEED = 10
REACH = 30  # pixels; two things that are nearer than this touch
LASER_DAMAGE = 10
PAD_AMOUNT = 10  # of health or ammo
PAD_FRAMES = 120, 360  # the shortest and longest time that a pad stays empty; 60 make a second
OFF_FRAMES = 180, 360  # the shortest and longest time that a shot disables a laser

ITEMS = ["helm", "shield", "bulldog", "teapot", "crown", "rubber duck"]
ATTRIBUTES = ["glory", "mild peril", "soggy socks", "lost homework", "endless hiccups"]
REWARDS = ["health", "ammo capacity", "gold"]
LOCATIONS = [(130, 130), (770, 130), (130, 520), (770, 520), (450, 110), (450, 550)]
PAD_SPOTS = [(130, 330, "health"), (310, 330, "ammo"), (590, 330, "health"), (770, 330, "ammo")]
BEAMS = [(230, 70, 230, 590), (670, 70, 670, 590), (270, 180, 630, 180), (270, 480, 630, 480)]

MAIN_MENU = "Quest"
PAUSE_MENU = "Paused"
STATISTICS = "Statistics"
HELP = "Help"
SHOOT_KEY = " "
KEYS = ["Arrows: Walk", "Space: Shoot", "P: Pause menu", "S: Statistics", "H: Help"]
KEYS += ["Q: Show the quest", "L: Show the beams", "D: Laser damage"]


class Adventurer(Point):
    def __init__(self, posx: float, posy: float):
        super().__init__(posx, posy)
        self.health = self.max_health = 50
        self.ammo = self.max_ammo = 20
        self.gold = self.quests = 0
        self.facing = 0, 1  # the direction of the latest step, in x and y
        self.carrying = False


class Quest:
    def __init__(self) -> None:
        self.prize = f"{random_choice(ITEMS)} of {random_choice(ATTRIBUTES)}"
        self.reward = random_choice(REWARDS)
        self.amount = random_int(5, 15)


class Pad(CollectiblePoint):
    """A spot that makes "health" or "ammo". It is visible while a supply lies on it."""

    def __init__(self, posx: float, posy: float, kind: str):
        super().__init__(posx, posy, is_visible=False)
        self.kind = kind
        self.wait = random_int(*PAD_FRAMES)


class Laser(Point):
    """An emitter. Its beam goes straight to the right, or straight down, to the Point `end`."""

    def __init__(self, posx: float, posy: float, end: Point):
        super().__init__(posx, posy)
        self.end = end
        self.was_touched = False
        self.off_for = 0  # frames until it is on again


class Shot(Point):
    def __init__(self) -> None:
        super().__init__(player.posx, player.posy)
        self.dx, self.dy = player.facing


player = Adventurer(450, 410)
giver = Point(450, 300)
quest: Quest | None = None
item = Point()  # the thing to fetch, while there is a quest
pads: list[Pad] = []
lasers: list[Laser] = []
shots: list[Shot] = []
held_keys: set[int] = set()
open_panels = {MAIN_MENU}  # the game stands still while any panel is open
quest_shown = True
lasers_visible = False
laser_damage = True


def setup():
    size(900, 600)
    window_title("Quest")
    no_stroke()


def new_game() -> None:
    global player, quest, pads, lasers
    player = Adventurer(450, 410)
    quest = None
    pads = [Pad(x, y, kind) for x, y, kind in PAD_SPOTS]
    lasers = [Laser(x, y, Point(end_x, end_y)) for x, y, end_x, end_y in BEAMS]
    shots.clear()


def draw():
    if not open_panels:
        walk()
        run_pads()
        move_item()
        talk_to_giver()
        run_lasers()
        move_shots()
    draw_ground()
    draw_pads()
    draw_lasers()
    for shot in shots:
        draw_disc(shot.posx, shot.posy, 10, CREAM)
    draw_giver(giver.posx, giver.posy)
    draw_person(player.posx, player.posy, BLUE, *player.facing)
    draw_item()
    draw_bar(8, "Health", player.health, player.max_health, RED)
    draw_bar(width - 52, "Ammo", player.ammo, player.max_ammo, BLUE)
    draw_quest()
    draw_panels()


def key_pressed():
    global quest_shown, lasers_visible, laser_damage
    if key_code in held_keys:  # a key that is held down repeats
        return
    held_keys.add(key_code)
    letter = str(key).upper()
    if key == ENTER and MAIN_MENU in open_panels:
        new_game()
        open_panels.clear()
    if letter == "P" and MAIN_MENU not in open_panels:
        toggle(PAUSE_MENU)
    if letter == "M" and PAUSE_MENU in open_panels:
        open_panels.remove(PAUSE_MENU)
        open_panels.add(MAIN_MENU)
    if letter == "S":
        toggle(STATISTICS)
    if letter == "H":
        toggle(HELP)
    if letter == "Q":
        quest_shown = not quest_shown
    if letter == "L":
        lasers_visible = not lasers_visible
    if letter == "D":
        laser_damage = not laser_damage
    if key == SHOOT_KEY and player.ammo > 0 and not open_panels:
        shots.append(Shot())
        player.ammo -= 1


def key_released():
    held_keys.discard(key_code)


def toggle(panel: str) -> None:
    if panel in open_panels:
        open_panels.remove(panel)
    else:
        open_panels.add(panel)


def touches(one: Point, other: Point) -> bool:
    return distance(one, other) < REACH


def walk() -> None:
    dx = int(RIGHT in held_keys) - int(LEFT in held_keys)  # int(True) is 1, and int(False) is 0
    dy = int(DOWN in held_keys) - int(UP in held_keys)
    if dx or dy:
        player.facing = dx, dy
        player.posx = clamp(player.posx + dx * SPEED, 70, width - 70)
        player.posy = clamp(player.posy + dy * SPEED, 70, height - 20)


def run_pads() -> None:
    for pad in pads:
        if not pad.get_is_visible():
            pad.wait -= 1
            pad.set_is_visible(pad.wait == 0)
        elif touches(player, pad):
            if pad.kind == "health":
                player.health = min(player.health + PAD_AMOUNT, player.max_health)
            else:
                player.ammo = min(player.ammo + PAD_AMOUNT, player.max_ammo)
            pad.set_is_visible(False)
            pad.wait = random_int(*PAD_FRAMES)


def move_item() -> None:
    if quest and touches(player, item):
        player.carrying = True
    if player.carrying:
        item.posx, item.posy = player.posx, player.posy - 32


def talk_to_giver() -> None:
    global quest
    if quest and player.carrying and touches(player, giver):
        hand_over(quest)
        quest = None
    if quest is None and touches(player, giver):
        quest = Quest()
        item.posx, item.posy = random_choice(LOCATIONS)


def hand_over(done: Quest) -> None:
    player.carrying = False
    player.quests += 1
    if done.reward == "health":
        player.max_health += done.amount
    elif done.reward == "ammo capacity":
        player.max_ammo += done.amount
    else:
        player.gold += done.amount


def run_lasers() -> None:
    for laser in lasers:
        laser.off_for = max(laser.off_for - 1, 0)
        x = clamp(player.posx, laser.posx, laser.end.posx)  # the nearest spot on the beam
        y = clamp(player.posy, laser.posy, laser.end.posy)
        touched = laser.off_for == 0 and distance(player, Point(x, y)) < REACH / 2
        if touched and laser_damage and not laser.was_touched:  # one crossing hurts once
            player.health = max(player.health - LASER_DAMAGE, 0)
        laser.was_touched = touched
    if player.health == 0:
        open_panels.add(MAIN_MENU)


def move_shots() -> None:
    for shot in shots.copy():  # a copy, because the loop removes shots
        shot.posx += shot.dx * SHOT_SPEED
        shot.posy += shot.dy * SHOT_SPEED
        hit = [laser for laser in lasers if touches(shot, laser)]
        if hit:
            hit[0].off_for = random_int(*OFF_FRAMES)
        if hit or not (0 < shot.posx < width and 0 < shot.posy < height):
            shots.remove(shot)


def draw_disc(x: float, y: float, diameter: float, colour: Colour) -> None:
    fill(*colour)
    circle(x, y, diameter)


def write(words: str, x: float, y: float, points: int, colour: Colour, align: int = CENTER) -> None:
    fill(*colour)
    text_size(points)
    text_align(align, CENTER)
    text(words, x, y)


def draw_ground() -> None:
    background(*LEAF)
    draw_disc(width / 2, height / 2 + 20, 190, SAND)
    for number in range(60):  # flowers in the same colour, scattered by steps that wrap round
        circle(number * 347 % width, number * number * 53 % height, 6)
    for y in range(0, height + 60, 60):  # a hedge on each side
        draw_disc(25, y, 100, PINE)
        draw_disc(width - 25, y, 100, PINE)


def draw_person(x: float, y: float, colour: Colour, dx: int, dy: int) -> None:
    """A round body, with eyes that look along (dx, dy)."""
    draw_disc(x, y + 2, 38, INK)
    draw_disc(x, y, 34, colour)
    for side in -6, 6:
        draw_disc(x + side + dx * 5, y + dy * 5, 11, CREAM)
        draw_disc(x + side + dx * 7, y + dy * 7, 6, INK)


def draw_giver(x: float, y: float) -> None:
    draw_person(x, y, VIOLET, 0, 1)
    fill(*NIGHT)
    triangle(x - 24, y - 6, x + 24, y - 6, x + 6, y - 48)  # a wizard's hat


def draw_pads() -> None:
    for pad in pads:
        draw_disc(pad.posx, pad.posy, 48, PINE)
        if pad.get_is_visible():
            draw_disc(pad.posx, pad.posy, 38, RED if pad.kind == "health" else BLUE)
            write(pad.kind, pad.posx, pad.posy, 12, CREAM)


def draw_lasers() -> None:
    for laser in lasers:
        if laser.off_for == 0 and lasers_visible:
            fill(*RED)
            across, down = laser.end.posx - laser.posx, laser.end.posy - laser.posy
            rect(laser.posx - 3, laser.posy - 3, across + 6, down + 6)
        draw_disc(laser.end.posx, laser.end.posy, 14, INK)
        draw_disc(laser.posx, laser.posy, 32, INK)
        draw_disc(laser.posx, laser.posy, 18, RED if laser.off_for == 0 else SLATE)
    if not laser_damage:
        write("Laser damage is off", width / 2, 64, 18, INK)


def draw_item() -> None:
    if quest:
        x, y = item.posx, item.posy + 3 * sin(frame_count / 10)  # it bobs up and down
        fill(*GOLD)
        quad(x, y - 18, x + 14, y, x, y + 18, x - 14, y)


def draw_bar(x: float, title: str, value: int, capacity: int, colour: Colour) -> None:
    """One block for each point of capacity, so the blocks shrink when the capacity grows."""
    fill(*INK)
    rect(x, 8, 44, height - 16, 8)
    write(title, x + 22, 22, 13, CREAM)
    write(f"{value}/{capacity}", x + 22, height - 22, 13, CREAM)
    block = (height - 72) / capacity
    for number in range(1, capacity + 1):
        fill(*(colour if number <= value else NIGHT))
        rect(x + 7, height - 36 - number * block, 30, block * 0.85)


def draw_quest() -> None:
    if quest_shown:
        words = "Go and see the wizard. Press H for help."
        if quest:
            words = f"Find the {quest.prize} for {quest.amount} {quest.reward}."
        fill(*INK)
        rect(64, 8, width - 128, 38, 8)
        write(words, width / 2, 27, 22, GOLD)


def draw_panels() -> None:
    if MAIN_MENU in open_panels:
        draw_panel(325, MAIN_MENU if player.health else "Game over", ["Enter: Play", "Esc: Quit"])
    if PAUSE_MENU in open_panels:
        draw_panel(325, PAUSE_MENU, ["P: Resume", "M: Main menu"])
    if STATISTICS in open_panels:
        rows = [f"Gold: {player.gold}", f"Max Health: {player.max_health}"]
        rows += [f"Max Ammo: {player.max_ammo}", f"Quests: {player.quests}"]
        draw_panel(64, STATISTICS, rows)
    if HELP in open_panels:
        draw_panel(586, HELP, KEYS)


def draw_panel(x: float, title: str, rows: list[str]) -> None:
    fill(*INK)
    rect(x, 160, 250, 90 + 34 * len(rows), 16)
    write(title, x + 125, 196, 36, GOLD)
    for number, row in enumerate(rows):
        left, _, right = row.partition(": ")
        write(left, x + 20, 250 + 34 * number, 20, GOLD, LEFT)
        write(right, x + 230, 250 + 34 * number, 20, CREAM, RIGHT)
