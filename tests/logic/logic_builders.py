"""Short ways to write formulas, and seeded random ones."""

from grammar.terms import (
    TRUE,
    Among,
    And,
    Atom,
    Compare,
    Const,
    Count,
    Equal,
    Iff,
    Implies,
    Not,
    Or,
    Predicate,
    Quant,
    Var,
)

x, y, z = Var(0), Var(1), Var(2)
ann, bo, cy, di = map(Const, ("Ann", "Bo", "Cy", "Di"))
it = Const("it", proper=False)


def word(name, kind="noun", roles="subj", modifiers=(), distance=None, unit=""):
    predicate = Predicate(name, kind, tuple(roles.split()), modifiers, distance, unit)
    return lambda *args: Atom(predicate, args)


def quantifier(kind, count=None):
    return lambda var, restrictor, body=TRUE: Quant(kind, var, restrictor, body, count)


def between(low, high):
    return quantifier("count", Count(low, high))


def exactly(number):
    return between(number, number)


def at_least(number):
    return between(number, None)


def at_most(number):
    return between(0, number)


def both(*parts):
    return And(parts)


def either(*parts):
    return Or(parts)


every, some, the, most, many, few = map(
    quantifier, ["forall", "exists", "the", "most", "many", "few"]
)
no = exactly(0)
cat, dog, red = word("cat"), word("dog"), word("red", "adjective")
see = word("see", "verb", "subj obj")
PLAIN = [every, some, no, the, exactly(1), exactly(2), at_least(2), at_most(1)]


def scopings(outer, inner):
    return outer(x, cat(x), inner(y, dog(y), see(x, y))), inner(
        y, dog(y), outer(x, cat(x), see(x, y))
    )


def random_formula(rng, depth, scope=(), quantifiers=(*PLAIN, most, many, few), compare=True):
    """Variables are drawn from a small pool, so they are often shadowed."""

    def part(scope=scope, depth=depth - 1):
        return random_formula(rng, depth, scope, quantifiers, compare)

    def term():
        return rng.choice(
            [*scope, *scope, *scope, ann, it, bo][: 3 * len(scope) + rng.randint(1, 3)]
        )

    if depth <= 0:
        atoms = [cat(term()), dog(term()), see(term(), term())]
        return rng.choice([*atoms, *atoms, Equal(term(), term()), Among(term(), (ann, bo))])
    draw, var = rng.random(), rng.choice((x, y, z))
    inner = (*scope, var)
    if draw < 0.55:
        return rng.choice(quantifiers)(var, part(inner, rng.choice((0, 0, depth - 1))), part(inner))
    if draw < 0.6 and compare:
        excess = rng.choice((Count(1, None), Count(0, 0)))
        return Compare(var, part(inner), part(inner), excess, rng.randint(1, 2))
    if draw < 0.7:
        return Not(part())
    return rng.choice((both, both, either, Implies, Iff))(part(), part(depth=0))
