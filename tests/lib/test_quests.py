"""The quest generator, and the tables that a class can edit."""

import copy
import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib.quests import Quest, QuestGenerator, Tables, load_tables
from lib.reading.tables import MAX_FILE_BYTES, MAX_NAMES, SHIPPED_TABLES, Reward

ITEMS = 'items = ["helm", "dragon’s café"]\n'
ATTRIBUTES = 'attributes = ["glory", "勇気"]\n'
CLEAN = ITEMS + ATTRIBUTES
REWARDS = CLEAN + "[rewards]\n"

seeds = st.integers()
# "a of b" and "b of c" let different entries spell the same prize.
few_names = st.lists(st.sampled_from(["a", "A", "c", "a of b", "b of c"]), min_size=1, max_size=3)


def quests(generator, count=40):
    return [generator.generate() for _ in range(count)]


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "ours.toml"

    def save_and_load(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return load_tables(path)

    return save_and_load


def test_each_reward_has_its_own_sentence():
    assert str(Quest("helm", "glory", "gold", 5)) == "Find the helm of glory for 5 gold."
    assert Quest("bulldog", "grossness", "health", 5).pay == "5 increased health"
    assert Quest("shield", "retribution", "ammo", 10).pay == "10 increased ammo capacity"


def test_a_seed_gives_the_same_quest_on_every_computer():
    assert (
        str(QuestGenerator(seed=7).generate())
        == "Find the bulldog of terrible puns for 4 increased ammo capacity."
    )


def test_every_shipped_name_and_every_default_amount_comes_up():
    drawn = quests(QuestGenerator(seed=1), 2000)
    items, attributes = {quest.item for quest in drawn}, {quest.attribute for quest in drawn}
    assert (len(items), len(attributes)) == (14, 20)
    assert items > {"helm", "shield", "bulldog"}
    assert attributes > {"glory", "retribution", "grossness"}
    for kind, least, most in [("gold", 5, 25), ("health", 3, 10), ("ammo", 2, 10)]:
        amounts = {quest.amount for quest in drawn if quest.reward == kind}
        assert amounts == set(range(least, most + 1))


@given(seeds, few_names, few_names)
def test_no_quest_comes_twice_running_nor_a_prize_if_there_is_another(seed, items, attributes):
    tables = Tables(items, attributes, [Reward("gold", 1, 2)])
    for before, after in pairwise(quests(QuestGenerator(seed, tables))):
        assert str(before) != str(after)
        assert before.prize != after.prize or len(tables.items) * len(tables.attributes) == 1


@given(st.none() | seeds)
def test_a_copy_shares_the_tables_and_goes_on_alike(seed):
    generator = QuestGenerator(seed)
    generator.generate()
    twin = copy.deepcopy(generator)
    assert twin.tables is generator.tables
    assert quests(twin) == quests(generator)


def test_bad_arguments_say_what_to_use():
    with pytest.raises(TypeError, match="load_tables"):
        QuestGenerator(tables="ours.toml")
    with pytest.raises(ValueError, match="gold, health, ammo"):
        Quest("helm", "glory", "silver", 5)


def test_only_the_listed_rewards_are_paid(load):
    tables = load(REWARDS + "ammo = 4\ngold = [998, 999]")
    pay = {quest.pay for quest in quests(QuestGenerator(1, tables))}
    assert pay == {"998 gold", "999 gold", "4 increased ammo capacity"}


def test_the_rewards_in_the_shipped_comment_are_the_defaults(load):
    text = re.sub(r"# (\[rewards]|\w+ = )", r"\1", SHIPPED_TABLES.read_text("utf-8"))
    assert "\n[rewards]" in text
    assert load(text) == load_tables(SHIPPED_TABLES)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        f"```toml\n{CLEAN}```\n",
        CLEAN.replace("\n", "\r\n\r\n"),
        "\nMs. Lee's quests\nPeriod 3\n\n" + CLEAN,
        re.sub(r'"(.*?)"', r"“\1”", CLEAN),
        re.sub(r'"(.*?)"', r"„\1“", CLEAN),
        re.sub(r'"(.*?)"', "\u2018\\1’", CLEAN),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace("é", "e\u0301"),
        CLEAN.replace('"helm"', '" helm ", "HELM"'),
    ],
)
def test_files_as_people_save_them_read_like_clean_ones(load, text, encoding):
    assert load(text, encoding) == Tables(["helm", "dragon’s café"], ["glory", "勇気"])


