"""What runs a student's bot. To write one, read docs/bots.md and the examples in bots/."""

import faulthandler
import io
import math
import os
import pickle
import queue
import re
import reprlib
import subprocess
import sys
import threading
import traceback
import weakref
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from textwrap import wrap
from types import CodeType, FrameType, ModuleType
from typing import IO, NoReturn

import numpy as np

from lib.motion import middle, tile_of
from lib.reading.textfile import read_text, typed_path
from lib.search import Tile, tiles_where
from sketches.common.play.flow import Flow
from sketches.common.play.game import do_nothing
from sketches.common.play.menus import panel_menu
from sketches.common.play.steering import arrow
from sketches.keymaster.rules import KeyMaster, KeyMasterControls

DIRECTIONS = {"right": (0, 1), "down": (1, 0), "left": (0, -1), "up": (-1, 0)}  # rows, columns
ANSWERS = (*DIRECTIONS, "drop")
EXAMPLES = Path(__file__).parent / "bots"
MAX_BOT_BYTES = 250_000
SLACK = 0.05  # tiles; a hero that is this near to the middle of a tile has reached it
STEPS_PER_TILE = 10  # a bot has this many steps for each floor tile of the level
PATIENCE = 0.05  # seconds that the window waits for an answer, before it goes on drawing
STUCK_SECONDS = 5  # by the clock; a bot in a window is stopped if one answer takes longer


@dataclass
class View:
    """A bot gets a new View for each answer, so changing it does not change the game."""

    level: int
    tile: Tile  # where the hero is, as (row, column)
    facing: str  # the direction of its last move
    holding: str | None  # the letter of the key that it carries
    moves: list[str]  # the directions in which it can walk now
    floor: set[Tile]  # the tiles of keys and doors are floor too
    walls: set[Tile]
    keys: dict[Tile, str]  # the keys that lie on the floor, each with its letter
    doors: dict[Tile, str]  # the closed doors, each with the letter of its key
    visited: set[Tile]


def view_of(game: KeyMaster, facing: str) -> View:
    tile, seen, grid = tile_of(game.player), game.seen, game.level.maze.grid
    keys = [key for key in game.unused_keys() if key is not game.held]
    # The hero cannot leave the map, so the bot is shown a ring of wall around it.
    walls = np.pad(grid, 1, constant_values=True) & np.pad(seen, 1, mode="edge")
    return View(
        level=game.number,
        tile=tile,
        facing=facing,
        holding=game.held.letter if game.held else None,
        moves=[way for way in DIRECTIONS if can_enter(game, next_tile(tile, way))],
        floor=set(tiles_where(seen & ~grid)),
        walls=set(tiles_where(walls, first=-1)),
        keys={key.home: key.letter for key in keys if seen[key.home]},
        doors={door.home: door.letter for door in game.closed_doors() if seen[door.home]},
        visited={*tiles_where(game.walked), tile, game.level.start},
    )


def next_tile(tile: Tile, direction: str) -> Tile:
    down, right = DIRECTIONS[direction]
    return tile[0] + down, tile[1] + right


def can_enter(game: KeyMaster, tile: Tile) -> bool:
    door = game.doors.get(tile)
    return bool(door and game.held and game.held.letter == door.letter) or not game.is_blocked(tile)


class BotError(ValueError):
    """This tells the student why the bot cannot go on."""


def bot_file(text: str) -> Path:
    """Find and check the file for the option bot=FILE. It is not run yet."""
    examples = {file.stem: file for file in EXAMPLES.glob("*.py")}
    file = examples.get(text, typed_path(text)).absolute()
    code_of(file)
    return file


def code_of(file: Path) -> CodeType:
    try:
        return compile(read_text(file, MAX_BOT_BYTES), str(file), "exec")
    except SyntaxError as error:
        raise BotError(f"{file.name}, line {error.lineno}: SyntaxError: {error.msg}") from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise BotError(str(error).replace(str(file), file.name)) from None


def no_input(prompt: object = "") -> NoReturn:
    raise BotError("A bot cannot use input(). It must choose by itself.")


