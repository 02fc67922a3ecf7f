"""Casts and layouts of set-ups whose first reading misleads."""

import pytest

from interpreter.games.layouts import worlds
from interpreter.games.passage import read_passage
from scope.reader import Reader

READER = Reader()


def passage_of(text):
    return read_passage(READER, text.replace("@", "The following conditions apply:"))


SORTS = {
    "a number with no noun counts no other sort": (
        "Two cooks—J and K—and two waiters—R and S—will staff two cafes: Dock and Mill. Exactly "
        "three of the four will work at each cafe. @ J works at Dock.",
        ["Dock, Mill", "J, K, R, S"],
    ),
    "a full list takes no more": (
        "A caterer must decide whether to serve each of three dishes—borscht, dal, and fondue—hot "
        "or cold. @ If the borscht is served hot, the dal is served cold.",
        ["borscht, dal, fondue", "hot, cold"],
    ),
    "a phrase before a list is not of it": (
        "For a relay, a swimmer, a cyclist, and a runner must be chosen from four people: F, G, H, "
        "and J. @ F is not the swimmer. G is the cyclist or the runner.",
        ["F, G, H, J", "swimmer, cyclist, runner"],
    ),
    "the first of a list is not its noun": (
        "Engineers must test a probe's guidance, heating, power, and water systems. @ The guidance "
        "system is tested before the power system.",
        ["guidance, heating, power, water"],
    ),
    "two ways": (
        "Three drugs—V, W, and X—are given. Each is given either orally or by injection. @ V is "
        "given by injection. X is given orally.",
        ["V, W, X", "orally, injection"],
    ),
    "values that the rules tell apart": (
        "Three talks—F, G, and H—are shown, some of which were filmed indoors and the rest "
        "outdoors. @ F was filmed outdoors. G was filmed indoors.",
        ["F, G, H", "indoors, outdoors"],
    ),
    "values that the rules only call the same": (
        "Three acts—F, G, and H—are staged. Each is staged either in the tent or in the barn. @ F "
        "and G are staged in the same venue.",
        ["F, G, H", "tent, barn"],
    ),
    "days between two ends": (
        "A fair begins on a Monday and ends on a Thursday. It has two jugglers, Al and Bo, and two "
        "singers, Cy and Di. One person performs each day. @ Al performs before Cy.",
        ["Al, Bo, Cy, Di", "Monday, Tuesday, Wednesday, Thursday"],
    ),
    "days that are not a run": (
        "A tutor sees three pupils—Gus, Hana, and Ivan. She sees two on Tuesday and one on "
        "Thursday. @ Gus is seen on Tuesday.",
        ["Gus, Hana, Ivan", "Tuesday, Thursday"],
    ),
    "lists to choose from": (
        "A manager will order furniture. The chairs available are the Aero and the Basis; the desks "
        "available are the Linea and the Metro; and the lamps available are the Ray and the Sol. @ "
        "If the Aero is ordered, the Metro is not. The Sol is ordered only if the Linea is ordered.",
        ["Aero, Basis, Linea, Metro, Ray, Sol"],
    ),
    "kinds of counted things": (
        "A panel is to read six proposals, two each in art, law, and physics, one at a time. @ The "
        "first proposal is in physics.",
        ["1, 2, 3, 4, 5, 6", "art, law, physics"],
    ),
    "numbers with gaps": (
        "A cleaner must visit rooms 11, 12, 21, and 22, one room at a time. @ Room 21 is visited "
        "before room 12.",
        ["room 11, room 12, room 21, room 22"],
    ),
}


@pytest.mark.parametrize(("text", "expected"), SORTS.values(), ids=SORTS)
def test_sorts(text, expected):
    assert sorted(", ".join(sort.members) for sort in passage_of(text).casts[0].sorts) == expected


SUBTYPES = {
    "folk": (
        "A label will release five albums. Two of them, F and G, are jazz albums; the other three, "
        "R, S, and T, are folk albums. @ A folk album is released first.",
        "R S T",
    ),
    "mali": (
        "A museum will display three of six masks. Masks F and G come from Ghana, H and J from "
        "Mali, and K and L from Togo. @ At least one mask from Mali is displayed.",
        "H J",
    ),
    "play": (
        "Two novels and two plays will be translated. The novels are by Adler and Cohn; the plays "
        "are by Roca and Toro. @ Adler's novel is translated before Roca's play.",
        "Roca Toro",
    ),
}


@pytest.mark.parametrize("word", SUBTYPES)
def test_subtypes(word):
    text, expected = SUBTYPES[word]
    cast = passage_of(text).casts[0]
    assert sorted(map(cast.name, cast.subtypes[word])) == expected.split()


def test_a_list_in_steps_is_in_order():
    cast = passage_of(
        "Two crates, F and G, are bound for three ports: first Bari, then Corfu, and finally Split. "
        "@ F is unloaded at an earlier port than G."
    ).casts[0]
    assert [sort.members for sort in cast.sorts if sort.ordered] == [["Bari", "Corfu", "Split"]]


def test_a_gapped_clause_gives_its_list_a_noun():
    cast = passage_of(
        "A walk has three checkpoints. The volunteers are Ravi, Sara, and Theo; the snacks, figs, "
        "juice, and water. @ Water is handed out at the last checkpoint."
    ).casts[0]
    assert [cast.sorts[s].members for s in cast.sorts_named("snack")] == [
        ["figs", "juice", "water"]
    ]


def cheap_worlds(text):
    found = worlds(passage_of(text))
    return [world for cost, world in found if cost < found[0][0] + 1]


def test_some_are_left_out_where_the_groups_lack_room():
    found = cheap_worlds(
        "Two boats, the Heron and the Tern, will carry three sailors apiece. The sailors are F, G, "
        "H, J, K, L, and M. @ F is on the Heron."
    )
    assert any(world.layout.selects for world in found)


def test_sharing_a_group_is_no_network():
    found = cheap_worlds(
        "Four guests—F, G, H, and J—ride in two cars, numbered 1 and 2. @ F rides with G. H does "
        "not ride with J."
    )
    assert not any(world.layout.network for world in found)


def test_a_value_for_each_two_members_makes_a_grid():
    found = cheap_worlds(
        "Three tasters—Lam, Moss, and Nye—try three teas: F, G, and H. On each tea, each taster is "
        "either pleased or displeased. @ Lam is pleased with F."
    )
    assert any(len(world.layout.hub) == 2 for world in found)


def test_names_after_all_the_lists_do_not_divide_them():
    cast = passage_of(
        "Four wines, two red—F and G—and two white—X and Y—will each be tasted once by the owner, "
        "Ruiz, and once by the chef, Sato. @ Ruiz tastes F before Sato tastes X."
    ).casts[0]
    assert "ruiz" not in cast.subtypes
