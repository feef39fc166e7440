"""Play a game or run the tests. The first use installs what they need, inside this folder.

python run.py GAME [OPTION ...]    play, for example: python run.py keymaster seed=maple level=3
python run.py test [ARGUMENT ...]  run the tests; the arguments go to pytest
python run.py setup                only install, so that later uses need no network
"""

import signal
import subprocess
import sys
import time
from pathlib import Path

# Python reads a whole file before it runs any of it, so this one keeps to old syntax
# (not even f-strings). Otherwise an old Python would never reach this message.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Python " + sys.version.split()[0] + " is too old: the games need 3.11 or newer.\n"
        "Install a newer one from python.org, and run this command with it."
    )

from classroom import environment, machine

ROOT = Path(__file__).resolve().parent


def games() -> "dict[str, Path]":
    """Each game's sketch file, by name. A game is any sketches/NAME/NAME.py."""
    files = sorted(ROOT.glob("sketches/*/*.py"))
    return {file.stem: file for file in files if file.stem == file.parent.name}


def play(sketch: Path, options: "list[str]") -> int:
    """Run a sketch from the user's own folder, and return its exit code."""
    environment.prepare()
    java = machine.find_java(environment.PREFIX)
    problems = [machine.java_problem(java, environment.PREFIX), machine.display_problem()]
    if any(problems):
        sys.exit("\n\n".join(problem for problem in problems if problem))
    # Not py5-run-sketch, which reports success even for a sketch with a syntax error.
    game = start([str(environment.python()), str(sketch), "--sketch-args", *options])
    try:
        while game.poll() is None:  # on Windows, Ctrl-C cannot interrupt game.wait()
            time.sleep(0.05)
    finally:
        game.kill()
    return game.returncode


def start(command: "list[str]") -> "subprocess.Popen[bytes]":
    """Start a game that does not hear Ctrl-C, which makes Java crash. We end it ourselves."""
    env = environment.variables()
    if sys.platform == "win32":
        return subprocess.Popen(command, env=env, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP)
    return subprocess.Popen(
        command, env=env, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN)
    )


def test(arguments: "list[str]") -> int:
    """Run pytest. The tests that open a window skip themselves where they cannot."""
    environment.prepare()
    command = [str(environment.python()), "-m", "pytest", *arguments]
    return subprocess.call(command, env=environment.variables(), cwd=ROOT)


def main(verb: str = "help", *arguments: str) -> int:
    if verb in games():
        return play(games()[verb], list(arguments))
    if verb == "test":
        return test(list(arguments))
    if verb == "setup":
        environment.prepare()
        return 0
    usage = __doc__ + "\nThe games: " + ", ".join(games())
    if verb in ("help", "-h", "--help"):
        print(usage)
        return 0
    print("There is no game or command called " + repr(verb) + ".\n\n" + usage, file=sys.stderr)
    return 2


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as after Ctrl-C
    try:
        sys.exit(main(*sys.argv[1:]))
    except (environment.SetupError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print("\nStopped. Run the same command to start again.", file=sys.stderr)
        sys.exit(130)  # what shells report for Ctrl-C