class Bot:
    """A bot that runs in this process, with no limit on its time. Call restart() first."""

    def __init__(self, file: Path):
        self.file = file
        if str(file.parent) not in sys.path:
            sys.path.append(str(file.parent))  # so that it can import the files beside it

    def restart(self) -> None:
        """Run the file from the top, so that its variables have their first values."""
        self.module = sys.modules["student_bot"] = ModuleType("student_bot")
        vars(self.module).update(__file__=str(self.file), input=no_input)
        self.call(exec, code_of(self.file), vars(self.module))
        if not callable(getattr(self.module, "choose", None)):
            raise BotError(f"{self.file.name} needs a function that begins with def choose(view):")

    def choose(self, view: View) -> str:
        answer = self.call(self.module.choose, view)
        if not (isinstance(answer, str) and answer in ANSWERS):
            raise BotError(
                f"{self.file.name}, line {self.frame.f_lineno}: choose returned "
                f'{reprlib.repr(answer)}. It must return "left", "right", "up", "down" or "drop".'
            )
        return answer

    def call(self, function: Callable[..., object], *arguments: object) -> object:
        try:
            sys.setprofile(self.keep_frame)
            return function(*arguments)
        except SystemExit as error:
            words = f"{self.place_of(error)}: A bot cannot use exit() or quit(). It must answer."
        except BotError as error:
            words = f"{self.place_of(error)}: {error}"
        except Exception as error:  # noqa: BLE001 - a bot may raise anything
            words = f"{self.place_of(error)}: {type(error).__name__}: {error!s:.200}"
        raise BotError(words)

    def keep_frame(self, frame: FrameType, *_: object) -> None:
        """Python calls this as the bot begins. Later the frame knows which `return` was used."""
        self.frame = frame
        sys.setprofile(None)

    def place_of(self, error: BaseException) -> str:
        """The student's own line that was running."""
        for call in reversed(traceback.extract_tb(error.__traceback__)):
            if Path(call.filename).parent == self.file.parent and call.filename != __file__:
                return f"{Path(call.filename).name}, line {call.lineno}"
        return self.file.name


class BotProcess:
    """A Bot in a process of its own, so that the window goes on however the bot is stuck.

    A thread would not do, because one built-in call, such as 10**10**9, stops every thread.
    """

    def __init__(self, file: Path):
        self.file = file
        self.process: subprocess.Popen[bytes] | None = None
        self.close: Callable[[], object] = do_nothing
        self.is_thinking = False

    def restart(self) -> None:
        self.is_fresh = True  # the file must be run again before the next answer
        if self.process and not self.is_thinking and self.process.poll() is None:
            return
        self.close()
        paths = {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONIOENCODING": ":replace"}
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", __name__, str(self.file), str(STUCK_SECONDS)],
            env=os.environ | paths,
            stdin=subprocess.PIPE,
            stderr=subprocess.PIPE,  # for its replies; what it prints goes to the terminal
        )
        self.close = weakref.finalize(self, end, self.process)  # it is called when we are gone too
        self.replies: queue.SimpleQueue[str] = queue.SimpleQueue()
        self.is_thinking = False

    def choose(self, view: View) -> str | None:
        """The answer, or None for as long as the bot is thinking."""
        patience = 0 if self.is_thinking else PATIENCE
        if not self.is_thinking:
            work = self.process, (self.is_fresh, vars(view)), self.replies
            threading.Thread(target=ask, args=work, daemon=True).start()
            self.is_fresh, self.is_thinking = False, True
        try:
            reply = self.replies.get(timeout=patience)
        except queue.Empty:
            return None
        self.is_thinking = False
        if reply in ANSWERS:
            return reply
        raise BotError(reply[1:] if reply.startswith("!") else self.why_it_ended(reply))

    def why_it_ended(self, last_words: str) -> str:
        self.close()
        if not last_words.startswith("Timeout"):
            return f"{self.file.name}: Python itself stopped in the middle of the bot."
        # Python's report of the lines that were running spells their files' names in ASCII.
        folder = str(self.file.parent).encode("ascii", "backslashreplace").decode()
        where = self.file.name
        if place := re.search(rf'File "{re.escape(folder)}.(.+)", line (\d+) in', last_words):
            where = f"{place[1].encode().decode('unicode_escape', 'replace')}, line {place[2]}"
        return no_answer(where, STUCK_SECONDS)


def no_answer(where: str, seconds: float) -> str:
    return f"{where}: It gave no answer in {seconds} seconds. Is it stuck in a loop?"


