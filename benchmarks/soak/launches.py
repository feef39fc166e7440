"""Start each sketch again and again with py5-run-sketch: does it ever freeze?"""

from functools import partial

from benchmarks.soak import soak
from benchmarks.tables import heading
from tests.games.playing import GAMES
from tests.window.desktop import Desktop, report

LAUNCHES = 100


def launch(game: str, seed: int) -> list[str]:
    """The game must draw some frames, report, and quit by itself."""
    with Desktop() as desktop:
        try:
            ended = desktop.run(game, f"seed={seed}", "autopilot", "frames=10", "report")
            played = report(ended)["seed"] == str(seed)
        except (TimeoutError, ValueError) as problem:
            return [str(problem)]
    return [] if played and (ended.returncode, ended.stderr) == (0, "") else [str(ended)]


def main() -> None:
    heading("Trial", "Runs", "Failed")
    for game in GAMES:
        soak(f"A launch of `{game}.py`", partial(launch, game), LAUNCHES)
