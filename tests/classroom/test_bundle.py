"""`sketchbook bundle`, with stand-ins for the conda tool, pip and jlink. No network is used."""

import json
import os
import re
import shutil
import zipfile
from pathlib import Path

import pytest

from classroom import cli, games
from classroom.bundle import licences, runtime, windows_zip
from classroom.setup import environment, student_copy
from tests.classroom.test_cli import sketchbook

CONDA_PACKAGES = {
    "python": ["python.exe", "python.pdb", "Lib/os.py", "Lib/test/a.py", "info/licenses/LICENSE"],
    "vc14_runtime": ["vcruntime140.dll", "Library/bin/msvcp140.dll", "info/licenses/LICENSE"],
    "openjdk": [
        *(f"Library/lib/jvm/{name}" for name in ("bin/jsound.dll", "jmods/a.jmod", "DISCLAIMER")),
        "info/licenses/LICENSE",
    ],
    "vc": ["info/index.json"],
    "pip": ["site-packages/pip.py"],
}
NEEDS = {
    "py5": ["pyobjc; sys_platform == 'darwin'", "pywin32; os_name == 'nt'", "a; extra == 'x'"],
    "pywin32": ["deeper>=2"],
}
WHEEL_FILES = {
    "py5": ["py5/jars/jogl-all.jar", "py5/jars/pdf/itext.jar", "py5/jars/svg/svg.jar"],
    "spdx": [f"spdx/data/{name}.txt" for name in licences.STANDARD_TEXTS],
}
JAVA_RELEASE = """IMPLEMENTOR="Maker"
IMPLEMENTOR_VERSION="Build7"
JAVA_RUNTIME_VERSION="21.0.3+9"
JAVA_VERSION="21.0.3"
"""
SAVE = Path(__file__).parents[1] / "games" / "saves" / "version-1.json"


def write(file, text=""):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")


class StandIns:
    """Does in a small way what each program would, unless its name is in `broken`."""

    def __init__(self, cache):
        self.cache, self.broken, self.unlicensed = cache, set(), set()

    def call(self, command, cwd, env, stdout):
        words = [str(word) for word in command]
        program = "pip" if "pip" in words else Path(words[0]).stem
        if program in self.broken:
            return 1
        {"pip": self.pip, "jlink": self.jlink}.get(program, self.conda)(words, env)
        return 0

    def conda(self, words, env):
        assert env["CONDA_SUBDIR"] == "win-64"
        prefix = Path(words[words.index("--prefix") + 1])
        for name, files in CONDA_PACKAGES.items():
            source = {"source": str(self.cache / name)}
            record = {"name": name, "version": "1.0", "license": "MIT", "link": source}
            write(prefix / "conda-meta" / f"{name}.json", json.dumps(record))
            for file in files:
                write(self.cache / name / file)
                write(prefix / file, str(prefix))
        write(self.cache / "openjdk/Library/lib/jvm/release", JAVA_RELEASE)

    def pip(self, words, env):
        assert words[words.index("--platform") + 1] == "win_amd64"
        target = Path(words[words.index("--target") + 1])
        for word in words[words.index("--quiet") + 1 :]:
            name = re.split("[>=<]", word)[0].replace("-", "_")
            lines = [f"Name: {name}", "Version: 2", "License: BSD"]
            lines += [f"Requires-Dist: {need}" for need in NEEDS.get(name, [])]
            write(target / f"{name}-2.dist-info" / "METADATA", "\n".join(lines))
            write(target / name / "__init__.py")
            write(target / "bin" / name, f"#!{target}")
            if name not in self.unlicensed:
                write(target / f"{name}-2.dist-info" / "licenses" / "LICENSE")
            for file in WHEEL_FILES.get(name, []):
                write(
                    target / file, "By <<var;name=who;original=<owner>;match=.+>>.<<endOptional>>"
                )
            if name == "py5":
                self.add_processing(target)

    def add_processing(self, target):
        write(target / "py5_tools/constants.py", 'VERSION = "2"\nPROCESSING_VERSION = "4.9"')
        with zipfile.ZipFile(target / "py5/jars/core.jar", "w") as jar:
            jar.writestr("font/ProcessingSansPro-LICENSE.txt", "For the font")
            jar.writestr("processing/opengl/cursors/license.txt", "For the cursors")

    def jlink(self, words, env):
        write(Path(words[words.index("--output") + 1], "lib", "trimmed"))


