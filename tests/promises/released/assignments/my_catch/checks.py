from classroom.homework import expect, step


@step("The paddle")
def arrows_move_the_paddle(play):
    """The left and right arrows move the paddle."""
    for arrow, way in ("left", -1), ("right", 1):
        before = play["paddle_x"]
        play.hold(arrow, frames=10)
        moved = play["paddle_x"] - before
        expect(moved * way > 0, f"The {arrow} arrow changed paddle_x by {moved}.")


@step("The paddle")
def the_paddle_is_drawn(play):
    """The paddle is drawn at paddle_x, on a clean background."""
    play["paddle_x"] = 100
    play.frames(1)
    expect(play.called("background"), "draw() does not call background().")
    places = [shape.screen[0] for shape in play.shapes("rect")]
    expect(100 in places, "I set paddle_x to 100, but no rect() has its middle there.")


@step("The ball")
def the_ball_falls(play):
    """The ball is drawn, and falls."""
    before = play["ball_y"]
    play.frames(5)
    x, y = play["ball_x"], play["ball_y"]
    expect(y > before, f"In 5 frames, ball_y went from {before} to {y}.")
    is_drawn = any(shape.is_at(x, y, within=20) for shape in play.shapes("circle"))
    expect(is_drawn, "I see no circle() at ball_x, ball_y.")


def drop_the_ball(play, x):
    """Put the ball at the bottom, with the paddle in the middle. This is not a check."""
    play["paddle_x"], play["ball_x"], play["ball_y"] = 200, x, 300
    play.frames(3)


@step("The ball")
def the_ball_starts_again(play):
    """From the bottom, the ball goes to a random place at the top."""
    places = set()
    for _ in range(5):
        drop_the_ball(play, 50)
        expect(play["ball_y"] < 100, f"I put the ball at the bottom. ball_y is {play['ball_y']}.")
        places.add(play["ball_x"])
    expect(len(places) > 1, "The ball started at the same place five times.")


@step("The score")
def only_a_catch_counts(play):
    """A catch adds 1 to the score on the screen, and a miss adds nothing."""
    for x, wanted in (200, 1), (50, 1), (350, 1), (220, 2):
        drop_the_ball(play, x)
        words = f"Score: {wanted}"
        expect(play.find_text(words), f"I dropped the ball at x = {x}, and do not see {words}.")
