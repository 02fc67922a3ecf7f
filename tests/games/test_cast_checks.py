"""Casts and layouts of set-ups whose first reading misleads, and which the text and the rules correct."""

import pytest

from interpreter.games.layouts import worlds
from interpreter.games.passage import read_passage
from scope.reader import Reader

READER = Reader()


def passage_of(text):
    return read_passage(READER, text.replace("@", "The following conditions apply:"))


def names(cast, sorts=None):
    chosen = cast.sorts if sorts is None else [cast.sorts[sort] for sort in sorts]
    return sorted(", ".join(sort.members) for sort in chosen)


SORTS = {
    "hours that share their half of the day": (
        "Three plays—F, G, and H—start at 11, 1, and 3 P.M. @ F starts before G.",
        ["11 A.M., 1 P.M., 3 P.M.", "F, G, H"],
    ),
    "hours that only a rule lists": (
        "Three cats—F, G, and H—are groomed. @ The groomings start at 1:00, 2:00, and 3:00. "
        "F is groomed before G.",
        ["1:00, 2:00, 3:00", "F, G, H"],
    ),
    "lists of the rules that overlap": (
        "Two buyers, Al and Bo, travel. @ Each trip of Al was to Bern, Graz, or Linz. Each "
        "trip of Bo was to Bern, Metz, or Nice. Al went to Graz.",
        ["Al, Bo", "Bern, Graz, Linz, Metz, Nice"],
    ),
    "a pair of which the rules name one, and ask for the same": (
        "Four maps—F, G, H, and J—have been divided between a museum and a school. @ F went to the "
        "school. G and H went to the same owner.",
        ["F, G, H, J", "museum, school"],
    ),
    "pairs that are counted are no sort": (
        "A grower has three beds—Ash, Elm, and Oak—each divided into a north strip and a south "
        "strip. Each of the six strips is sown with either beans or peas. @ The north strip of Ash "
        "is sown with peas.",
        ["Ash, Elm, Oak", "beans, peas", "north strip, south strip"],
    ),
    "counted things pick from a list as long": (
        "A diner will order exactly three pies. Each pie is of one of three fruits—fig, lime, or "
        "plum. @ At least one pie is fig. No pie is plum.",
        ["1, 2, 3", "fig, lime, plum"],
    ),
    "lists that a reading cut short within their whole": (
        "Six books will be reviewed, once each: novels by Ames, Boyd, and Cole, and memoirs by "
        "Ross, Shaw, and Tate. @ The Ames is reviewed before the Tate.",
        ["Ames, Boyd, Cole, Ross, Shaw, Tate"],
    ),
    "a pair that a number bears out": (
        "Two kitchens—East and West—each need a cook and a porter. Four hires—Al, Bo, Cy, and "
        "Di—each take just one of the two jobs. @ Al is a cook. Bo has the same job as Cy.",
        ["Al, Bo, Cy, Di", "East, West", "cook, porter"],
    ),
    "a written list completes one that was cut short": (
        "Three dogs—F, G, and H—visit a groomer. Each dog gets just one service, which is a bath, "
        "a clip, or a rinse. @ F has a bath. G has a rinse.",
        ["F, G, H", "bath, clip, rinse"],
    ),
    "a written list that no reading gave": (
        "Three inns—F, G, and H—are in a guide, which notes only whether an inn offers golfing, "
        "riding, or sailing. @ F offers golfing. G does not offer sailing.",
        ["F, G, H", "golfing, riding, sailing"],
    ),
    "lists of which the rules say the same": (
        "A cook will buy two fruits and two nuts. The fruits are limited to figs, limes, and plums, "
        "and the nuts to almonds, cashews, and pecans. @ If figs are bought, pecans are bought.",
        ["fig, lime, plum, almond, cashew, pecan"],
    ),
    "sums of money continue no other numbers": (
        "A depot runs three buses, known as buses 1, 2, and 3. The fare on each is $4, $5, or $6. "
        "@ Bus 1 costs $5.",
        ["$4, $5, $6", "bus 1, bus 2, bus 3"],
    ),
    "a number that picks from the lists does not join some of them": (
        "A shop has eight kites. Three of the kites are boxes (F, G, and H), three are deltas (P, Q, "
        "and R), and two are sleds (X and Y). It will display exactly five. @ If F is displayed, P is.",
        ["F, G, H, P, Q, R, X, Y"],
    ),
    "a phrase beside a list is not of it": (
        "Three vases—F, G, and H—are sold during a two-day fair, Tuesday and Wednesday. @ F is sold "
        "on Tuesday.",
        ["F, G, H", "Tuesday, Wednesday"],
    ),
    "years that are named one by one": (
        "Three dams—F, G, and H—are built. Work on one will begin in 2031, on another in 2033, and "
        "on the third in 2034. @ F is not begun in 2033.",
        ["2031, 2033, 2034", "F, G, H"],
    ),
    "as many letters as things": (
        "Four vases are sold. The Mings are P and Q, and the Tangs are R and S. @ P is sold before R.",
        ["P, Q, R, S"],
    ),
    "half hours": (
        "Three bands—F, G, and H—play in three consecutive half-hour slots beginning at 7 P.M. "
        "@ F plays at 8 P.M.",
        ["7 P.M., 7:30 P.M., 8 P.M.", "F, G, H"],
    ),
    "a range with glosses": (
        "A judge gives each of five rugs—F, G, H, J, and K—a single grade, from grade 1 (the coarsest) "
        "to grade 3 (the finest). @ F is finer than G.",
        ["F, G, H, J, K", "grade 1, grade 2, grade 3"],
    ),
    "every part of the day that is listed": (
        "Three pilots—F, G, and H—fly on Monday and Tuesday. Each day has a morning flight, a noon "
        "flight, and an evening flight. @ F has no evening flight. G has a morning flight.",
        ["F, G, H", "Monday, Tuesday", "morning, noon, evening"],
    ),
    "two offices, of which the rules name one": (
        "Four scouts—F, G, H, and J—go in two canoes, canoe 1 and canoe 2. One of the scouts in a "
        "canoe will serve as its paddler and the other as its lookout. @ F is a lookout.",
        ["F, G, H, J", "canoe 1, canoe 2", "paddler, lookout"],
    ),
    "so many for each group": (
        "A cook fills two trays—a red tray and a blue tray—with exactly three buns each. Each bun is "
        "made by one of two bakers: Ada or Bix. @ Ada makes exactly two of the buns.",
        ["1, 2, 3, 4, 5, 6", "Ada, Bix", "red tray, blue tray"],
    ),
    "more things than kinds": (
        "A child buys exactly five toys. The shop has only three kinds of toys—balls, dolls, and "
        "kites. @ At most two of the toys are dolls.",
        ["1, 2, 3, 4, 5", "balls, dolls, kites"],
    ),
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
    assert names(passage_of(text).casts[0]) == expected


NOUNS = {
    "pier": (
        "A port has piers 11, 12, and 14. Ships from Bari, Cork, and Riga arrive, each at one of these "
        "piers. @ The ship from Bari arrives at pier 12.",
        "pier 11, pier 12, pier 14",
    ),
    "trio": (
        "A concert will consist of four trios. The players will be drawn from a class of five—Al, Bo, "
        "Cy, Di, and Ed. @ Al plays in exactly two trios. Bo plays in the first trio.",
        "1, 2, 3, 4",
    ),
    "sport": (
        "Each of three pupils—Al, Bo, and Cy—plays exactly one sport. The school offers only golf, "
        "polo, and rugby. @ Al does not play golf. Bo plays the same sport as Cy.",
        "golf, polo, rugby",
    ),
}


@pytest.mark.parametrize("noun", NOUNS)
def test_a_noun_goes_to_the_sort_for_which_the_rules_use_it(noun):
    text, expected = NOUNS[noun]
    cast = passage_of(text).casts[0]
    assert names(cast, cast.sorts_named(noun)) == [expected]


SUBTYPES = {
    "sled": (
        "Four kites—Ada, Bix, Cyd, and Dov—are flown. Ada and Bix are deltas. Cyd and Dov are sleds. "
        "@ A delta is flown first.",
        "Cyd Dov",
    ),
    "partner": (
        "A firm has five architects. Three of the architects—Al, Bo, and Cy—are partners, and the "
        "others—Di and Ed—are interns. @ A partner arrives first.",
        "Al Bo Cy",
    ),
    "couple 2": (
        "Three doubles teams enter a club: Al and Bo, Cy and Di, and Ed and Flo. Each player takes one "
        "of two courts, court 1 or court 2. @ No player takes the same court as his or her partner.",
        "Cy Di",
    ),
    "italy": (
        "A tour stops in four cities, two in each of two countries: Italy (Bari and Pisa) and Spain "
        "(Leon and Vigo). @ Bari is visited before Leon. The first city visited is in Italy.",
        "Bari Pisa",
    ),
    "cook": (
        "An inn must hire a staff of exactly three from a list of six: three cooks (Al, Bo, and Cy) "
        "and three maids (Di, Ed, and Flo). @ At least one cook is hired.",
        "Al Bo Cy",
    ),
    "peru": (
        "Four guests—two from Peru and two from Chile—will speak. The Peruvian guests are Al and Bo; "
        "the Chilean guests are Cy and Di. @ A guest from Peru speaks first.",
        "Al Bo",
    ),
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


def first_world(text):
    return worlds(passage_of(text))[0][1]


def test_a_sort_that_cannot_fill_a_stated_grid_is_not_its_hub():
    world = first_world(
        "Three tasters—Lam, Moss, and Nye—try three teas: F, G, and H. On each tea, each taster is "
        "either pleased or displeased. @ Lam is pleased with F."
    )
    assert names(world.cast, world.layout.hub) == ["F, G, H", "Lam, Moss, Nye"]


def test_there_are_as_many_places_as_things_that_the_rules_order():
    world = first_world(
        "Three sleds—Arrow, Bolt, and Comet—race. Six riders—F, G, H, J, K, and L—ride them, two to a "
        "sled. @ F rides Arrow. Arrow finishes ahead of Bolt. G's sled finishes second."
    )
    assert len(world.times) == 3


def test_opposed_rows_are_the_lines_of_a_plan():
    world = first_world(
        "Four cats—F, G, H, and J—are put in six pens. Pens 1 through 3 form the upper row and pens 4 "
        "through 6 form the lower row. @ F is in the lower row. G is not in the same row as H."
    )
    assert world.layout.lines == ((0, 1, 2), (3, 4, 5))


def test_a_word_that_is_defined_is_a_trait():
    world = first_world(
        "Three inns—F, G, and H—each get one, two, or three stars. An inn is recommended if, and only "
        "if, it gets three stars. F gets more stars than G."
    )
    assert world.cast.named("recommend")


def test_what_only_some_undergo_is_a_trait():
    world = first_world(
        "Four talks—F, G, H, and J—are given one at a time. One or more of the talks will be filmed. "
        "@ F is given before G. If H is filmed, J is not filmed."
    )
    assert world.cast.named("film")


def test_things_that_are_only_counted_all_take_part():
    assert not first_world(SORTS["more things than kinds"][0]).layout.selects


def test_pairs_may_be_posts_for_all_but_one():
    found = worlds(
        passage_of(
            "A club enters two boats, boat 1 and boat 2. Each has two stations, bow and stern, to be "
            "filled from five sailors: F, G, H, J, and K. @ F is at the bow on boat 1."
        )
    )
    assert any(len(world.layout.hub) == 2 for cost, world in found if cost < found[0][0] + 1)


def test_a_cast_that_the_rules_speak_against_is_marked():
    pooled, *others = passage_of(SORTS["lists of which the rules say the same"][0]).casts
    assert not pooled.misfits
    assert [cast.misfits for cast in others if len(cast.sorts) == 2] == [True]


def test_a_one_to_one_table_is_not_also_tried_the_other_way_round():
    found = worlds(passage_of("Three tugs—F, G, and H—use piers 1, 2, and 3. @ F uses pier 1."))
    assert len({world.layout.hub for _, world in found}) == 1


@pytest.mark.parametrize(
    ("numbering", "order"),
    [
        ("numbered 1 through 3, starting from the right", "right"),
        ("numbered 1 through 3, beginning at the top", "higher"),
        ("numbered 1 through 3 from the top down", "higher"),
        ("numbered 1 to 3, slot 1 being the highest", "higher"),
    ],
)
def test_the_end_at_which_the_numbers_start_gives_the_direction(numbering, order):
    text = f"Three jars—F, G, and H—are put in three slots. The slots are {numbering}. @ F is in slot 2."
    assert first_world(text).to_start(order)


def test_being_chosen_with_another_is_no_link():
    world = first_world(
        "A chef will serve some of five dishes: F, G, H, J, and K. @ F cannot be served with G. H cannot "
        "be served with J. If K is served, F is served."
    )
    assert world.layout.selects


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (
            "Four jurors—F, G, H, and J—sit in a box that has a front row and a back row. Each row has "
            "two seats, numbered 1 and 2. @ F sits in the front row. G sits directly behind H.",
            "front row, back row",
        ),
        (
            "A rack has three levels—top, middle, and bottom—and each level has a left bay and a right "
            "bay. Six crates—F, G, H, J, K, and L—are stored. @ F is in a left bay. G is directly above H.",
            "top, middle, bottom",
        ),
    ],
)
def test_the_lines_of_a_plan_lie_the_way_that_the_rules_cross_them(text, lines):
    plans = [world for _, world in worlds(passage_of(text)) if world.layout.sides is not None]
    assert {names(world.cast, [world.layout.sides])[0] for world in plans} == {lines}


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
        "H, J, P, Q, and R. @ F is on the Heron."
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