def ask(
    process: subprocess.Popen[bytes], question: object, replies: queue.SimpleQueue[str]
) -> None:
    """A reply is one line: an answer, or ! and a mistake. Anything else is the process's end."""
    assert process.stdin
    assert process.stderr
    with suppress(OSError, ValueError):  # it has ended
        pickle.dump(question, process.stdin)
        process.stdin.flush()
    reply = b""
    with suppress(OSError, ValueError):
        reply = process.stderr.readline()
        reply += process.stderr.read() if reply.startswith(b"Timeout") else b""
    replies.put(reply.decode(errors="replace").strip())


def end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    with suppress(OSError), process:  # this closes the pipes, and waits
        pass


def serve(bot: Bot, seconds: float, questions: IO[bytes], replies: IO[bytes]) -> None:
    """This is the bot's own process. It answers until the game ends, and closes the pipe."""
    sys.stdin, sys.stderr = io.StringIO(), sys.stdout
    while True:
        is_fresh, seen = pickle.load(questions)  # only our own game writes to this pipe
        faulthandler.dump_traceback_later(seconds, exit=True, file=replies)
        try:
            if is_fresh:
                bot.restart()
            reply = bot.choose(View(**seen))
        except BotError as mistake:
            reply = "!" + " ".join(str(mistake).splitlines())
        faulthandler.cancel_dump_traceback_later()
        replies.write(f"{reply}\n".encode(errors="replace"))
        replies.flush()


class BotPilot:
    """An autopilot that asks a bot where to go, and presses the arrow keys to get there."""

    def __init__(self, bot: Bot | BotProcess, on_mistake: Callable[[str], None]):
        self.bot = bot
        self.on_mistake = on_mistake
        self.level = 0  # the level that self.bot was started on
        self.route: list[Tile] = []  # the level's first tile, and one more for each step

    def controls(self, game: KeyMaster) -> KeyMasterControls:
        if not game.closed_doors():  # the level is cleared
            return KeyMasterControls()
        try:
            if self.level != game.number:
                self.begin_level(game)
            walking = self.towards_tile(game)
            return walking if walking.dx or walking.dy else self.ask_bot(game)
        except BotError as mistake:
            self.on_mistake(str(mistake))
            return KeyMasterControls()

    def begin_level(self, game: KeyMaster) -> None:
        self.route = [tile_of(game.player)]
        self.facing = list(DIRECTIONS)[round(game.player.heading / (math.pi / 2)) % 4]
        self.most_steps = STEPS_PER_TILE * int((~game.level.maze.grid).sum())
        self.bot.restart()
        self.level = game.number

    def towards_tile(self, game: KeyMaster) -> KeyMasterControls:
        (x, y), hero = middle(self.route[-1]), game.player
        return KeyMasterControls(arrow(x - hero.posx, SLACK), arrow(y - hero.posy, SLACK))

    def ask_bot(self, game: KeyMaster) -> KeyMasterControls:
        if len(self.route) > self.most_steps:
            name = self.bot.file.name
            raise BotError(f"{name} did not clear the level in {self.most_steps} steps.")
        answer, tile = self.bot.choose(view_of(game, self.facing)), self.route[-1]
        if answer is None:  # it is still thinking
            return KeyMasterControls()
        if answer != "drop" and can_enter(game, next_tile(tile, answer)):
            self.facing, tile = answer, next_tile(tile, answer)
        self.route.append(tile)
        return KeyMasterControls(drop=True) if answer == "drop" else self.towards_tile(game)


def let_bot_play(session: Flow, file: Path) -> None:
    """Make the bot this session's autopilot, and let it play."""

    def pause_and_tell(mistake: str) -> None:
        print(mistake, file=sys.stderr)
        lines, choices = wrap(mistake, 48, max_lines=8), [("Close", session.menus.close)]
        session.menus.open(lambda: panel_menu("Your bot has stopped", choices, lines))
        session.switches.paused = True
        session.pilot = session.mode.new_pilot()  # it will read the file again

    bot = BotProcess(file)
    session.mode.new_pilot = lambda: BotPilot(bot, pause_and_tell)
    session.begin(session.game)
    session.switches.autopilot = True


if __name__ == "__main__":
    try:
        serve(Bot(Path(sys.argv[1])), float(sys.argv[2]), sys.stdin.buffer, sys.stderr.buffer)
    finally:
        os._exit(0)  # do not wait for any threads that the bot has started
