"""Typed files read the same however they were saved."""

import locale
import os
import sys
from types import SimpleNamespace

import pytest

from lib.reading import textfile
from lib.reading.textfile import read_text

TEXT = "Zoë’s café\n#@aA#\n"
LIMIT = 1000


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_and_line_end_reads_alike(tmp_path, encoding, newline):
    path = tmp_path / "map.txt"
    path.write_bytes(TEXT.replace("\n", newline).encode(encoding))
    assert read_text(str(path), LIMIT) == TEXT


def pretend_to_be(monkeypatch, system, code_page):
    monkeypatch.setattr(textfile, "sys", SimpleNamespace(platform=system, stderr=sys.stderr))
    monkeypatch.setattr(locale, "getencoding", lambda: code_page)


@pytest.mark.parametrize(
    ("system", "own"),
    [("darwin", "UTF-8"), ("linux", "cp1250"), ("win32", "cp1252"), ("win32", "cp65001")],
)
@pytest.mark.parametrize(
    "words", ["crème brûlée", "Hélène", "Anaïs", "Muñoz, Íñigo", "Søren", "¿qué?", "£5 m³"]
)
def test_western_accents_are_not_taken_for_other_latin_letters(
    tmp_path, monkeypatch, system, own, words
):
    pretend_to_be(monkeypatch, system, own)
    text = f'items = ["helm", "rubber duck", "{words}"]\nattributes = ["glory", "soggy socks"]\n'
    (tmp_path / "ours.toml").write_bytes(text.encode("cp1252"))
    assert read_text(tmp_path / "ours.toml", LIMIT) == text


@pytest.mark.parametrize(
    ("own", "encoding", "words"),
    [
        ("cp1250", "cp1250", "żelazny hełm, książka"),
        ("cp1250", "cp1250", "bűvös gyűrű"),
        ("cp1253", "cp1253", "κράνος της δόξας"),
        ("cp1254", "cp1254", "ışıklı kılıç"),  # noqa: RUF001 - Turkish
        ("cp1257", "cp1257", "šalmas ir žąsų plunksnų pagalvė"),
        ("cp949", "cp949", "영광의 투구"),
        ("cp1251", "cp1252", "crème brûlée"),
        ("cp1252", "cp1251", "шлем славы"),
        ("cp1252", "cp932", "勇気のかぶと"),
        ("cp1252", "gb18030", "头盔"),
    ],
)
def test_a_guessed_encoding_is_read_and_said_once(
    tmp_path, capsys, monkeypatch, own, encoding, words
):
    pretend_to_be(monkeypatch, "win32", own)
    path, text = tmp_path / "ours.toml", f'items = ["{words}"]'
    path.write_bytes(text.encode(encoding))
    assert read_text(path, LIMIT) == read_text(path, LIMIT) == text
    (line,) = capsys.readouterr().err.splitlines()
    assert "ours.toml was read as" in line
    assert "save it as UTF-8" in line


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["#@aA#", "Мой\n#@aA#\n"])
def test_unicode_is_read_without_a_word(tmp_path, capsys, encoding, text):
    (tmp_path / "map.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "map.txt", LIMIT) == text
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("own", "text"), [("cp1252", "# sverð"), ("cp1250", "# hełm")])
def test_a_hand_out_has_no_chardet_and_reads_its_computers_own_code_page(
    tmp_path, monkeypatch, own, text
):
    pretend_to_be(monkeypatch, "win32", own)
    monkeypatch.setitem(sys.modules, "chardet", None)
    (tmp_path / "answer.py").write_bytes(text.encode(own))
    assert read_text(tmp_path / "answer.py", LIMIT) == text


@pytest.mark.parametrize("size", [0, LIMIT])
def test_any_size_up_to_the_limit_is_read(tmp_path, size):
    path = tmp_path / "map.txt"
    path.write_text("#" * size)
    assert read_text(path, LIMIT) == "#" * size


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"#" * (LIMIT + 1), "too large.*1,000 bytes"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not plain text"),
        (bytes(100), "not plain text"),
        (b"helm\0\nduck\nhat\n", "not plain text"),
        (b"{\\rtf1 #@aA#}", "not plain text"),
        (TEXT.encode("utf-16")[:-1], "not plain text"),
    ],
    ids=["large", "picture", "zeros", "stray zero", "rich text", "cut short"],
)
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(tmp_path, data, cause):
    path = tmp_path / "map.txt"
    path.write_bytes(data)
    with pytest.raises(ValueError, match=rf"\A.*map\.txt is {cause}.*\Z"):
        read_text(path, LIMIT)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"lost\.txt does not exist"):
        read_text(tmp_path / "lost.txt", LIMIT)


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(ValueError, match="is a folder"):
        read_text(tmp_path, LIMIT)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(ValueError, match="not an ordinary file"):
        read_text(tmp_path / "pipe", LIMIT)