@pytest.fixture
def copy(tmp_path, monkeypatch):
    folder = tmp_path / "élève 1"
    student_copy.copy_to(folder, answers=True)
    monkeypatch.setattr(games, "ROOT", folder)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def programs(copy, tmp_path, monkeypatch):
    stand_ins = StandIns(tmp_path / "cache")
    monkeypatch.setattr("subprocess.call", stand_ins.call)
    monkeypatch.setattr(environment, "conda_tools", lambda: [Path("mamba"), Path("conda")])
    monkeypatch.setattr(runtime, "find_jlink", lambda jdk: Path("jlink"))
    return stand_ins


def bundle(*words):
    assert cli.main(["bundle", "out.zip", *words]) == 0
    with zipfile.ZipFile("out.zip") as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def last_words(capsys, *words, code):
    """The last line from a bundle that fails, which must leave the folder as it was."""
    before = sorted(Path().iterdir())
    assert cli.main(["bundle", *words]) == code
    assert sorted(Path().iterdir()) == before
    return capsys.readouterr().err.splitlines()[-1]


def test_a_students_changes_and_games_are_at_the_top_with_launchers(copy, programs):
    write(copy / "lib" / "maze.py", "# mine")
    write(copy / "sketches" / "trésor" / "trésor.py", "# new")
    files = bundle()
    assert (files["lib/maze.py"], files["sketches/trésor/trésor.py"]) == (b"# mine", b"# new")
    assert {"README.txt", "LICENSE.txt", "lib/data/quests.toml"} <= files.keys()
    for game in "collectibles", "keymaster", "quest", "trésor":
        launcher = files[f"{game}.bat"]
        assert launcher.isascii()
        assert launcher.count(b"\n") == launcher.count(b"\r\n") > 0


def test_a_zip_of_one_game_has_only_that_game_and_what_it_imports(copy, programs):
    write(copy / "sketches/mine/mine.py", "from sketches.keymaster import rules")
    files = bundle("--only", "Mine")
    assert [name for name in files if name.endswith(".bat")] == ["mine.bat"]
    folders = {name.split("/")[1] for name in files if name.startswith("sketches/")}
    assert folders == {"__init__.py", "common", "keymaster", "mine"}
    assert not any("exercises" in name or "simple.py" in name for name in files)


def test_solutions_saves_and_paths_stay_out(copy, programs, tmp_path):
    shutil.copy(SAVE, copy / "sketches" / "quest" / "mine")
    for name in "hs_err_pid7.log", "earlier.zip", "__pycache__/a.pyc", "scores.json":
        write(copy / "sketches" / "quest" / name, "{}")
    files = bundle()
    unwanted = ("solutions", "simple.py", "quest/mine", "hs_err", "earlier", "__pycache__")
    assert [name for name in files if any(word in name for word in unwanted)] == []
    assert [name for name, data in files.items() if b"bundle-" in data] == []
    assert {"sketches/quest/scores.json", "classroom/exercises/ex5_doors.py"} <= files.keys()


def test_the_runtime_is_trimmed_and_has_its_licences(programs):
    files = bundle()
    assert {name for name in files if re.match("runtime/(?!licences|.*site-)", name)} == {
        *("runtime/python/python.exe", "runtime/python/Lib/os.py", "runtime/java/lib/trimmed"),
        *("runtime/python/vcruntime140.dll", "runtime/python/msvcp140.dll"),
    }
    assert {"runtime/licences/python/LICENSE", "runtime/licences/openjdk/DISCLAIMER"} <= set(files)
    assert files["runtime/licences/processing/font.txt"] == b"For the font"
    assert files["runtime/licences/standard/BSD-2-Clause.txt"] == b"By <owner>.\r\n"
    jars = {Path(name).name for name in files if name.endswith(".jar")}
    assert jars == {"core.jar", "jogl-all.jar"}
    rows = [line.split() for line in files["runtime/licences/README.txt"].decode().splitlines()]
    assert ["openjdk", "1.0", "MIT"] in rows
    assert ["py5", "2", "BSD"] in rows


def test_the_zip_points_to_the_source_of_its_own_java_and_processing(programs):
    readme = bundle()["runtime/licences/README.txt"].decode()
    for words in "Maker (Build7)", "jdk21u/tree/jdk-21.0.3-ga", "Processing 4.9", "processing4":
        assert words in readme


def test_a_wheel_with_no_licence_stops_the_zip(programs, capsys):
    programs.unlicensed = {"deeper"}
    assert "deeper-2 comes with no licence" in last_words(capsys, code=2)


