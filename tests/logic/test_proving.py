from concurrent.futures import ThreadPoolExecutor

import pytest
from logic_builders import (
    ann,
    at_least,
    at_most,
    bo,
    both,
    cat,
    cy,
    di,
    dog,
    either,
    every,
    exactly,
    few,
    it,
    many,
    most,
    no,
    red,
    see,
    some,
    the,
    word,
    x,
    y,
)

from grammar.orders import canonical_order, order_of_rank
from grammar.terms import FALSE, TRUE, Among, Compare, Const, Count, Equal, Iff, Not
from scope.logic import background, prove, satisfiable


def verb(name, roles, *modifiers):
    return word(name, "verb", roles, modifiers)


def order(name, low=None, high=None, unit=""):
    return word(name, "order", "subj than", distance=Count(low, high) if low else None, unit=unit)


def rank(name, place):
    return word(name, "rank", distance=Count(place, place))


def cast(noun, *members):
    return every(x, TRUE, Iff(noun(x), Among(x, members)))


def cats(quantifier, body=red):
    return quantifier(x, cat(x), body(x))


def red_dog(v):
    return both(red(v), dog(v))


def sings_before(a, b):
    return some(x, sing_at(a, x), some(y, sing_at(b, y), before(x, y)))


def pigeonholes(pigeons, holes):
    return [
        pigeons,
        holes,
        every(x, cat(x), some(y, dog(y), see(x, y))),
        every(y, dog(y), at_most(1)(x, cat(x), see(x, y))),
    ]


before, after, just_before = order("before"), order("after"), order("before", 1, 1)
sing, sing_at = verb("sing", "subj"), verb("sing", "subj occasion")
seen, be_in, be_on = verb("see", "obj"), verb("be", "subj in"), verb("be", "subj on")
adjacent = word("adjacent", "adjective", "subj to")
NAMES = [Const(f"N{n}") for n in range(20)]

ENTAILED = {
    "syllogism": ([cats(every), cat(ann)], red(ann)),
    "description": ([the(x, cat(x), Equal(x, ann)), cats(the)], red(ann)),
    "dropped role": ([verb("see", "subj obj on")(ann, bo, cy)], verb("see", "obj on")(bo, cy)),
    "compound": ([word("cat", modifiers=("farm",))(ann)], cat(ann)),
    "unspoken agent": ([verb("see", "obj on")(bo, cy)], some(x, TRUE, see(x, bo))),
    "unspoken occasion": ([sing(ann)], some(x, sing_at(ann, x))),
    "places": ([be_in(ann, bo), be_on(ann, cy)], verb("be", "subj in on")(ann, bo, cy)),
    "one event": ([sings_before(ann, bo), sings_before(bo, cy)], sings_before(ann, cy)),
    "converse": ([before(ann, bo), order("later")(cy, bo)], after(cy, ann)),
    "second opposite": ([order("longer")(ann, bo)], order("shorter")(bo, ann)),
    "distance": ([just_before(ann, bo)], after(bo, ann)),
    "distances add": ([just_before(ann, bo), just_before(bo, cy)], order("after", 2, 2)(cy, ann)),
    "distances subtract": ([just_before(ann, bo), order("before", 3)(ann, cy)], before(bo, cy)),
    "next rank": ([rank("first", 1)(ann), just_before(ann, bo)], rank("first", 2)(bo)),
    "ranks order": ([rank("newest", 1)(ann), rank("newest", 2)(bo)], order("older")(bo, ann)),
    "adjacent": ([adjacent(ann, bo)], adjacent(bo, ann)),
    "partner": ([verb("sing", "subj with")(ann, bo)], sing(bo)),
    "most overlap": ([cats(most), cats(most, dog)], cats(some, red_dog)),
    "most upward": ([cats(most, red_dog)], cats(most)),
    "many upward": ([cats(many, red_dog)], cats(many)),
    "many some": ([cats(many)], cats(some)),
    "many conservative": ([cats(many)], cats(many, lambda v: both(cat(v), red(v)))),
    "few downward": ([cats(few)], cats(few, red_dog)),
    "overlap": (
        [exactly(50)(x, cat(x)), cats(at_least(30)), cats(at_least(30), dog)],
        cats(at_least(10), red_dog),
    ),
    "a million": ([cats(exactly(10**6), red_dog)], cats(at_least(999_999))),
    "closed cast": ([cast(cat, *NAMES)], exactly(20)(x, cat(x))),
    "nested count": (
        [every(x, cat(x), exactly(7)(y, dog(y), see(x, y))), cat(ann), no(y, red(y), see(ann, y))],
        at_least(7)(y, dog(y), Not(red(y))),
    ),
    "comparison": ([Compare(x, cat(x), dog(x), Count(1, None)), dog(ann)], at_least(2)(x, cat(x))),
}
CONTRADICTED = {
    "distinct names": ([], Equal(ann, bo)),
    "ten and nine": ([cats(exactly(10))], cats(at_most(8))),
    "named members": ([cats(at_most(1)), cat(ann), cat(bo), red(ann)], red(bo)),
    "cast and count": (
        [cast(cat, ann, bo, cy, di), cats(at_least(3)), Not(red(ann))],
        Not(red(bo)),
    ),
    "asymmetry": ([before(ann, bo)], before(bo, ann)),
    "nothing between": ([just_before(ann, cy), before(ann, bo)], before(bo, cy)),
    "first": ([rank("first", 1)(ann)], after(ann, bo)),
    "last": ([rank("last", 1)(ann)], before(ann, bo)),
    "two ranks": ([rank("first", 2)(ann)], rank("first", 3)(ann)),
    "few": ([cats(few)], cats(many)),
    "pigeons": (pigeonholes(exactly(5)(x, cat(x)), TRUE), exactly(4)(x, dog(x))),
    "named pigeons": (pigeonholes(cast(cat, *NAMES[:5]), TRUE), cast(dog, *NAMES[5:9])),
    "many pigeons": (pigeonholes(exactly(30)(x, cat(x)), TRUE), exactly(29)(x, dog(x))),
}
NEUTRAL = {
    "referent": ([cat(ann)], Equal(it, ann)),
    "added role": ([seen(bo)], see(ann, bo)),
    "former": ([word("cat", modifiers=("former",))(ann)], cat(ann)),
    "tool": ([verb("write", "subj with")(ann, bo)], verb("write", "subj")(bo)),
    "ties": ([Not(before(ann, bo))], before(bo, ann)),
    "years": (
        [order("older", 1, 1, "year")(ann, cy), order("older")(ann, bo)],
        order("older")(bo, cy),
    ),
    "counted events": (
        [exactly(2)(x, sing_at(ann, x)), sings_before(ann, bo)],
        sings_before(bo, ann),
    ),
    "most restrictor": ([most(x, red_dog(x), cat(x))], most(x, dog(x), cat(x))),
    "many restrictor": ([many(x, red_dog(x), cat(x))], many(x, dog(x), cat(x))),
    "large numerals": ([cats(at_least(100))], cats(at_least(120))),
    "union": (
        [cats(at_least(2)), cats(at_least(2), dog)],
        cats(at_least(3), lambda v: either(red(v), dog(v))),
    ),
}
TABLES = {"entailed": ENTAILED, "contradicted": CONTRADICTED, "neutral": NEUTRAL}


