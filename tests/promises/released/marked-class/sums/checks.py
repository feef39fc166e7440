from classroom.homework import expect, step

@step("Double")
def doubles(answer):
    """Twice 2 is 4."""
    assert answer.double(2) == 4, "It is not 4."
