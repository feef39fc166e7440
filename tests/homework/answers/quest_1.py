"""Assignment: Quest

A model-written answer, from the task sheet alone, in a beginner's plain style.
"""

from lib.motion import distance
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
        self.wait = 0


player = Adventurer(450, 410)
giver = Point(450, 300)
item = Point()
pads = [Pad(200, 500, "health"), Pad(700, 500, "ammo"), Pad(450, 520, "health")]
lasers = [Laser(280, 150, Point(280, 400)), Laser(550, 220, Point(750, 220))]
things = ["sword", "hat", "spoon"]
kinds = ["doom", "luck", "fire"]
rewards = ["health", "ammo capacity", "gold"]
places = [[150, 200], [650, 140], [760, 380]]
screen = "menu"
stats = False
helping = False
go_left = go_right = go_up = go_down = False
facing = "up"
quest = ""
reward = ""
amount = 0
show_quest = True
carrying = False
show_beams = False
damage = True
bullets = []


def setup():
    size(900, 600)


def new_quest():
    global quest, reward, amount, carrying
    reward = random_choice(rewards)
    amount = random_int(1, 10)
    quest = "Find the " + random_choice(things) + " of " + random_choice(kinds)
    quest = quest + " for " + str(amount) + " " + reward + "."
    place = random_choice(places)
    item.posx = place[0]
    item.posy = place[1]
    carrying = False


def update():
    global facing, carrying
    if go_left:
        player.posx -= 2
        facing = "left"
    elif go_right:
        player.posx += 2
        facing = "right"
    elif go_up:
        player.posy -= 2
        facing = "up"
    elif go_down:
        player.posy += 2
        facing = "down"
    for p in pads:
        if not p.get_is_visible():
            p.wait -= 1
            if p.wait <= 0:
                p.set_is_visible(True)
        elif distance(player, p) < 15:
            p.set_is_visible(False)
            p.wait = random_int(60, 360)
            if p.kind == "health":
                player.health = min(player.health + 1, player.max_health)
            else:
                player.ammo = min(player.ammo + 1, player.max_ammo)
    if quest != "" and distance(player, item) < 15:
        carrying = True
    if carrying:
        item.posx = player.posx
        item.posy = player.posy
    if distance(player, giver) < 15:
        if quest == "":
            new_quest()
        elif carrying:
            player.quests += 1
            if reward == "health":
                player.max_health += amount
            if reward == "ammo capacity":
                player.max_ammo += amount
            if reward == "gold":
                player.gold += amount
            new_quest()
    for z in lasers:
        if z.off > 0:
            z.off -= 1
        elif damage and z.posx - 5 < player.posx < z.end.posx + 5:  # noqa: SIM102
            if z.posy - 5 < player.posy < z.end.posy + 5 and player.health > 0:
                player.health -= 1
    for b in bullets:
        if b[1] == "left":
            b[0].posx -= 3
        if b[1] == "right":
            b[0].posx += 3
        if b[1] == "up":
            b[0].posy -= 3
        if b[1] == "down":
            b[0].posy += 3
        for z in lasers:
            if distance(b[0], z) < 15:
                z.off = random_int(120, 360)


def draw():
    background(255)
    fill(0)
    text_size(20)
    if stats:
        text("Gold: " + str(player.gold), 350, 250)
        text("Max Health: " + str(player.max_health), 350, 280)
        text("Max Ammo: " + str(player.max_ammo), 350, 310)
        text("Quests: " + str(player.quests), 350, 340)
    elif screen == "menu":
        text("Press Enter to play", 350, 300)
    elif screen == "pause":
        text("P = Resume", 350, 280)
        text("M = Main menu", 350, 320)
    elif helping:
        text("Arrows walk\nSpace shoot\nP pause menu\nS statistics\nH help", 350, 200)
        text("Q show the quest\nL show the laser beams\nD laser damage", 350, 380)
    else:
        update()
        for p in pads:
            fill(200)
            rect(p.posx - 15, p.posy - 15, 30, 30)
            if p.get_is_visible():
                if p.kind == "health":
                    fill(255, 0, 0)
                else:
                    fill(0, 0, 255)
                ellipse(p.posx, p.posy, 10, 10)
        fill(0)
        for z in lasers:
            rect(z.posx - 5, z.posy - 5, 10, 10)
            if show_beams and z.off == 0:
                line(z.posx, z.posy, z.end.posx, z.end.posy)
        for b in bullets:
            ellipse(b[0].posx, b[0].posy, 4, 4)
        fill(255, 0, 255)
        ellipse(giver.posx, giver.posy, 20, 20)
        fill(0, 255, 0)
        ellipse(player.posx, player.posy, 20, 20)
        if quest != "":
            fill(255, 255, 0)
            rect(item.posx, item.posy, 10, 10)
        fill(255, 0, 0)
        rect(10, 50, 20, 500 * player.health / player.max_health)
        fill(0, 0, 255)
        rect(870, 50, 20, 500 * player.ammo / player.max_ammo)
    if screen != "menu" and show_quest:
        fill(0)
        text(quest, 200, 30)


def key_pressed():
    global screen, stats, helping, player, quest, show_quest, carrying, show_beams, damage
    global go_left, go_right, go_up, go_down
    if key_code == LEFT:
        go_left = True
    if key_code == RIGHT:
        go_right = True
    if key_code == UP:
        go_up = True
    if key_code == DOWN:
        go_down = True
    if key == ENTER and screen == "menu":
        screen = "game"
        player = Adventurer(450, 410)
        quest = ""
        carrying = False
        bullets.clear()
        for p in pads:
            p.set_is_visible(False)
            p.wait = random_int(60, 360)
    if key == "p":
        if screen == "game":
            screen = "pause"
        elif screen == "pause":
            screen = "game"
    if key == "m" and screen == "pause":
        screen = "menu"
    if key == "s":
        stats = not stats
    if key == "h" and screen == "game":
        helping = not helping
    if key == "q":
        show_quest = not show_quest
    if key == "l":
        show_beams = not show_beams
    if key == "d":
        damage = not damage
    if key == " " and screen == "game" and player.ammo > 0:
        player.ammo -= 1
        bullets.append([Point(player.posx, player.posy), facing])


def key_released():
    global go_left, go_right, go_up, go_down
    if key_code == LEFT:
        go_left = False
    if key_code == RIGHT:
        go_right = False
    if key_code == UP:
        go_up = False
    if key_code == DOWN:
        go_down = False
