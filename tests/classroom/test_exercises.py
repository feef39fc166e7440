"""The checks tell right answers from wrong ones, and say why."""

from types import SimpleNamespace

import pytest

from classroom import ROOT
from classroom.homework.finding import our_tasks
from classroom.running.advice import explain
from lib import carving

STARTERS = ROOT / "classroom" / "exercises"
ANSWER = STARTERS / "answer.py"
BY_TOPIC = {task.name: task for task in our_tasks() if not task.is_sketch}
EXERCISES = list(BY_TOPIC.values())

BINARY_TREE = """
def carve(rows, cols, rng):
    for row in range(rows):
        for col in range(cols):
            ways = [[row - 1, col]] * (row > 0) + [[row, col - 1]] * (col > 0)
            if ways:
                yield [[row, col], rng.choice(ways)]
"""
RECURSIVE_MAZE = """
def carve(rows, cols, rng):
    seen, passages = set(), set()
    def visit(row, col):
        seen.add((row, col))
        around = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
        for cell in rng.sample(around, 4):
            if cell not in seen and 0 <= cell[0] < rows and 0 <= cell[1] < cols:
                passages.add(((row, col), cell))
                visit(*cell)
    visit(0, 0)
    return passages
"""
QUEUE_OF_PATHS = """
def shortest_path(grid, start, goal):
    paths, seen = [[start]], {start}
    for path in paths:
        row, col = path[-1]
        if path[-1] == goal:
            return [list(tile) for tile in path]
        for r, c in (row, col + 1), (row, col - 1), (row + 1, col), (row - 1, col):
            if r in range(len(grid)) and c in range(len(grid[0])) and not grid[r, c]:
                if (r, c) not in seen:
                    seen.add((r, c))
                    paths.append(path + [(r, c)])
    return []
"""
KEYS_BESIDE_DOORS = """
def place_doors(maze, start, count, rng):
    steps = maze.distances(start)
    route = maze.solve(start, max(steps, key=steps.get))
    first = rng.randint(1, len(route) - 2 * count - 1)
    return [(route[at], route[at + 1]) for at in range(first, first + 2 * count, 2)]
"""
YIELDING_QUESTS = """
from lib.quests import Quest
class QuestGenerator:
    def __init__(self, tables, rng):
        self.quests = self.deal(tables, rng)
    def generate(self):
        return next(self.quests)
    def deal(self, tables, rng):
        prizes = [(item, word) for item in tables.items for word in tables.attributes]
        while True:
            last = prizes[-1]
            rng.shuffle(prizes)
            while prizes[0] == last and len(prizes) > 1:
                rng.shuffle(prizes)
            for prize in prizes:
                pay = rng.choice(tables.rewards)
                yield Quest(*prize, pay.kind, rng.randrange(pay.least, pay.most + 1))
"""

NEAREST_FIRST = (  # this would be A*, if a tile in the queue could still get a better route
    "min(frontier, key=lambda tile: abs(tile[0] - goal[0]) + abs(tile[1] - goal[1])"
    " + (depth := lambda at: 0 if at == start else 1 + depth(came_from[at]))(tile));"
    " frontier.remove(current)"
)

