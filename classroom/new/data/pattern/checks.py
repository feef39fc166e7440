from classroom.homework import expect, step


@step("A grid")
def has_a_loop_in_a_loop(play):
    """One loop is inside another."""
    expect(play.has_nested_loop(), "I found no loop inside another loop.")


@step("A grid")
def has_many_shapes(play):
    """The picture has at least 25 shapes or letters."""
    expect(play.wait_until(lambda: len(play.shapes() + play.texts) >= 25), "I see fewer than 25.")


@step("Chance")
def differs_each_time(play):
    """Each run gives a different picture."""
    play.wait_until_still()
    expect(play.picture_changed(lambda: start_again(play, 2)), "Two runs gave the same picture.")


@step("Chance", starter_passes=True)
def holds_still(play):
    """The picture comes to rest."""
    expect(play.wait_until_still(seconds=10), "It was still changing after 10 seconds.")


@step("A click")
def a_click_changes_it(play):
    """A click changes the picture."""
    # A picture may change by itself, so compare a run that has a click with one that has none.
    start_again(play, 1)
    play.move_mouse(50, 50)
    play.frames(2)  # as many as a click takes
    with_no_click = play.pixels()
    start_again(play, 1)
    play.click(50, 50)
    expect(play.picture_changed(with_no_click), "I clicked, but that changed nothing.")


def start_again(play, seed):
    play.restart(seed)
    play.wait_until_still()
