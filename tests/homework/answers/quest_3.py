"""Assignment: Quest

A model-written answer, from the task sheet alone. It has moving scenery, a player who glides,
bars made of cells, dashed beams, and menus in two columns.
"""

from lib.motion import clamp, distance
from lib.points import CollectiblePoint, Point


class Adventurer(Point):
    def __init__(self, posx, posy):
        super().__init__(posx, posy)
        self.health = self.max_health = 50
        self.ammo = self.max_ammo = 20
        self.gold = self.quests = 0


class Laser(Point):
    def __init__(self, posx, posy, end):
        super().__init__(posx, posy)
        self.end = end
        self.off = 0


class Pad(CollectiblePoint):
    def __init__(self, posx, posy, kind):
        super().__init__(posx, posy, is_visible=False)
        self.kind = kind
        self.ready_at = None

    def tick(self):
        if self.ready_at is None:
            self.ready_at = ticks + int(random(2, 3) * 60)
        if ticks == self.ready_at:
            self.set_is_visible(True)
        if self.get_is_visible() and distance(self, player) < 30:
            self.set_is_visible(False)
            self.ready_at = None
            if self.kind == "health":
                player.health = min(player.max_health, player.health + 25)
            else:
                player.ammo = min(player.max_ammo, player.ammo + 5)


class Shot(Point):
    def __init__(self):
        super().__init__(player.posx, player.posy)
        self.way = heading
        self.age = 0


KEYS = {
    "Arrows": "walk",
    "Space": "shoot",
    "P": "pause",
    "S": "statistics",
    "H": "help",
    "Q": "quest on or off",
    "L": "beams on or off",
    "D": "damage on or off",
}
player = Adventurer(150, 420)
giver = Point(150, 250)
item = Point(-100, -100)
pads = [Pad(400, 150, "ammo"), Pad(400, 300, "health"), Pad(400, 430, "ammo")]
lasers = [Laser(280, 110, Point(280, 470)), Laser(520, 290, Point(720, 290))]
flags = {"s": False, "h": False, "p": False, "q": True, "l": False, "d": True}
arrows = []
shots = []
mode = "title"
errand = None
holding = False
heading = 0
vx = vy = ticks = safe_until = 0


def settings():
    size(800, 500)


def setup():
    color_mode(HSB, 360, 100, 100)
    text_font(create_font("Serif", 18))


def start():
    global mode, errand, holding, vx, vy
    player.__init__(150, 420)
    shots.clear()
    mode, errand, holding, vx, vy = "game", None, False, 0, 0
    flags.update(h=False, p=False, q=True, l=False, d=True)


def run_errands():
    global errand, holding
    if errand and distance(player, item) < 30:
        holding = True
    if holding:
        item.posx, item.posy = player.posx, player.posy - 25 + 4 * sin(ticks / 9)
    if distance(player, giver) >= 30 or (errand and not holding):
        return
    if holding:
        player.quests += 1
        player.max_health += errand[2] * (errand[3] == "health")
        player.max_ammo += errand[2] * (errand[3] == "ammo capacity")
        player.gold += errand[2] * (errand[3] == "gold")
    holding = False
    errand = (
        random_choice(["gold ring", "cup", "book"]),
        random_choice(["health", "stars", "ice"]),
        5,
        random_choice(["health", "ammo capacity", "gold"]),
    )
    item.posx, item.posy = random_choice([(600, 150), (680, 400), (560, 420), (680, 200)])


def tick():
    global ticks, vx, vy, heading, safe_until, mode
    ticks += 1
    if arrows:
        heading = [RIGHT, DOWN, LEFT, UP].index(arrows[-1]) * HALF_PI
    vx = lerp(vx, 4 * cos(heading) * bool(arrows), 0.4)
    vy = lerp(vy, 4 * sin(heading) * bool(arrows), 0.4)
    player.posx = (player.posx + vx) % width
    player.posy = (player.posy + vy) % height
    for pad in pads:
        pad.tick()
    run_errands()
    for shot in shots:
        shot.age += 1
        shot.posx += 5 * cos(shot.way)
        shot.posy += 5 * sin(shot.way)
    shots[:] = [shot for shot in shots if shot.age <= 21]
    for laser in lasers:
        if ticks >= laser.off and any(distance(shot, laser) < 30 for shot in shots):
            laser.off = ticks + random_int(180, 240)
        x = clamp(player.posx, laser.posx, laser.end.posx)
        y = clamp(player.posy, laser.posy, laser.end.posy)
        live = flags["d"] and ticks >= max(laser.off, safe_until)
        if live and dist(x, y, player.posx, player.posy) < 30:
            player.health -= 10
            safe_until = ticks + 30
    if player.health <= 0:
        mode = "title"


