paddle_x = 200
ball_x = 200
ball_y = 0
score = 0


def setup():
    size(400, 300)
    text_size(24)


def draw():
    move_paddle()
    move_ball()
    background(40, 35, 80)
    rect(paddle_x - 40, 285, 80, 10)
    circle(ball_x, ball_y, 20)
    text(f"Score: {score}", 10, 30)


def move_paddle():
    global paddle_x
    if is_key_pressed and key_code == LEFT:
        paddle_x -= 5
    if is_key_pressed and key_code == RIGHT:
        paddle_x += 5


def move_ball():
    global ball_x, ball_y
    ball_y += 4
    if ball_y >= height:
        count_a_catch()
        ball_x, ball_y = random(width), 0


def count_a_catch():
    global score
    if abs(ball_x - paddle_x) < 40:
        score += 1