def test_things_that_are_matched_by_their_number_alone_are_an_assumption():
    text = "Three tours leave, on days 1, 2, and 3, each with Al or Bo. @ The first tour has Al."
    assert passage_of(text).casts[0].assumptions == ["There is one tour for each day."]


def test_a_list_takes_the_plural_before_it_that_the_rules_use():
    text = (
        "The only extras offered on the cars at a city garage are a radio, a rack, and a tow bar. "
        "There are three cars—F, G, and H. @ F has more extras than G. H has a rack."
    )
    cast = passage_of(text).casts[0]
    assert names(cast, cast.sorts_named("extra")) == ["radio, rack, tow bar"]


@pytest.mark.parametrize(
    ("text", "trait"),
    [
        (
            "Four vans—F, G, H, and J—are fixed, one per day from Monday through Thursday. Exactly "
            "two of the vans will be waxed. @ F is waxed. G is fixed before any van that is waxed.",
            "wax",
        ),
        (
            "Four designs—F, G, H, and J—differ in price, and exactly one will be chosen. "
            "@ Either F or G is chosen. H is cheaper than J.",
            "choose",
        ),
    ],
)
def test_a_number_that_leaves_all_their_places_counts_a_trait(text, trait):
    world = worlds(passage_of(text))[0][1]
    assert trait in names(world.cast)
    assert not world.layout.selects


@pytest.mark.parametrize(
    ("text", "subtypes"),
    [
        (
            "A cook will serve two soups and one salad. She will choose the soups from among "
            "three—S, T, and U—and the salads from among four—B, C, D, and E. @ If B is served, so is S.",
            {"soup": 3, "salad": 4},
        ),
        (
            "A buyer will take three rugs chosen from six: G, H, and J, which are round, and Q, R, "
            "and S, which are square. @ At least one round rug is taken. If G is taken, so is Q.",
            {"round": 3, "square": 3},
        ),
    ],
)
def test_each_list_keeps_its_own_description(text, subtypes):
    found = passage_of(text).casts[0].subtypes
    assert {word: len(found.get(word, ())) for word in subtypes} == subtypes
