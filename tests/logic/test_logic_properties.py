"""Seeded random formulas, checked against brute force and against NLTK's model checker."""

from itertools import combinations, product
from random import Random

import nltk
from logic_builders import PLAIN, ann, bo, cat, dog, it, random_formula, see, x

from grammar.operations import children, free_variables, replace_node, subformulas
from grammar.terms import Among, And, Atom, Const, Equal, Iff, Implies, Not, Or, Quant
from scope.logic import Model, canonical, equivalent, holds, merge, prove
from scope.logic.sampling import Sample
from scope.logic.vocabulary import vocabulary


def possible_facts(domain):
    atoms = (cat(x), dog(x), see(x, x))
    return [(a.predicate, row) for a in atoms for row in product(domain, repeat=len(a.args))]


def random_model(rng):
    domain = ("Ann", "Bo", "c", "d")[: rng.randint(2, 4)]
    density = rng.random()
    facts = tuple(fact for fact in possible_facts(domain) if rng.random() < density)
    return Model(domain, facts, ((it, rng.choice(domain)),))


def nltk_text(f):
    """The formula in NLTK's notation, with counting spelt out. It shares no code with ours."""

    def term(t):
        return t.name.lower() if isinstance(t, Const) else f"x{t.index}"

    def at_least(number, var, text):
        zs = [f"z{n}" for n in range(number)]
        claims = [f"(exists {var}.(({var} = {w}) & {text}))" for w in zs]
        claims += [f"({a} != {b})" for a, b in combinations(zs, 2)]
        return f"(exists {' '.join(zs)}.({' & '.join(claims)}))" if zs else "(ann = ann)"

    parts = [nltk_text(child) for child in children(f)]
    match f:
        case Atom(predicate, args):
            return f"{predicate.name}({','.join(map(term, args))})"
        case Equal(left, right):
            return f"({term(left)} = {term(right)})"
        case Among(member, members):
            return nltk_text(Or(tuple(Equal(member, m) for m in members)))
        case Not():
            return f"(-{parts[0]})"
        case Quant(kind, var, _, _, count):
            v, fits = term(var), f"({parts[0]} & {parts[1]})"
            if kind == "forall":
                return f"(all {v}.({parts[0]} -> {parts[1]}))"
            if kind == "exists":
                return f"(exists {v}.{fits})"
            if kind == "the":
                return f"((exists {v}.{fits}) & -{at_least(2, v, parts[0])})"
            low = at_least(count.low, v, fits)
            return low if count.high is None else f"({low} & -{at_least(count.high + 1, v, fits)})"
    return "(" + {And: " & ", Or: " | ", Implies: " -> ", Iff: " <-> "}[type(f)].join(parts) + ")"


def nltk_holds(expression, model):
    valuation = nltk.Valuation([("ann", "Ann"), ("bo", "Bo"), ("it", dict(model.constants)[it])])
    for atom in (cat(x), dog(x), see(x, x)):
        valuation[atom.predicate.name] = set(model.relations.get(atom.predicate, ()))
    domain = set(model.domain)
    return nltk.Model(domain, valuation).satisfy(expression, nltk.Assignment(domain))


def rescopings(f):
    """Each way to move one quantifier over its parent. Many change the meaning."""
    for node in subformulas(f):
        for q in children(node):
            if isinstance(q, Quant):
                moved = Quant(q.kind, q.var, q.restrictor, replace_node(node, q, q.body), q.count)
                yield replace_node(f, node, moved)


def variants(rng, depth, **options):
    f = random_formula(rng, depth, **options)
    return [f, *(g for g in rescopings(f) if not free_variables(g))]


def test_formulas_called_equivalent_agree_under_nltk():
    rng, checked = Random(1), 0
    while checked < 30:
        f, *others = variants(rng, 2, quantifiers=PLAIN, compare=False)
        for g in others:
            if equivalent(f, g):
                checked += 1
                one, other = (nltk.sem.Expression.fromstring(nltk_text(h)) for h in (f, g))
                for model in (random_model(rng) for _ in range(3)):
                    assert nltk_holds(one, model) == nltk_holds(other, model) == holds(f, model)


def test_equal_forms_and_merged_formulas_agree_on_random_models():
    rng, checked = Random(2), 0
    while checked < 100:
        formulas = variants(rng, 3)
        for g, first in zip(formulas, merge(formulas), strict=True):
            f = formulas[0] if canonical(g) == canonical(formulas[0]) else formulas[first]
            if f is not g:
                checked += 1
                assert all(
                    holds(f, m) == holds(g, m) for m in (random_model(rng) for _ in range(8))
                )


def test_truth_tables_agree_with_the_model_checker():
    rng = Random(3)
    for _ in range(150):
        f = random_formula(rng, 3)
        sample, number = Sample(vocabulary([f]), 3, 64), rng.randrange(64)
        assert holds(f, sample.model(number)) == bool(sample.truth(f) >> number & 1)


def test_verdicts_are_sound_against_brute_force():
    rng, seen = Random(4), set()
    facts = possible_facts(("Ann", "Bo"))
    worlds = [
        Model(("Ann", "Bo"), chosen, ((it, referent.name),))
        for size in range(len(facts) + 1)
        for chosen in combinations(facts, size)
        for referent in (ann, bo)
    ] + [random_model(rng) for _ in range(100)]
    for _ in range(25):
        premises, hypothesis = [random_formula(rng, 1) for _ in range(3)], random_formula(rng, 2)
        proof = prove(premises, hypothesis)
        seen.add(proof.verdict)
        for world, value in ((proof.example, True), (proof.counterexample, False)):
            if world:
                assert holds(And(tuple(premises)), world) and holds(hypothesis, world) == value
        allowed = {"entailed": {True}, "contradicted": {False}, "inconsistent": set()}
        if proof.verdict in allowed:
            needed = And(tuple(premises[index] for index in proof.premises))
            assert {holds(hypothesis, w) for w in worlds if holds(needed, w)} <= allowed[
                proof.verdict
            ]
    assert seen == {"entailed", "contradicted", "neutral", "inconsistent"}
