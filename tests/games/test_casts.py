"""The cast that is read from a passage: its sorts, their members and their subtypes."""

import random

import pytest

from interpreter.games.passage import read_passage
from interpreter.games.signs import Signs
from interpreter.games.sorts import Cast, Sort
from interpreter.games.traits import with_traits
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
        ["1, 2, 3, 4", "plums, figs"],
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
    "a noun that the names share": (
        f"Jars F, G, and H stand on three racks, called the top, middle, and bottom racks. {RULES} "
        "F is on the top rack.",
        ["jar F, jar G, jar H", "top, middle, bottom"],
    ),
    "a name with and in it": (
        f"A cafe has three dishes: soup, fish and chips, and pie. {RULES} Soup is served before pie.",
        ["soup, fish and chips, pie"],
    ),
    "a name that opens with an ordinal": (
        f"A club runs four courses—baking, first aid, judo, and yoga. {RULES} Judo is before yoga.",
        ["baking, first aid, judo, yoga"],
    ),
    "things after the same preposition": (
        "A joiner picks one wood for the door, one for the stairs, and one for the porch. "
        f"The woods are ash, elm, oak, and yew. {RULES} Ash is picked for the door or the porch.",
        ["ash, elm, oak, yew", "door, stairs, porch"],
    ),
    "kinds after the same verb": (
        "A tray holds five buns. At least one is a bagel, and at least one is a scone. "
        f"{RULES} The first bun is a scone.",
        ["1, 2, 3, 4, 5", "bagel, scone"],
    ),
    "places at which the rules put things": (
        f"A clerk must decide which of three deeds—F, G, and H—to keep in a safe and which on a desk. "
        f"{RULES} If F is in the safe, G is on the desk. H is in the safe.",
        ["F, G, H", "safe, desk"],
    ),
    "kinds with their numbers": (
        f"A pen holds five birds: a goose, two hens, and two ducks. {RULES} No hen is next to a duck.",
        ["1, 2, 3, 4, 5", "goose, hen, duck"],
    ),
    "two divisions in one sentence": (
        "Six hats are shown in turn. Two are for boys, and four are for girls; three are wool and "
        f"three are straw. {RULES} The first hat is wool. The last hat is for boys.",
        ["1, 2, 3, 4, 5, 6", "boys, girls", "wool, straw"],
    ),
    "hours that are named one by one": (
        "Three tugs—F, G, and H—leave a pier. One leaves at 8 A.M., one at 11 A.M., and one at 3 P.M. "
        f"{RULES} F leaves before G.",
        ["8 A.M., 11 A.M., 3 P.M.", "F, G, H"],
    ),
    "sums that are named one by one": (
        "There are three inns—F, G, and H. One costs $40, another costs $55, and the other costs $90. "
        f"{RULES} F costs $55.",
        ["$40, $55, $90", "F, G, H"],
    ),
    "seasons in the order of the text": (
        f"Three yachts—F, G, and H—are launched, each in the spring or the fall. {RULES} "
        "F is launched in the fall.",
        ["F, G, H", "spring, fall"],
    ),
    "this year and next": (
        f"A town will paint three piers—F, G, and H—either this year or next year. {RULES} "
        "F is painted next year.",
        ["F, G, H", "this year, next year"],
    ),
    "a week that starts on Sunday": (
        "A fair opens on Sunday and closes on Thursday. Three clowns—Al, Bo, and Cy—appear. "
        f"{RULES} Al appears on Monday.",
        ["Al, Bo, Cy", "Sunday, Monday, Tuesday, Wednesday, Thursday"],
    ),
    "things of each kind in each metal": (
        "A shop shows four items: two pins (one brass, one steel) and two cups (one brass, one steel). "
        f"{RULES} The brass pin is shown before the steel cup.",
        ["1, 2, 3, 4", "brass, steel", "pin, cup"],
    ),
    "one choice from each of two lists": (
        "Each of three pies—F, G, and H—has a filling—fig or plum—and a crust—oat or rye. "
        f"{RULES} F has fig. G has rye.",
        ["F, G, H", "fig, plum", "oat, rye"],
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


SUBTYPES = {
    "the rest, a sentence later": (
        "Five vans—F, G, H, J, and K—leave. F and G are tankers. The other three vans are trailers. "
        "F leaves before H.",
        "trailer",
        {"H", "J", "K"},
    ),
    "a verb phrase": (
        "There are four guides—Al, Bo, Cy, and Di. Of the guides, only Al and Cy speak Thai. "
        f"{RULES} A guide who speaks Thai is hired.",
        "thai",
        {"Al", "Cy"},
    ),
    "a word in some names": (
        f"Three signs go on the front door, the back door, and the gate. {RULES} "
        "No door has the sign that the gate has.",
        "door",
        {"front door", "back door"},
    ),
    "titles before letters": (
        f"The crew members are cooks F and G and waiters H and J. {RULES} F is hired.",
        "waiter",
        {"H", "J"},
    ),
    "a kind that cuts across two lists": (
        "Three oaks—F, G, and H—and three elms—J, K, and L—are felled. F, G, and K are saplings. "
        f"{RULES} No sapling is felled first.",
        "sapling",
        {"F", "G", "K"},
    ),
    "a couple": (
        f"Two couples—Al and Bo, and Cy and Di—sit on stools 1 through 4. {RULES} "
        "No one sits next to his or her spouse.",
        "couple 2",
        {"Cy", "Di"},
    ),
}


@pytest.mark.parametrize(("passage", "word", "expected"), SUBTYPES.values(), ids=SUBTYPES)
def test_subtypes(passage, word, expected):
    assert subtype(casts_of(passage)[0], word) == expected


def sort_with(cast, name):
    return next(sort for sort in cast.sorts if name in sort.members)


@pytest.mark.parametrize(
    ("sentence", "member", "ordered"),
    [
        ("A bus calls at three towns—Rye, Ash, and Oban, in that order.", "Rye", True),
        ("A bus calls at three towns—Rye, Ash, and Oban.", "Rye", False),
        ("From left to right, the stalls are Rye, Ash, and Oban.", "Rye", True),
        ("There are three medals: gold, silver, and bronze.", "gold", True),
        (
            "There are three decks: the lower deck, the main deck, and the upper deck.",
            "main deck",
            True,
        ),
        ("A crew sweeps three lanes—First, Second, and Third.", "Second", False),
    ],
)
def test_which_lists_are_in_order(sentence, member, ordered):
    assert sort_with(casts_of(sentence)[0], member).ordered is ordered


def test_a_series_is_put_in_its_order():
    cast = casts_of("Cups come in three sizes: large, small, and medium.")[0]
    assert members(cast) == ["small, medium, large"]


def test_a_list_that_the_rules_compare_may_be_a_scale():
    casts = casts_of(
        "Four jams—F, G, H, and J—are judged. Each jam receives an A, a B, or a C.",
        RULES,
        "F receives a higher mark than G. H receives a B.",
    )
    assert [sort_with(cast, "A").ordered for cast in casts[:2]] == [False, True]


@pytest.mark.parametrize(
    ("passage", "member", "noun"),
    [
        (
            "Four guides speak Thai, Urdu, or Zulu. Each knows one of these languages. Al knows Thai.",
            "Thai",
            "language",
        ),
        ("A shop has three cats. The cats' names are Fig, Gus, and Hex.", "Fig", "cat"),
        (
            f"Ida and Joe each pick a toy. {RULES} Each child picks a kite. Ida is first.",
            "Ida",
            "child",
        ),
    ],
)
def test_a_list_gets_a_noun_from_afar(passage, member, noun):
    assert noun in sort_with(casts_of(passage)[0], member).nouns


def test_lists_that_nothing_relates_may_be_one_sort():
    casts = casts_of(
        "The pilots are Al, Bo, and Cy. The nurses are Di, Ed, and Flo.",
        RULES,
        "Al boards before Di.",
    )
    assert ["Al, Bo, Cy, Di, Ed, Flo"] in [members(cast) for cast in casts]


def test_what_members_share_may_be_a_sort_without_names():
    casts = casts_of(
        "Three pupils—Al, Bo, and Cy—have hobbies.",
        RULES,
        "Al shares a hobby with Bo. Cy shares no hobby with Al.",
    )
    assert any(cast.sorts_named("hobby") for cast in casts)


def test_the_rules_begin_with_the_first_sentence_about_a_member():
    text = "Three tugs—F, G, and H—dock. Each tug docks once. The pier is long. F docks before G."
    assert read_passage(READER, text).setup == 3


def test_an_office_that_the_set_up_gives_to_one_is_a_trait():
    passage = read_passage(
        READER,
        f"Al, Bo, and Cy play cards. One of them is the dealer. {RULES} Al sits next to the dealer.",
    )
    cost, cast = next(with_traits(passage.casts[0], Signs(passage).rules))
    assert cost < 0
    assert cast.sorts[-1].members == ["dealer"]


@pytest.mark.parametrize(
    ("word", "member"), [("wooden", "wood"), ("steel-hulled", "steel"), ("cellist", "cello")]
)
def test_a_member_goes_by_the_words_derived_from_its_name(word, member):
    cast = Cast([Sort(["wood", "steel", "cello"])])
    assert [cast.name(found) for found in cast.find(word)] == [member]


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
