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


@pytest.mark.parametrize(
    "text",
    [
        "# Ours\n\n| **Items** | Attributes |\n|:--|--:|\n| `oak staff` | wet socks |\n| cap | |",
        "Our items and attributes\nattribute|item\nwet socks|oak staff\n|cap\n# the end",
        "+--+--+\n| Desk | Item | Attribute |\n| 1 | oak staff | wet socks |\n| 2 | cap | - |",
        "┌─┬─┐\n│ items │ attributes │\n│ oak staff │ wet socks │\n│ cap │ │\n└─┴─┘",
        "```\nItems       Attributes\n-----       ----------\noak staff   wet socks\ncap\n```",
        "attributes   items\nwet socks  oak staff  # from desk 4\n             cap",
        "items\tattributes\n-----\t-----\noak staff\twet socks\ncap",
    ],
)
def test_a_table_may_be_typed_with_bars_or_spaces(load, text):
    assert load(text) == Tables(["oak staff", "cap"], ["wet socks"])


def test_one_space_is_enough_between_single_words(load):
    assert load("item attribute\ncap luck\nmug fog") == Tables(["cap", "mug"], ["luck", "fog"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("items attributes\ncap luck\noak staff fog", "line 3: it is not clear which column"),
        ("items   attributes\ncap     luck\noak staff fog", "line 3: it is not clear"),
        ("items   attributes\ncap     luck\n    fog", "line 3: it is not clear"),
        ("| items | attributes |\n| cap | luck |\n\nThank you", r"line 4: put \| between"),
        ("items|attributes\ncap|luck|fog", "line 2: column 3 has no heading"),
        ("items,attributes\ncap,luck\nmug | fog", "line 3: put ',' between"),
        ('items|attributes\ncap|"wet\nsocks"|', "line 2: a quote is not closed"),
        ("cap|luck\nmug|fog", "line 1: .*headings items and attributes"),
        ("cap     luck", "line 1: .*headings items and attributes"),
        ("cap 4 7 1", "line 1: write one item on each line"),
        ("cap  luck\nmug  fog", "line 1: this may be one name or columns"),
        ("name price\ncap 4\nmug 2.5", "line 2: this may be one name or columns"),
        ("## Items\ncap\n## Attributes\nluck", "line 3: a plain list holds only items"),
    ],
)
def test_a_whole_row_never_becomes_one_name(load, text, message):
    with pytest.raises(ValueError, match=message):
        load(text)


@pytest.mark.parametrize("number", ["12", "2.5", "-3", "$40", "50%", "1-3", "(7)", "1/2", "1 000"])
def test_a_number_by_itself_is_not_an_item(load, number):
    with pytest.raises(ValueError, match=r"line 2: .* is a number"):
        load(f"Goblin\n{number}\nTroll\n5\n")


def test_a_column_of_numbers_is_not_a_column_of_names(load):
    with pytest.raises(ValueError, match="line 1: there are only numbers under the heading items"):
        load("Item,Name,Attribute\n1,helm,glory\n2,mop,doom")
    assert load("Item,Attribute\n1984,glory\nmop,doom").items == ("1984", "mop")


@pytest.mark.parametrize(
    "names",
    [("key 1", "key 2", "key 3"), ("🎩", "R2", "mug"), ("cap", "size 9 boot", "oak  staff", "mug")],
)
def test_a_name_in_a_plain_list_may_have_a_number_or_an_extra_space(load, names):
    assert load("Items\n-----\n" + "\n".join(names)).items == Tables(names, ["luck"]).items
