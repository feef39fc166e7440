"""A class's spreadsheet works as quest tables."""

import pytest

from lib.quests import Tables, load_tables


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "ours.csv").write_bytes(text.encode())
        return load_tables(tmp_path / "ours.csv")

    return load


@pytest.mark.parametrize(
    "text",
    [
        'items,attributes\nhelm,"salt, pepper"\n#1 [hat],\n```\n',
        "\ufeffOur ideas;\r\n;\r\nItem;Attribute\r\nhelm;salt, pepper\r\n#1 [hat];\r\n;\r\n",
        "Desk\tAttributes\tItems\ndesk-01\t\thelm\ndesk-02\tsalt, pepper\t#1 [hat]",
        'items, attributes\nitems = ["helm", "#1 [hat]"]\nattributes = ["salt, pepper"]',
    ],
)
def test_the_headings_say_which_column_is_which(load, text):
    assert load(text) == Tables(["helm", "#1 [hat]"], ["salt, pepper"])


@pytest.mark.parametrize("top", ["", "Items\n", "#Our ideas\n\nitem\n"])
def test_a_plain_list_keeps_whole_names_and_drops_its_heading_and_notes(load, top):
    names = load(top + "C# manual\npotion #9\nhelm  # from desk 4").items
    assert names == ("C# manual", "potion #9", "helm")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("thing,quality\nhelm,glory", "line 1: .*headings items and attributes"),
        ("items,attributes\nhelm,salt, pepper", "line 2: column 3 has no heading"),
        ('items,attributes\nhelm,"glory\nhat,doom', "line 3: a quote is wrong"),
        ("items,attributes\nhelm,\nhat,", "under the heading attributes"),
        ("Items\nhelm\n\nAttributes\nglory", "line 4: a plain list holds only items"),
    ],
)
def test_an_unclear_spreadsheet_gets_a_message(load, text, message):
    with pytest.raises(ValueError, match=message):
        load(text)
