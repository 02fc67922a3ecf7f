"""The cast that is read from a passage: its sorts, their members and their subtypes."""

import random

import pytest

from interpreter.games.passage import read_passage
from scope.reader import Reader

READER = Reader()
RULES = "The following conditions apply:"


def casts_of(*sentences):
    return read_passage(READER, " ".join(sentences)).casts


def members(cast):
    return sorted(", ".join(sort.members) for sort in cast.sorts)


CASES = {
    "list after a colon": (
        "A kiosk stocks three drinks: cider, cocoa, and tea. The cocoa is cheaper than the tea.",
        ["cider, cocoa, tea"],
    ),
    "counted places": (
        f"Three tugs—Ajax, Bruno, and Cora—are painted on four consecutive days. {RULES} "
        "Ajax is painted on the second day.",
        ["1, 2, 3, 4", "Ajax, Bruno, Cora"],
    ),
    "parts of the day": (
        f"Four ponies—F, G, H, and J—are groomed on Monday and Tuesday, one in the morning and one "
        f"in the afternoon. {RULES} F is groomed in the morning.",
        ["F, G, H, J", "Monday, Tuesday", "morning, afternoon"],
    ),
    "either of two values": (
        f"Three kites—F, G, and H—are flown. Each kite is either plain or striped. {RULES} "
        "F is striped.",
        ["F, G, H", "plain, striped"],
    ),
    "values that no rule uses": (
        f"Three kites—F, G, and H—are flown. Each kite is either plain or striped. {RULES} "
        "F is flown before G.",
        ["F, G, H"],
    ),
    "shares of a whole": (
        f"A barge carries five crates—two crates of salt and three crates of rice. {RULES} "
        "The first crate is salt.",
        ["1, 2, 3, 4, 5", "salt, rice"],
    ),
    "couples": (
        f"Three couples—Al and Bo, Cy and Di, and Ed and Flo—sit on stools 1 through 6. {RULES} "
        "Al sits next to Cy.",
        ["Al, Bo, Cy, Di, Ed, Flo", ", ".join(f"stool {n}" for n in range(1, 7))],
    ),
    "sums of money": (
        f"Three drivers—Al, Bo, and Cy—are fined. Each fine is $1,000, $2,000, or $3,000. {RULES} "
        "Al pays $2,000.",
        ["$1,000, $2,000, $3,000", "Al, Bo, Cy"],
    ),
    "values that a rule brings in": (
        f"Three rugs—F, G, and H—are sold. {RULES} Each rug is sold once, and each is sent either "
        "by air or by sea. F is sent by air.",
        ["F, G, H", "air, sea"],
    ),
    "people and as many things that they do": (
        f"Three notes were each written by one of Al, Bo, or Cy. {RULES} Al wrote the first note.",
        ["1, 2, 3", "Al, Bo, Cy"],
    ),
    "roles": (
        f"Three sailors—Al, Bo, and Cy—crew two boats—F and G. Each boat has exactly one skipper "
        f"and exactly one lookout. {RULES} Al is the skipper of F.",
        ["Al, Bo, Cy", "F, G", "skipper, lookout"],
    ),
    "the working week": (
        f"Three ponies—F, G, and H—are shod, each on a different weekday. {RULES} "
        "F is shod on Tuesday.",
        ["F, G, H", "Monday, Tuesday, Wednesday, Thursday, Friday"],
    ),
    "parts after their whole": (
        f"A cook bakes four pies—two with plums and two with figs. {RULES} "
        "The first pie is baked with figs.",
        ["1, 2, 3, 4", "plum, fig"],
    ),
    "a sentence that is not read whole": (
        "Come what may, and willy nilly so, four tugs—Ajax, Bruno, Cora, and Duke—up and off to "
        f"with two piers: North and South. {RULES} Ajax goes to North.",
        ["Ajax, Bruno, Cora, Duke", "North, South"],
    ),
    "a list without a noun": (
        f"Keepers feed the otters, the seals, the penguins, and the walruses. {RULES} "
        "The otters are fed before the seals.",
        ["otters, seals, penguins, walruses"],
    ),
    "names that only the clues give": (
        "Ana finished before Bo. Cy finished after Bo. Di finished first.",
        ["Ana, Bo, Cy, Di"],
    ),
    "things that only the clues describe": (
        "The red kite is higher than the blue kite. The green kite is the lowest.",
        ["red kite, blue kite, green kite"],
    ),
}


