"""The nine steps of Quest, as the task sheet gives them."""

from classroom.homework.assignments.assignment import Assignment, Step
from classroom.homework.assignments.quest import bars, lasers, menus, pads, quests

INTRODUCTION = """\
Make a game that is seen from above. A quest giver asks for strange things, and the player fetches
them past laser traps. Each quest pays a reward.

The colours, the shapes, the speeds and the layout are yours to choose, and you may add to the
starter's classes. Places are in pixels of the window, so do not scroll or scale the world, and
put no walls in it. The marker puts the player somewhere by changing `player.posx` and
`player.posy`, and reads the words that you draw with `text()`. Capital letters do not matter in
those words.

Two things touch when their middles are near each other. Choose a distance from 15 to 50 pixels.
`distance(player, giver)` gives the distance between two `Point`s.
Keep the player's start, the giver, the pads and the item's locations at least 60 pixels from each
other and from the laser beams.

For a timer, count frames (60 in a second) or use `millis()`. A timer may keep running while
the game is paused."""

FIXED_NAMES = {
    "player": "An `Adventurer`, with `posx`, `posy`, `health`, `max_health`, `ammo`, `max_ammo`, "
    "`gold` and `quests`, which counts the finished quests.",
    "pads": "A list of `Pad`s. Each has `posx`, `posy`, a `kind` and `get_is_visible()`.",
    "giver": "A `Point`: where the quest giver stands.",
    "item": "A `Point`: where the thing to fetch is now.",
    "lasers": "A list of `Laser`s. Each has `posx` and `posy`, and a `Point` called `end`.",
}

