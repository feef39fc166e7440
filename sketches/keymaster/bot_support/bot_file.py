"""Run a student's bot, and explain each of its mistakes in one message that names the line."""

import ast
import reprlib
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn

from lib.reading.paths import typed_path
from lib.reading.textfile import read_text
from sketches.keymaster.bot_support.bot_view import DIRECTIONS, View

ANSWERS = (*DIRECTIONS, "drop")
EXAMPLES = Path(__file__).parents[1] / "bots"
MAX_BOT_BYTES = 250_000
THINKING_SECONDS = 2  # of the processor's time for one answer, so other programs do not use it up
WAITING_SECONDS = 10  # by the clock, because a bot that sleeps does not use the processor


class BotError(ValueError):
    """This tells the student why the bot cannot go on."""


class TooSlow(BaseException):
    """It is not an Exception, so that a bot's own `except Exception` does not catch it."""


def bot_file(text: str) -> Path:
    """Find and check the file for the option bot=FILE. It is not run yet."""
    examples = {file.stem: file for file in EXAMPLES.glob("*.py")}
    file = examples.get(text, typed_path(text)).absolute()
    code_of(file)
    return file


def code_of(file: Path) -> CodeType:
    try:
        tree = ast.parse(read_text(file, MAX_BOT_BYTES), file)
        for node in ast.walk(tree):  # a plain `except:` would catch TooSlow, and go on for ever
            if isinstance(node, ast.ExceptHandler) and not node.type:
                node.type = ast.Name("Exception", ast.Load())
        return compile(ast.fix_missing_locations(tree), str(file), "exec")
    except SyntaxError as error:
        raise BotError(f"{file.name}, line {error.lineno}: SyntaxError: {error.msg}") from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise BotError(str(error).replace(str(file), file.name)) from None


def no_input(prompt: object = "") -> NoReturn:
    raise BotError("A bot cannot use input(). It must choose by itself.")


class Bot:
    """A bot that runs in this process. Call restart() before its first answer."""

    def __init__(self, file: Path):
        self.file = file
        self.answered_at = 0  # the line of the `return` that gave the latest answer
        if str(file.parent) not in sys.path:
            sys.path.append(str(file.parent))  # so that it can import the files beside it

    def restart(self) -> None:
        """Run the file from the top, so that its variables have their first values."""
        file = self.file
        self.module = sys.modules["student_bot"] = ModuleType("student_bot")
        vars(self.module).update(__file__=str(file), input=no_input)
        self.call(exec, code_of(file), vars(self.module))
        if not callable(getattr(self.module, "choose", None)):
            raise BotError(f"{file.name} needs a function that begins with def choose(view):")

    def choose(self, view: View) -> str:
        answer = self.call(self.module.choose, view)
        if not (isinstance(answer, str) and answer in ANSWERS):
            raise BotError(
                f"{self.file.name}, line {self.answered_at}: choose returned {reprlib.repr(answer)}"
                '. It must return "left", "right", "up", "down" or "drop".'
            )
        return answer

    def call(self, function: Callable[..., object], *arguments: object) -> object:
        began, work_before, folder = time.monotonic(), time.thread_time(), str(self.file.parent)

        def watch(frame: FrameType, event: str, _: object) -> Any:
            """Python calls this before each line of the bot, so it can stop an endless loop."""
            if event == "call" and not frame.f_code.co_filename.startswith(folder):
                return None
            if event == "return":
                self.answered_at = frame.f_lineno
            elif (waited := time.monotonic() - began) > THINKING_SECONDS:
                worked = time.thread_time() - work_before  # this is too slow to ask on every line
                if worked > THINKING_SECONDS or waited > WAITING_SECONDS:
                    raise TooSlow
            return watch

        watcher_before = sys.gettrace()
        sys.settrace(watch)
        try:
            return function(*arguments)
        except (Exception, SystemExit, TooSlow) as error:  # noqa: BLE001 - a bot may raise anything
            raise BotError(self.explain(error)) from None
        finally:
            sys.settrace(watcher_before)

    def explain(self, error: BaseException) -> str:
        stack = traceback.extract_tb(error.__traceback__)
        calls = [each for each in stack if each.filename != __file__]
        own = [each for each in calls if Path(each.filename).parent == self.file.parent]
        where = f"{Path(own[-1].filename).name}, line {own[-1].lineno}" if own else self.file.name
        if isinstance(error, TooSlow):
            return (
                f"{where}: It gave no answer in {THINKING_SECONDS} seconds. Is it stuck in a loop?"
            )
        if isinstance(error, SystemExit):
            return f"{where}: A bot cannot use exit() or quit(). It must return an answer."
        if isinstance(error, BotError):
            return f"{where}: {error}"
        return f"{where}: {type(error).__name__}: {error!s:.200}"