# Each is one slip in the model solution: the right text, the wrong text, and part of the advice.
SLIPS = {
    "points": [
        ("PlayerPoint(Point)", "PlayerPoint", "class PlayerPoint(Point):"),
        ("self.g = g", "self.g = b", "Its g is 50, but should be 40"),
        ("super().__init__(posx, posy, r, g, b)", "super().__init__()", "super().__init__"),
        ("super().set(posx, posy, r, g, b)", "pass", "super().set"),
        ("self.__finished = fin\n", "finished = fin\n", "the same field"),
        ("is_visible: bool = True,", "is_visible: bool = False,", "The default for is_visible"),
        ("self.__visible", "CollectiblePoint._visible", "a flag of its own"),
        ("self.__visible", "self.visible", "self.visible is public"),
        ("def get_is_visible", "def is_visible", "exactly the names"),
        ("def get_is_finished", "def getIsFinished", "You wrote getIsFinished: rename it"),
        ("def __init__(self, posx", "def _init_(self, posx", "You wrote _init_"),
        ("self.posy = posy", "self.pos_y = posy", "You wrote pos_y: rename it to posy"),
        ("super().set(posx,", "super().__init__(posx,", "does not call Point's set()"),
        ("self.__visible = vis\n", "self.__visible ^= True\n", "store the value it is given"),
        ("self.__finished = fin\n", "self.__init__(finished=fin)\n", "change only the flag"),
        ("self.r = r", "self.r = r or getattr(self, 'r', 0)", "but should be 0"),
    ],
    "collecting": [
        ("return low", "return 0", "below low, so return low"),
        ("    return value\n", "    print(value)\n", "reach a return"),
        ("return value", "return int(value)", "not 2.5"),
        ("distance < threshold", "distance <= threshold", "use <, not <="),
        ("distance < threshold", "distance < 4", "less than the threshold"),
        ("distance < threshold", "distance**2 < threshold", "square root"),
        ("math.hypot(", "max(", "too far"),
        ("dot.get_is_visible() and", "dot.get_is_visible and", "counted before"),
        ("dot.set_is_visible(False)", "dot.visible = False", "still visible"),
        ("return True", "return 'True'", "the str 'True', not True or False"),
        ("distance < threshold", "round(distance, 1) < threshold", "not rounded"),
        ("dot.posy - player.posy", "abs(dot.posy) - abs(player.posy)", "too far"),
        ("dot.posx - player.posx", "dot.posx - int(player.posx)", "not rounded"),
        ("value > high", "high and value > high", "too large, so return high"),
        ("return True", "player.r = dot.r; return True", "Change only the dot's flag"),
        ("return True", "dot.get_is_visible = bool; return True", "Store nothing between"),
    ],
    "maze": [
        ("0 <= row < rows", "-1 <= row < rows", "outside the maze"),
        ("(row, col + 1)]", "(row + 1, col + 1)]", "share no wall"),
        ("trail.pop()", "break", "? a cell that is cut off"),
        ("visited = {(0, 0)}", "visited = set()", "listed twice"),
        ("trail = [(0, 0)]", "trail = [(1, 1)]", "no way from"),
        ("rng.choice", "Random().choice", "Take all random numbers from rng"),
        ("rng.choice(choices)", "choices[0]", "Every seed gave the same"),
        ("passages.append((trail[-1], cell))", "passages.append(cell)", "each entry must be"),
        ("while trail:", "while trail and (rows, len(passages)) != (8, 7):", "no way from"),
        (
            "    passages = []",
            "    passages, rng = [], Random(rng.randrange(2))",
            "only 2 different",
        ),
    ],
    "search": [
        ("frontier.popleft()", "frontier.pop()", "oldest tile"),
        ("path.reverse()", "pass", "Reverse it"),
        ("return path", "return path[1:]", "Include the start"),
        ("return path", "return len(path)", "the int 4, not a list of tiles"),
        ("return []", "return None", "It returned None"),
        ("0 <= row < rows and 0 <= col < cols", "-2 < row < rows and -2 < col < cols", "index -1"),
        (" if not grid[row][col]", "", "through the wall"),
        ("(row, col + 1)]", "(row, col + 1), (row + 1, col + 1)]", "one tile up, down"),
        ("frontier.append(tile)", "frontier.append(tile); grid[tile] = True", "changed the grid"),
        ("goal not in came_from:\n        cur", "len(came_from) < 1500:\n        cur", "give up"),
        ("while path[-1] != start", "while path[-1] != start and len(path) < 500", "the start"),
        ("frontier.popleft()", NEAREST_FIRST, "are enough"),
        ("frontier.popleft()", NEAREST_FIRST.replace(" + (depth", " + 0.9 * (depth"), "are enough"),
    ],
    "doors": [
        ("sorted(reachable - used)", "sorted(set(steps) - {start, *doors})", "hero is stuck"),
        ("rng.choice(sorted(reachable - used))", "route[-1 - len(pairs)]", "shares"),
        ("(key, door))", "(door, key))", "with its key first"),
        ("maze.grid.copy()", "maze.grid", "work on maze.grid.copy()"),
        ("sorted(reachable - used)", "reachable - used", "A set has no order"),
        ("used = reachable | {door}", "used |= {key, door}", "can be reached while"),
        ("    return pairs", "    return [*pairs[:-1], (key, route[-1])]", "leads nowhere new"),
        ("    return pairs", "    return pairs[:1]", "length is 1, but count is 2"),
        ("(key, door))", "((0, 0), door))", "not floor"),
        ("(len(route) - 2) // count", "5", "IndexError"),
        ("    return pairs", "    maze._grid = ~grid; return pairs", "changed the maze"),
        ("rng.choice", "Random().choice", "Take all random numbers from rng"),
    ],
    "quests": [
        ("self.deck.pop()", "self.rng.choice(self.deck)", "twice in one round"),
        ("self.deck.reverse()", "pass", "twice in a row"),
        ("reward.most)", "max(reward.least, reward.most - 1))", "includes both ends"),
        ("reward.most)", "reward.most + 1)", "must be a whole number from"),
        ("Quest(item, attribute,", "Quest(attribute, item,", "not one of the items"),
        ("return Quest(", "return '{} {} {} {}'.format(", "not a Quest"),
        ("self.rng.shuffle(self.deck)", "pass", "Every seed gave the same prizes"),
        ("self.deck", "QuestGenerator.deck", "not in a global or class variable"),
        ("self.rng", "QuestGenerator.rng", "not in a global or class variable"),
        ("self.rng.shuffle", "Random(self.rng.randrange(3)).shuffle", "again for every round"),
        ("self.rng = rng", "self.rng = Random()", "Take all random numbers from rng"),
    ],
}