def star(at, radius, tint_hue):
    fill(tint_hue, 90, 80)
    begin_shape()
    for n in range(10):
        reach = radius / (1 + n % 2)
        vertex(at.posx + reach * cos(n * PI / 5), at.posy + reach * sin(n * PI / 5))
    end_shape(CLOSE)


def cells(x, share, label):
    for n in range(25):
        fill(x / 4, 90 if n < 25 * share else 5, 90)
        rect(x, height - 40 - 18 * n, 24, 15)
    fill(0)
    text(label, x - 4, height - 6)


def table(rows, top):
    fill(50, 10, 100)
    rect(230, top - 24, 340, 24 * len(rows) + 12)
    fill(0)
    for n, (name, value) in enumerate(rows.items()):
        text(name, 250, top + 24 * n)
        text(value, 400, top + 24 * n)


def world():
    for pad in pads:
        fill(0, 0, 70)
        circle(pad.posx, pad.posy, 40)
        if pad.get_is_visible():
            fill(0)
            text("+" if pad.kind == "health" else "A", pad.posx - 5, pad.posy + 6)
    for laser in lasers:
        star(laser, 12, 0)
        if flags["l"] and ticks >= laser.off:
            for n in range(20):
                x = lerp(laser.posx, laser.end.posx, n / 20)
                square(x - 3, lerp(laser.posy, laser.end.posy, n / 20) - 3, 6)
    star(giver, 24, 280)
    with push():
        translate(player.posx, player.posy)
        rotate(heading)
        fill(220, 90, 70)
        triangle(16, 0, -12, -12, -12, 12)
    if errand:
        star(item, 12, 40)
    for shot in shots:
        star(shot, 5, 20)
    cells(10, player.health / player.max_health, str(player.health))
    cells(width - 34, player.ammo / player.max_ammo, str(player.ammo))
    text("H: help", 60, height - 10)
    if errand and flags["q"]:
        text(f"Find the {errand[0]} of {errand[1]} for {errand[2]} {errand[3]}.", 60, 30)


def draw():
    background(110, 20, 95)
    no_stroke()
    fill(0, 0, 100)
    for n in range(5):
        ellipse((frame_count / 2 + 170 * n) % width, 70 + 90 * n, 70, 24)
    if mode == "title":
        table({"Play": "Enter", "Statistics": "S"}, 120)
    else:
        if not (flags["p"] or flags["s"] or flags["h"]):
            tick()
        world()
        if flags["h"]:
            table(KEYS, 130)
        if flags["p"]:
            table({"Resume": "P", "Main menu": "M"}, 130)
    if flags["s"]:
        numbers = {"Gold:": player.gold, "Max Health:": player.max_health}
        table(numbers | {"Max Ammo:": player.max_ammo, "Quests:": player.quests}, 370)


def key_pressed():
    global mode
    if key == CODED:
        if key_code in (LEFT, RIGHT, UP, DOWN) and key_code not in arrows:
            arrows.append(key_code)
    elif key in (ENTER, RETURN) and mode == "title":
        start()
    elif key.lower() == "m" and flags["p"]:
        mode = "title"


def key_typed():
    if key.lower() in flags:
        flags[key.lower()] = not flags[key.lower()]
    elif key == " " and mode == "game" and player.ammo > 0 and not (flags["p"] or flags["s"]):
        player.ammo -= 1
        shots.append(Shot())


def key_released():
    if key_code in arrows:
        arrows.remove(key_code)