@pytest.mark.parametrize(("verdict", "name"), [(v, name) for v in TABLES for name in TABLES[v]])
def test_verdicts(verdict, name):
    assert prove(*TABLES[verdict][name]).verdict == verdict


def test_only_the_needed_premises_are_named():
    premises = [dog(bo), cats(every), red(cy), cat(ann)]
    assert prove(premises, red(ann)).premises == (1, 3)
    assert prove(premises[:3], red(ann), presupposed=[cat(ann)]).premises == (1,)


def test_inconsistent_premises_are_reported():
    proof = prove([cat(ann), dog(bo), no(x, cat(x))], red(ann))
    assert (proof.verdict, proof.premises) == ("inconsistent", (0, 2))


def test_only_infinite_models_give_no_verdict():
    proof = prove([every(x, cat(x), some(y, cat(y), before(x, y))), cat(ann)], red(ann))
    assert proof.verdict == "unknown"
    assert "no small world" in proof.reason


def test_satisfiable():
    assert satisfiable([before(ann, bo)]) is True
    assert satisfiable([before(ann, bo), after(ann, bo)]) is False
    assert satisfiable([FALSE]) is False


def test_background_is_what_the_problem_needs():
    assert background([cat(ann), dog(bo)]) == [Not(Equal(ann, bo))]
    assert len(background([see(ann, ann), seen(ann)])) == 2


def test_results_repeat_in_any_order_and_from_threads():
    problems = [NEUTRAL["union"], NEUTRAL["ties"], ENTAILED["most overlap"]]
    expected = [prove(*problem) for problem in problems]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda problem: prove(*problem), problems[::-1])) == expected[::-1]


@pytest.mark.parametrize(
    ("end", "expected"),
    [
        ("last", ("before", True)),
        ("earliest", ("before", False)),
        ("biggest", ("larger", False)),
        ("rightmost", ("left", True)),
        ("least_popular", ("more_popular", True)),
        ("cheapest", ("more_expensive", True)),
    ],
)
def test_a_rank_belongs_to_an_order(end, expected):
    assert canonical_order(order_of_rank(end)) == expected
