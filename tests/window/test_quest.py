from lib.palette import BLUE, GOLD, INK, RED
from sketches.quest.descent.saves import read_save
from tests.window.desktop import report, wait_until
from tests.window.test_games import pixels_of

BANNER, CARD, HELP = (230, 6, 520, 34), (480, 70, 700, 230), (60, 200, 200, 400)
AFTER_EVERY_LETTER = ["paused", "help_shown", "lasers_visible"]


def wait_for(window, what, colour, box, least):
    wait_until(lambda: pixels_of(window.picture(), colour, box) > least, what)


def wait_for_ammo(window, ammo):
    """Until the blue bar, which is 330 pixels tall when it holds 20, has sunk that far."""
    top = round(452 - 330 * ammo / 20)
    above = 724, top - 12, 732, top - 4
    wait_until(lambda: pixels_of(window.picture(), BLUE, above) == 0, "the shots")


def switched_on(state):
    return [name for name, value in state.items() if value is True]


def test_q_s_l_d_and_h_each_do_their_job_even_with_caps_lock_on(desktop):
    window = desktop.launch("quest", "seed=1", "play", "report")
    window.tap("Caps_Lock")
    try:
        window.flick("s")
        wait_for(window, "the statistics", INK, CARD, 25_000)
        window.down("Down")
        window.flick(*["period"] * 48)  # so many steps bring a trap into view
        window.up("Down")
        window.flick("s")
        window.catch_up()
        wait_for(window, "the quest", GOLD, BANNER, 300)
        red_before = pixels_of(window.picture(), RED)
        window.flick("l")
        wait_for(window, "the beam", RED, None, red_before + 300)
        window.flick("d", "q", "s", "h")
        wait_for(window, "the help", INK, HELP, 20_000)
    finally:
        window.tap("Caps_Lock")
    assert switched_on(report(window.close())) == AFTER_EVERY_LETTER


def test_no_shot_is_lost_while_an_arrow_is_held_and_small_letters_work(desktop):
    window = desktop.launch("quest", "seed=1", "play", "report")
    window.down("Up")
    window.flick("d", *["space"] * 12)
    window.up("Up")
    window.move(500, 300)
    desktop.xdotool("mousedown", 1, "mouseup", 1)  # too short to be a walk
    wait_for_ammo(window, 7)
    window.flick("l", "s", "q", "h")
    wait_for(window, "the help", INK, HELP, 20_000)
    state = report(window.close())
    assert (state["ammo"], switched_on(state)) == (7, AFTER_EVERY_LETTER)


def test_the_autopilot_goes_down_beats_a_boss_and_is_paid(desktop, tmp_path):
    options = "seed=1", "descent", "autopilot", "quests=1", "speed=100", "frames=20000", "report"
    state = report(desktop.run("quest", *options, "save=mine.json", cwd=tmp_path))
    assert (state["won"], state["bosses"], state["depth"], state["quests"]) == (True, 1, 0, 1)
    assert state["deepest"] >= 1


def test_closing_the_window_saves_the_descent(desktop, tmp_path):
    window = desktop.launch("quest", "descent", "play", "save=mine.json", cwd=tmp_path)
    window.flick("space", "space")
    wait_for_ammo(window, 18)
    window.close()
    assert read_save(tmp_path / "mine.json")["hero"]["ammo"] == 18