@pytest.mark.parametrize(("passage", "expected"), CASES.values(), ids=CASES)
def test_sorts(passage, expected):
    assert members(casts_of(passage)[0]) == expected


def subtype(cast, word):
    return {cast.name(member) for member in cast.subtypes[word]}


def test_coordinated_lists_are_one_sort_or_else_two():
    united, apart = casts_of(
        "Two cooks—Al and Bo—and three waiters—Cy, Di, and Ed—are hired.", RULES, "Al is hired."
    )
    assert members(united) == ["Al, Bo, Cy, Di, Ed"]
    assert subtype(united, "cook") == {"Al", "Bo"}
    assert members(apart) == ["Al, Bo", "Cy, Di, Ed"]


def test_rules_may_give_subtypes():
    cast = casts_of(
        "Four kites—F, G, H, and J—are flown.", RULES, "F and G are red.", "H and J are blue."
    )[0]
    assert subtype(cast, "blue") == {"H", "J"}


def test_amounts_have_a_unit():
    cast = casts_of(
        "Three inns—F, G, and H—are judged. Each inn gets one, two, or three crowns.",
        RULES,
        "F gets more crowns than G.",
    )[0]
    assert [(sort.unit, sort.numbers) for sort in cast.sorts] == [("", None), ("crown", [1, 2, 3])]


def test_a_member_has_aliases():
    cast = casts_of("There are three huts: a cedar hut, a pine hut, and an oak hut.")[0]
    assert cast.find("pine") == cast.find("the pine hut") == [cast.members(0)[1]]


def test_a_plain_passage_is_read_once(monkeypatch):
    read = []
    analyse = READER.analyse
    monkeypatch.setattr(
        READER,
        "analyse",
        lambda text, *rest, **more: read.append(text) or analyse(text, *rest, **more),
    )
    casts_of("Three tugs—Ajax, Bruno, and Cora—arrive.", "Ajax arrives before Cora.")
    assert len(read) == 2


@pytest.mark.parametrize("text", ["", "?!", "Of of of.", "Three—:"])
def test_nonsense_has_no_sorts(text):
    assert not casts_of(text)[0].sorts


def test_hours_belong_to_parts_of_the_day():
    cast = casts_of("Three tugs—F, G, and H—leave at 9 A.M., 11 A.M., and 2 P.M.")[0]
    assert subtype(cast, "morning") == {"9 A.M.", "11 A.M."}


def test_a_name_may_set_a_subtype_apart():
    cast = casts_of(
        "A dealer sells four rugs—two from Peru (F and G) and two from Iran (H and J).",
        RULES,
        "No rug from Peru is sold first.",
    )[0]
    assert subtype(cast, "peru") == {"F", "G"}
    assert cast.find("Peru")


def test_an_owner_sets_a_subtype_apart():
    cast = casts_of(
        "Ida owns two vans: F and G. Joe owns two vans: H and J.", RULES, "Ida's vans leave first."
    )[0]
    assert subtype(cast, "joe") == {"H", "J"}


@pytest.mark.parametrize("seed", range(10))
def test_a_garbled_passage_still_gives_sorts_with_members(seed):
    chance = random.Random(seed)
    words = chance.choice(list(CASES.values()))[0].split()
    for _ in range(3):
        words.insert(chance.randrange(len(words)), words.pop(chance.randrange(len(words))))
    casts = casts_of(*words)
    assert casts
    assert all(sort.members for cast in casts for sort in cast.sorts)
