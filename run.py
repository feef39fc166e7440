"""Play, teach or test. The first use installs what is needed, inside this folder.

usage: python run.py GAME [OPTION ...]    as in: python run.py keymaster seed=maple level=3
       python run.py COMMAND ...

  thonny     open a game or a file in the Thonny editor, as in: thonny keymaster
  notebooks  open the lessons in JupyterLab
  test       run all the tests, or add pytest's arguments to choose some
  benchmark  measure speed, or run the long tests in docs/performance.md
  setup      only install, so that later uses need no network; `setup classroom` adds JupyterLab
"""

import os
import signal
import sys

# Python reads a whole file before it runs any of it, so this one keeps to old syntax
# (not even f-strings). Otherwise an old Python would never reach this message.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Python " + sys.version.split()[0] + " is too old: the games need 3.11 or newer.\n"
        "Install a newer one from python.org, and run this command with it."
    )

from classroom import ROOT, cli, games
from classroom.setup import environment, machine, student_copy

NEED_NOTHING_INSTALLED = ("list", "copy", "--version")
ON_SEVERAL_CORES = ("--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile")
INSTALL_EXTRAS = ("setup", "thonny", "notebooks", "benchmark")  # their --help installs nothing


def run_module(*words: str) -> int:
    """Hand over to `python -m WORDS` in the private environment."""
    command = [str(environment.python()), "-m", *words]
    return machine.hand_over(command, environment.variables())


def insist_on(folder: str, advice: str = "") -> None:
    """A student's copy lacks the project's tests and benchmarks."""
    if not (ROOT / folder / "__init__.py").is_file():
        problem = "This copy leaves out the project's " + folder + ", because they hold answers. "
        raise ValueError(problem + student_copy.HOW_TO_GET_ANSWERS + advice)


def main(verb: str = "help", *arguments: str) -> int:
    if verb == "help" and arguments and arguments[0] in cli.VERBS:
        return main(arguments[0], "--help")
    if verb in cli.HELP or (verb in INSTALL_EXTRAS and set(cli.HELP) & set(arguments)):
        print(__doc__ + cli.verb_table() + "\n\nThe games: " + ", ".join(games.names()))
        return 0
    if verb in NEED_NOTHING_INSTALLED:
        return cli.main([verb, *arguments])
    if verb == "setup":
        environment.prepare(*arguments)
        return 0
    if verb == "test":
        if not arguments:
            insist_on("tests", "\nTo run a test of your own, name it: python run.py test FILE")
        environment.prepare()
        os.chdir(ROOT)
        return run_module("pytest", *(arguments or ON_SEVERAL_CORES))
    if verb == "benchmark":
        insist_on("benchmarks")
        environment.prepare("benchmarks")
        os.chdir(ROOT)
        return run_module("benchmarks", *arguments)
    if verb == "thonny":
        files = [str(games.file_to_open(word)) for word in arguments]
        environment.prepare("thonny")
        os.chdir(ROOT)  # so that no file in the user's folder hides one of Python's
        return run_module("classroom.setup.editor", *files)
    if verb == "notebooks":
        environment.prepare("classroom")
        os.chdir(ROOT / "classroom" / "notebooks")
        return run_module("jupyterlab", "--ServerApp.root_dir=.", *arguments)
    if verb in cli.VERBS or games.is_game(verb):
        environment.prepare()
        words = [verb, *arguments]
        return cli.run_from(ROOT, environment.python(), words, environment.variables())
    choices = ", ".join([*games.names(), "test", *INSTALL_EXTRAS, *cli.VERBS])
    print("No game or command is called " + repr(verb) + ": try " + choices + ".", file=sys.stderr)
    return 2


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as after Ctrl-C
    try:
        sys.exit(main(*sys.argv[1:]))
    except ValueError as mistake:
        print(mistake, file=sys.stderr)
        sys.exit(2)
    except (environment.SetupError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print("\nStopped. Run the same command to start again.", file=sys.stderr)
        sys.exit(130)  # what shells report for Ctrl-C