STEPS = [
    Step(
        "The main menu",
        10,
        """\
Open a window of 900 by 600 pixels. (For another size, move the player's start and the giver to suit
it.) The game begins with a main menu.

- The menu shows the word `Play`, and tells the player to press Enter. Do not show `Play` once the
  menu is closed.
- Enter closes the menu and starts a new game. Draw the player at `player.posx`, `player.posy`.
- The player walks for as long as an arrow key is held, but not while the menu is open.""",
        "Keep a set of the keys that are down. Add `key_code` to it in `key_pressed()`, and take "
        "it out in `key_released()`. Then `draw()` can ask `if LEFT in held_keys`. For Enter, ask "
        "`if key == ENTER`.",
        "new_game walk draw_ground draw_person draw_disc write draw_panel draw_panels MAIN_MENU "
        "open_panels held_keys key_pressed key_released SPEED facing",
        [menus.main_menu, menus.walking],
        menus.pose_main_menu,
    ),
    Step(
        "The pause menu",
        10,
        """\
During a game, P opens a pause menu. It shows the words `Resume` and `Main menu`.

- Nothing moves while it is open. P closes it again, and the game goes on where it stopped.
- M, in the pause menu, goes back to the main menu. Enter then starts a new game.
- Every new game begins with 0 gold, 0 quests, 50 of 50 health and 20 of 20 ammo.""",
        'For the P key, ask `if key == "p"`, with a small letter. '
        "Split `draw()` in two: first move things, but only if no menu is open, and then draw "
        "them. Write a function `new_game()` that makes a new `Adventurer`. It needs the line "
        "`global player`.",
        "PAUSE_MENU toggle",
        [menus.pause_menu, menus.back_to_main_menu],
        menus.pose_pause_menu,
    ),
    Step(
        "The statistics",
        10,
        """\
S pauses the game and shows the player's statistics. S again hides them, and the game goes on.

- Show `Gold`, `Max Health`, `Max Ammo` and `Quests`, each followed by its number, as in `Gold: 0`.
- S works at any time: also in the main menu, in the pause menu and, later, over the help.""",
        'An f-string puts a number into words: `text(f"Gold: {player.gold}", x, y)`. Give the '
        "statistics a variable of their own, so that they can be open together with a menu.",
        "STATISTICS",
        [menus.statistics, menus.statistics_at_any_time],
        menus.pose_statistics,
    ),
    Step(
        "The help",
        10,
        """\
During a game, H shows a help menu, and H again hides it. You choose whether it pauses the game.

It lists all the keys of the finished game, and says what each does: `Arrows` (walk), `Space`
(shoot), `P` (pause menu), `S` (statistics), `H` (help), `Q` (show the quest), `L` (show the laser
beams) and `D` (laser damage).""",
        "Put the lines in a list, and draw them in a loop. One function can draw all your menus, "
        "if you give it a title and a list of lines.",
        "HELP KEYS",
        [menus.help_menu],
        menus.pose_help,
    ),
    Step(
        "The health bar and the ammo bar",
        10,
        """\
Draw an upright health bar at the left edge of the window, and an ammo bar at the right edge. Each
is nearly as tall as the window, and lies within 100 pixels of its edge.

- A bar is full when the player has as much as the capacity (`max_health` or `max_ammo`).
- The bars adjust when a capacity changes. So 50 health fills the bar while `max_health` is 50,
  and fills half of it when `max_health` has grown to 100.""",
        "The filled part is `full_height * value / capacity` pixels tall. Work that out in every "
        "frame. One function can draw both bars.",
        "draw_bar",
        [bars.health_bar, bars.ammo_bar],
        bars.pose,
    ),
    Step(
        "Pads that make health and ammo",
        10,
        """\
Put at least three `Pad`s in the list `pads`. The `kind` of a pad is `"health"` or `"ammo"`: have
at least one of each. A pad is visible (`set_is_visible(True)`) while a supply lies on it.

- An empty pad makes a supply after a random time, from 1 to 6 seconds. Choose a new time each time.
- Draw the supply. It stays there until it is taken, and the pad makes no more until then.
- Touching a supply takes it. That adds from 1 to 25 to the player's health or ammo, but never goes
  above the capacity.""",
        "Give each pad a number of frames to wait, from `random_int(60, 360)`. Count it down only "
        "while the pad is empty. If you use `millis()`, choose the next time when the "
        "supply is taken.",
        "run_pads draw_pads touches REACH PAD_AMOUNT PAD_FRAMES wait PAD_SPOTS",
        [pads.spawning, pads.taking],
        pads.pose,
    ),
    Step(
        "The quest giver",
        15,
        """\
Draw the quest giver at `giver`. A new game begins with no quest. When a player who has none
touches the giver, the giver hands one out.

- Choose the quest at random from three tables (lists): at least three items (such as `helm`), at
  least three attributes (such as `glory`), and the rewards `health`, `ammo capacity` and `gold`.
  Choose a whole number as the amount of the reward.
- Show it in the top fifth of the window, in this form: `Find the helm of glory for 5 gold.`
- The quest stays on the screen until Q hides it. Q again shows it. Q works at any time: also
  while the pause menu, the statistics or the help is open.
- Move `item` to a random entry of a table of 3 to 10 fixed locations. Draw it there.""",
        "`random_choice(ITEMS)` picks one entry of a list. Keep the quest in a global "
        "variable, which is `None` while the player has no quest.",
        "quest Quest ITEMS ATTRIBUTES REWARDS LOCATIONS talk_to_giver draw_giver draw_item "
        "draw_quest quest_shown",
        [quests.random_quests, quests.quest_display, quests.locations],
        quests.pose_quest,
    ),
    Step(
        "Fetching the item",
        15,
        """\
Touching the item picks it up. From then on `item` moves with the player, at most 60 pixels away,
and is drawn there.

- Coming back to the giver with the item hands it over, and adds 1 to `player.quests`. The giver
  gives the next quest straight away, and the new item lies at one of the locations.
- Coming back without the item changes nothing.
- The reward adds the quest's amount to one statistic: `health` to `max_health`, `ammo capacity` to
  `max_ammo`, and `gold` to `gold`.""",
        "Keep a variable that says whether the player is carrying the item. Set it back to "
        "`False` when the item is handed over, and in a new game.",
        "move_item hand_over carrying",
        [quests.carrying, quests.completing, quests.rewards],
        quests.pose_carrying,
    ),
    Step(
        "Laser traps",
        10,
        """\
Put at least two `Laser`s in the list `lasers`, and draw their emitters. An emitter is the thing at
`posx`, `posy` that sends out the beam. The beam goes straight to the right, or straight down, to
`end`. It is at least 150 pixels long.

- Crossing a beam costs health. You choose how much, from 1 to 50, and what happens at 0 health.
- The beams are invisible at first. L shows them, and hides them again.
- Their damage is on at first. D turns it off, and on again.
- Space uses 1 ammo, if there is any, and fires a shot in the direction that the player last
  walked. A shot flies at least 100 pixels, within a second.
- A shot that touches an emitter disables that laser for a random time, from 2 to 6 seconds. It
  does no harm until that time is over.""",
        "`clamp(player.posx, laser.posx, laser.end.posx)`, and the same for y, give the spot "
        "on the beam that is nearest to the player. Remember whether the player touched the beam "
        "in the frame before, so that one crossing hurts only once.",
        "run_lasers draw_lasers move_shots Shot shots SHOT_SPEED LASER_DAMAGE OFF_FRAMES off_for "
        "BEAMS SHOOT_KEY was_touched lasers_visible laser_damage",
        [lasers.beams, lasers.shooting],
        lasers.pose,
    ),
]

ASSIGNMENT = Assignment("quest", "Quest", INTRODUCTION, FIXED_NAMES, STEPS)