def solution(topic):
    return BY_TOPIC[topic].answer.read_text(encoding="utf-8")


def complaints(topic, source):
    """What the checks say about this code. It is our own, so it needs no process of its own."""
    names, said = {}, []
    exec(compile(source, str(ANSWER), "exec"), names)
    for check in BY_TOPIC[topic].steps[0].checks:
        try:
            list(check.function(SimpleNamespace(**names)) or [])
        except Exception as error:  # noqa: BLE001
            said.append(explain(error, ANSWER))
    return said


@pytest.mark.parametrize("exercise", EXERCISES, ids=list(BY_TOPIC))
def test_the_starter_fails_and_names_its_task(exercise):
    source = exercise.starter.read_text(encoding="utf-8")
    assert complaints(exercise.name, source) != []
    assert source.startswith(f'"""{exercise.heading}')
    assert f"check classroom/exercises/{exercise.starter.name}" in source


@pytest.mark.parametrize(
    ("topic", "source"),
    [
        ("points", solution("points").replace("self.__", "self._")),
        ("collecting", solution("collecting") + "def clamp(*three): return sorted(three)[1]"),
        ("collecting", solution("collecting").replace("import math", "import numpy as math")),
        ("maze", BINARY_TREE),
        ("maze", RECURSIVE_MAZE),
        (
            "maze",
            solution("maze").replace("return passages", "return dict.fromkeys(passages).keys()"),
        ),
        ("points", solution("points").replace("super().set(", "Point.set(self, ")),
        *(("maze", f"from lib.carving import {name} as carve") for name in carving.ALGORITHMS),
        ("search", QUEUE_OF_PATHS),
        ("doors", KEYS_BESIDE_DOORS),
        ("quests", YIELDING_QUESTS),
    ],
    ids=lambda value: value if value in BY_TOPIC else "",
)
def test_a_different_right_answer_passes(topic, source):
    assert complaints(topic, source) == []


@pytest.mark.parametrize(
    ("topic", "right", "wrong", "advice"),
    [(topic, *slip) for topic, slips in SLIPS.items() for slip in slips],
)
def test_a_typical_slip_is_caught_and_explained(topic, right, wrong, advice):
    assert right in solution(topic)
    assert advice in "\n".join(complaints(topic, solution(topic).replace(right, wrong)))


def test_a_loop_is_drawn_on_the_map():
    every_wall = BINARY_TREE.replace("if ways", "for way in ways").replace(
        "rng.choice(ways)", "way"
    )
    advice = complaints("maze", every_wall)[0]
    assert "from (1, 1) to (1, 0) makes a loop" in advice
    assert "# o o o #\n# o # o #\n# o ! o #" in advice
