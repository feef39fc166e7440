from lib.palette import GOLD, INK, RED
from sketches.quest.descent.saves import read_save
from tests.window.desktop import report, wait_until
from tests.window.test_games import pixels_of, share_changed

BANNER, CARD, STATUS = (230, 6, 520, 34), (480, 70, 700, 230), (50, 410, 200, 495)
AFTER_EVERY_LETTER = ["paused", "help_shown", "lasers_visible"]


def after_tapping(window, key, box):
    """Tap the key, and wait until that part of the picture has changed."""
    before = window.picture().crop(box)
    window.tap(key)
    wait_until(lambda: share_changed(before, window.picture().crop(box)) > 0.02, f"{key} to act")
    return window.picture()


def switched_on(state):
    return [name for name, value in state.items() if value is True]


def test_q_s_l_d_and_h_each_do_their_job_even_with_caps_lock_on(desktop):
    window = desktop.launch("quest", "seed=1", "play", "report")
    window.tap("Caps_Lock")
    try:
        window.hold("Down", 0.8)  # brings a trap into view
        wait_until(lambda: share_changed(window.picture(), window.picture()) < 0.002, "the camera")
        red_before = pixels_of(window.picture(), RED)
        assert pixels_of(after_tapping(window, "l", STATUS), RED) > red_before + 300
        assert pixels_of(window.picture(), GOLD, BANNER) > 300
        after_tapping(window, "d", BANNER)
        assert pixels_of(after_tapping(window, "s", CARD), INK, CARD) > 25_000
        assert pixels_of(after_tapping(window, "h", CARD), INK, (60, 200, 200, 400)) > 20_000
        window.tap("q")
    finally:
        window.tap("Caps_Lock")
    assert switched_on(report(window.close())) == AFTER_EVERY_LETTER


def test_no_shot_is_lost_while_an_arrow_is_held_and_small_letters_work(desktop):
    window = desktop.launch("quest", "seed=1", "play", "report")
    window.down("Up")
    window.tap("d", *["space"] * 12)
    window.up("Up")
    window.click(500, 300)
    window.tap("l", "s", "h", "q")
    state = report(window.close())
    assert (state["ammo"], switched_on(state)) == (7, AFTER_EVERY_LETTER)


def test_the_autopilot_goes_down_beats_a_boss_and_is_paid(desktop, tmp_path):
    options = "seed=1", "descent", "autopilot", "quests=1", "speed=100", "frames=20000", "report"
    state = report(desktop.run("quest", *options, "save=mine.json", cwd=tmp_path))
    assert (state["won"], state["bosses"], state["depth"], state["quests"]) == (True, 1, 0, 1)
    assert state["deepest"] >= 1


def test_closing_the_window_saves_the_descent(desktop, tmp_path):
    window = desktop.launch("quest", "descent", "play", "save=mine.json", cwd=tmp_path)
    window.tap("space", "space")
    window.close()
    assert read_save(tmp_path / "mine.json")["hero"]["ammo"] == 18