def test_a_jar_with_no_known_licence_stops_the_zip(programs, capsys, monkeypatch):
    monkeypatch.setitem(WHEEL_FILES, "deeper", ["deeper/new.jar"])
    assert "licence of deeper/new.jar is not known" in last_words(capsys, code=2)


def test_a_conda_package_with_no_licence_stops_the_zip(programs, capsys, monkeypatch):
    monkeypatch.setitem(CONDA_PACKAGES, "libnew", ["Library/bin/new.dll"])
    assert "libnew comes with no licence" in last_words(capsys, code=2)


def test_the_packages_are_those_that_windows_needs(programs):
    packages = {name.split("/")[4] for name in bundle() if "site-packages" in name}
    assert {"py5", "platformdirs", "pywin32", "deeper"} <= packages
    assert {"pyobjc", "a", "bin", "pytest", "spdx"} & packages == set()


def test_an_installed_wheel_knows_its_needs_and_its_licence(copy, programs, tmp_path, monkeypatch):
    (copy / "run.py").unlink()
    about = tmp_path / "site" / "game_sketchbook-1.dist-info"
    write(about / "METADATA", "Requires-Dist: py5\nRequires-Dist: pytest; extra == 'test'")
    write(about / "licenses" / "LICENSE", "Ours")
    monkeypatch.syspath_prepend(about.parent)
    assert runtime.project_needs() == {"py5"}
    assert bundle()["LICENSE.txt"] == b"Ours\r\n"


def test_a_tool_that_fails_is_done_without(programs):
    programs.broken = {"mamba", "jlink"}
    java = {name.removeprefix("runtime/java/") for name in bundle() if "/java/" in name}
    assert java == {"bin/jsound.dll", "DISCLAIMER", "release"}


@pytest.mark.parametrize("broken", [{"mamba", "conda"}, {"pip"}])
def test_a_failed_download_leaves_no_zip(programs, capsys, broken):
    programs.broken = broken
    assert "Check the network" in last_words(capsys, code=1)


@pytest.mark.parametrize(("trouble", "code"), [(OSError("disk full"), 1), (KeyboardInterrupt, 130)])
def test_trouble_while_writing_keeps_the_old_zip(programs, capsys, monkeypatch, trouble, code):
    def fail(*_):
        raise trouble

    write(Path("out.zip"), "old")
    monkeypatch.setattr(zipfile.ZipFile, "write", fail)
    last_words(capsys, "out.zip", "--replace", code=code)
    assert Path("out.zip").read_text() == "old"


def test_a_zip_is_replaced_only_when_asked(programs, capsys):
    write(Path("out.zip"), "old")
    assert "--replace" in last_words(capsys, "out.zip", code=2)
    assert Path("out.zip").read_text() == "old"
    assert "quest.bat" in bundle("--replace")


@pytest.mark.parametrize(
    ("name", "mend"), [("", "name a file"), ("run.py", "end in .zip"), ("no/a.zip", "make it")]
)
def test_a_bad_name_for_the_zip_is_explained(programs, capsys, name, mend):
    assert mend in last_words(capsys, name, "--replace", code=2)


@pytest.mark.parametrize("name", ["a/why?.txt", "a/aux.py", "a./b", "lib/Maze.py", "x" * 131])
def test_a_name_that_windows_would_refuse_is_refused(name):
    with pytest.raises(ValueError, match="Windows"):
        windows_zip.check_names(["lib/maze.py", "lib/console.py", name])


def test_a_teachers_model_answer_is_left_out_and_named(copy, capsys):
    write(copy / "shop" / "task.md", "Answer: ../sketches/pong/pong.py")
    write(copy / "sketches" / "pong" / "pong.py")
    assert windows_zip.source_files(["sketches/pong"]) == {}
    assert "Leaving out sketches/pong/pong.py" in capsys.readouterr().err


def test_a_mistake_in_pyproject_is_explained(copy, programs, capsys):
    write(copy / "pyproject.toml", "[project]\ndependencies = ['py5 >']")
    assert "pyproject.toml" in last_words(capsys, code=2)


def test_in_a_copy_the_installed_command_bundles_that_copy(copy, monkeypatch):
    monkeypatch.setenv("PATH", os.fspath(copy))  # where there is no conda tool
    monkeypatch.delenv("MAMBA_EXE", raising=False)
    monkeypatch.delenv("CONDA_EXE", raising=False)
    write(copy / "sketches" / "only-here.zip")
    done = sketchbook("bundle", cwd=copy / "sketches")
    assert "Leaving out sketches/only-here.zip" in done.stderr
    assert (done.returncode, "install micromamba" in done.stderr.splitlines()[-1]) == (1, True)
