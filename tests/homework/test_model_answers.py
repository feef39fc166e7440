"""The commands that must pass a simple.py by."""

from classroom import games
from classroom.bundle import windows_zip


def test_a_model_answer_is_not_listed_as_a_game():
    assert (games.ROOT / "sketches" / "keymaster" / "simple.py").is_file()
    assert "simple" not in games.names()


def test_the_windows_zip_has_no_model_answer():
    files = windows_zip.our_files()
    assert "sketches/keymaster/keymaster.py" in files
    assert not [name for name in files if "simple" in name]
