"""Find the text that a player can read."""

from classroom.testing.drawn import Box, Drawn


def readable(things: list[Drawn], window: Box) -> list[Drawn]:
    texts = [thing for thing in things if thing.text.strip() and thing.opacity]
    return [text for text in texts if window.contains(*text.screen)]