@pytest.mark.parametrize("quotes", ['"{}"', "“{}”"])
@pytest.mark.parametrize("name", ["“magic” bean", "yes, “sir” hat", "12” ruler", "Hawai\u2018i"])
def test_curly_quotes_inside_a_name_are_kept(load, name, quotes):
    assert load(f"items = [{quotes.format(name)}, “helm”]\n{ATTRIBUTES}").items == (name, "helm")


def test_one_name_to_a_line_is_a_list_of_items(load):
    attributes = load_tables(SHIPPED_TABLES).attributes
    assert load("# Ours\nmop\n\n tin hat \nkite") == Tables(["mop", "tin hat", "kite"], attributes)


def test_tables_at_the_limits_are_accepted(load):
    names = [f"{number:040}" for number in range(MAX_NAMES)]
    assert load(f"items = {names}\nattributes = {names}").items == tuple(names)


MISTAKES = [
    ("", "items is missing: add"),
    (ITEMS + 'atributes = ["a"]', "did you mean attributes"),
    (CLEAN + "colour = 1", "use one of items, attributes, rewards"),
    ("Title\n" + ITEMS + 'attributes = ["a" "b"]', "line 3: a comma"),
    (ITEMS + 'attributes = ["a"\n\n', "line 2: .* closing ]"),
    (ITEMS + "attributes = [glory]", "line 2: write"),
    (ITEMS + 'attributes = ["a\\c"]', "line 2: .* backslash"),
    (CLEAN + ITEMS, "line 3: this key is here twice"),
    (ITEMS + "attributes = []", "attributes: give a list"),
    (ITEMS + 'attributes = "glory"', "attributes: give a list"),
    (ITEMS + 'attributes = ["a", 7]', "name 2 .* in quotes"),
    (ITEMS + 'attributes = [" \u200b"]', "blank"),
    (ITEMS + 'attributes = ["a\\nb"]', "control character"),
    (ITEMS + 'attributes = ["a”, “b"]', "run together"),
    *[
        (ITEMS + f"attributes = [{names}]", "line 2: two names have run together")
        for names in ("“a” “b”", "“a, “b’s”", "“a”; “b”", "„a, „b“", "«a» «b»", "\u2018a, \u2018b’")
    ],
    *[(ITEMS + "attributes = " + scrap * 60_000, "line 2") for scrap in ('"\\', "“", "„a")],
    *[(f"helm\n{line}", "line 2: write one item") for line in ("a, b", "- a", "items: a")],
    (ITEMS + f"attributes = {['a' * 41]}", "40 characters"),
    (ITEMS + f"attributes = {['a'] * (MAX_NAMES + 1)}", "at most 1,000"),
    (ITEMS + "attributes = " + "[" * 5000, "too deep"),
    (CLEAN + "#" * MAX_FILE_BYTES, "too large"),
    (CLEAN + "gold = 5", r"under a line that says \[rewards]"),
    (CLEAN + 'rewards = ["gold"]', r"write a line \[rewards]"),
    ("[rewards]\ngold = 5\n" + CLEAN, "move items above"),
    (REWARDS, "at least one reward"),
    (REWARDS + "helth = 5", "did you mean health"),
    (REWARDS + "gold = [9, 2]", "smaller number first"),
    (REWARDS + "gold = [1, 2, 3]", "the least and the most"),
    *[(REWARDS + f"gold = {bad}", "1 to 999") for bad in (0, 1000, 2.5, "true", '"5"')],
    ('items = ["a", "A"]\nattributes = ["b"]\n[rewards]\ngold = 5', "only one quest"),
]


@pytest.mark.parametrize(("text", "mend"), MISTAKES, ids=[mend for _, mend in MISTAKES])
def test_a_mistake_gets_one_line_with_the_file_the_place_and_the_mend(load, text, mend):
    with pytest.raises(ValueError, match=rf"\A.*ours\.toml.*{mend}.*\Z"):
        load(text)


@given(st.integers(0, len(REWARDS) + 13), st.text('[]{}=,."“’#\\\n a1', max_size=3), seeds)
def test_any_typo_gives_working_tables_or_one_line(load, position, typo, seed):
    text = REWARDS + "gold = [5, 9]"
    try:
        tables = load(text[:position] + typo + text[position + 1 :])
    except ValueError as error:
        lines = str(error).splitlines()
    else:
        lines = str(QuestGenerator(seed, tables).generate()).splitlines()
    assert len(lines) == 1
