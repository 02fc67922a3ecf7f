import subprocess
import sys
from itertools import combinations_with_replacement, permutations

import pytest
from logic_builders import (
    PLAIN,
    ann,
    at_least,
    at_most,
    bo,
    both,
    cat,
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
    scopings,
    see,
    some,
    the,
    word,
    x,
    y,
    z,
)

from grammar.errors import InputError
from grammar.terms import TRUE, Among, Equal, Implies, Modal, Not, Var
from scope.logic import Model, canonical, equivalent, holds, merge, relate

SAME_FORM = [
    (every(x, cat(x), red(x)), every(y, cat(y), red(y))),
    (every(x, cat(x), red(x)), no(x, cat(x), Not(red(x)))),
    (every(x, cat(x), red(x)), every(x, TRUE, Implies(cat(x), red(x)))),
    (at_most(2)(x, cat(x), red(x)), Not(at_least(3)(x, red(x), cat(x)))),
    (some(x, cat(x), both(red(x), red(ann))), both(red(ann), some(x, cat(x), red(x)))),
    (
        every(x, cat(x), both(red(x), dog(x))),
        both(every(x, cat(x), dog(x)), every(x, cat(x), red(x))),
    ),
    (Among(it, (ann, bo)), either(Equal(bo, it), Equal(it, ann))),
    scopings(every, every),
    scopings(some, some),
    scopings(the, the),
    scopings(the, exactly(9)),
    scopings(the, most),
]


@pytest.mark.parametrize(("f", "g"), SAME_FORM)
def test_normal_forms_meet(f, g):
    assert canonical(f) == canonical(g)
    assert merge([f, Not(f), g]) == [0, 1, 0]


@pytest.mark.parametrize(
    ("f", "g", "kind"),
    [
        (*scopings(every, some), "second stronger"),
        (*scopings(some, at_least(9)), "first stronger"),
        (*scopings(exactly(1), exactly(1)), "independent"),
        (*scopings(exactly(9), exactly(8)), "independent"),
        (*scopings(the, every), "first stronger"),
        (
            every(x, cat(x), every(y, cat(y), see(x, y))),
            every(x, cat(x), see(x, x)),
            "first stronger",
        ),
        (exactly(2)(x, cat(x)), both(at_least(2)(x, cat(x)), at_most(2)(x, cat(x))), "equivalent"),
        (Equal(it, ann), Equal(bo, ann), "second stronger"),
    ],
)
def test_relations(f, g, kind):
    assert relate(f, g).kind == kind
    assert equivalent(f, g) is (kind == "equivalent")


def test_no_pair_of_quantifiers_is_undecided_and_countermodels_separate():
    for pair in combinations_with_replacement([*PLAIN, most, many, few, exactly(4)], 2):
        f, g = scopings(*pair)
        relation = relate(f, g)
        assert relation.kind != "undecided"
        assert (merge([f, g]) == [0, 0]) == (relation.kind == "equivalent")
        for world, true, false in ((relation.only_first, f, g), (relation.only_second, g, f)):
            assert world is None or (holds(true, world) and not holds(false, world))


def test_a_difference_too_large_to_show_is_not_equivalence():
    f, g = (at_least(n)(x, cat(x)) for n in (10**6, 10**6 + 1))
    assert equivalent(f, g) is None
    assert merge([f, g]) == [0, 1]


def test_merging_falls_back_on_a_proof():
    f = some(x, cat(x), red(x))
    g = either(f, some(x, cat(x), both(red(x), dog(x))), some(x, cat(x), both(Not(dog(x)), red(x))))
    h = either(*g.parts[1:])
    assert canonical(g) != canonical(h)
    assert merge([g, h]) == [0, 0]


def test_ten_quantifiers_and_wide_atoms():
    variables = [Var(n) for n in range(10)]
    wide = word("send", "verb", "subj obj at from to")

    def nest(order):
        f = both(wide(*variables[:5]), wide(*variables[5:]))
        for var in order:
            f = (some if var.index < 3 else every)(var, word(f"n{var.index}")(var), f)
        return f

    orders = [[*start, *variables[3:]] for start in permutations(variables[:3])]
    assert merge([*map(nest, orders), nest(variables[::-1])]) == [0] * 6 + [6]


def test_merging_does_not_import_z3():
    code = "import sys, scope.logic; sys.exit('z3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("f", [cat(z), Modal("can", cat(ann))])
def test_open_and_raw_formulas_are_refused(f):
    for call in (canonical, lambda f: equivalent(f, TRUE), lambda f: holds(f, Model(("Ann",)))):
        with pytest.raises(InputError, match="closed, settled"):
            call(f)


def test_a_users_model():
    world = Model.of(["Ann", "Bo"], {cat(x).predicate: [["Bo"]]}, {it: "Bo"})
    assert holds(both(cat(it), cat(bo), Not(cat(ann))), world)
    with pytest.raises(InputError, match="Cy"):
        Model.of(["Ann"], {cat(x).predicate: [["Cy"]]})
