# ruff: noqa: F821
size(160, 120)  # py5 wants this before any import
background(255)
for x in range(0, width, 20):
    fill(x, 0, 200)
    circle(x, height / 2, 30)
__import__("finish").finish(get_current_sketch(), last_frame=0)
