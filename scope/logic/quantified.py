"""Formulas over any domain, as quantified SMT-LIB whose unsatisfiability is a proof.

Each set that is counted gets an integer size, and sound axioms tie the size to the members:
*witnesses* list the first few members, and *regions* add sizes up over a Venn diagram. The axioms
are incomplete, so a satisfiable script shows nothing. An infinite set can take any size beyond
the numerals in play; what "most", "many", "few" or a comparison measures is taken to be finite.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, permutations, product

from grammar.operations import free_variables
from grammar.terms import (
    Among,
    And,
    Atom,
    Compare,
    Const,
    Count,
    Equal,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Quant,
    Term,
    Var,
)
from scope.logic.smtlib import apply, conjunction, disjunction, implication, negation
from scope.logic.vocabulary import Vocabulary, satisfiers, thresholds, unsettled

_MOST_WITNESSES = 12
_WITNESSES_BESIDE_REGIONS = 2
_MOST_CLOSED_SETS = 6  # in one diagram
_MOST_OPEN_SETS = 3
_MOST_DIAGRAMS = 40


@dataclass(slots=True)
class _CountedSet:
    """A set of things, which may depend on `arity` outer variables."""

    number: int
    arity: int
    threshold: int = 1  # the greatest numeral that its size is held against

    @property
    def parameters(self) -> list[str]:
        return [f"v{place}" for place in range(self.arity)]

    @property
    def size(self) -> str:
        return apply(f"size{self.number}", *self.parameters)

    def has(self, member: str) -> str:
        return apply(f"set{self.number}", *self.parameters, member)


class Translation:
    def __init__(self, formulas: Sequence[Formula], words: Vocabulary) -> None:
        self._words = words
        self._sets: dict[tuple[int, str], _CountedSet] = {}
        self._names = [f"c{words.constants[name]}" for name in words.names]
        self._lines = ["(declare-sort U 0)(declare-fun many (Int) Int)"]
        self._lines += [_declare(f"c{n}", 0, "U") for n in words.constants.values()]
        self._lines += [
            _declare(f"p{n}", len(p.roles), "Bool") for p, n in words.predicates.items()
        ]
        claims = [self._write(f, {}, 0) for f in formulas]
        if len(self._names) > 1:
            claims.append(apply("distinct", *self._names))
        self._lines += [f"(assert {claim})" for claim in claims]

    def scripts(self) -> Iterator[str]:
        """Scripts to try in turn; each is unsatisfiable only if the formulas are."""
        sets = list(self._sets.values())
        few = [line for s in sets for line in _witnesses(s, _WITNESSES_BESIDE_REGIONS)]
        diagrams = enumerate(islice(_diagrams(sets), _MOST_DIAGRAMS))
        regions = [line for n, group in diagrams for line in _regions(n, group, self._names)]
        yield "".join(self._lines + few + regions)
        if pigeonholes := list(islice(_pigeonholes(sets), _MOST_DIAGRAMS)):
            yield "".join(self._lines + pigeonholes)
        if sets:
            yield "".join(self._lines + [x for s in sets for x in _witnesses(s, _MOST_WITNESSES)])

    def _term(self, term: Term, levels: Mapping[Term, int]) -> str:
        if isinstance(term, Const):
            return f"c{self._words.constants[term]}"
        if term not in levels:
            raise unsettled(term)
        return f"v{levels[term]}"

    def _write(self, f: Formula, levels: Mapping[Term, int], depth: int) -> str:
        def write(part: Formula) -> str:
            return self._write(part, levels, depth)

        match f:
            case Atom(predicate, args):
                terms = (self._term(arg, levels) for arg in args)
                return apply(f"p{self._words.predicates[predicate]}", *terms)
            case Quant():
                return self._quantifier(f, levels, depth)
            case And(parts):
                return conjunction(map(write, parts))
            case Or(parts):
                return disjunction(map(write, parts))
            case Not(body):
                return negation(write(body))
            case Implies(condition, consequence):
                return implication(write(condition), write(consequence))
            case Iff(left, right):
                return apply("=", write(left), write(right))
            case Equal(one, other):
                return apply("=", self._term(one, levels), self._term(other, levels))
            case Among(term, members):
                return disjunction(write(Equal(term, member)) for member in members)
            case Compare(var, left, right, excess, factor):
                more, less = (self._size(var, side, levels) for side in (left, right))
                return _within(f"(- {more} (* {factor} {less}))", excess)
        raise unsettled(f)

    def _quantifier(self, q: Quant, levels: Mapping[Term, int], depth: int) -> str:
        both, here = And((q.restrictor, q.body)), f"v{depth}"
        inner = {**levels, q.var: depth}

        def exists(body: str) -> str:
            return f"(exists (({here} U)) {body})"

        match q.kind:
            case "forall":
                return _forall([here], self._write(Implies(q.restrictor, q.body), inner, depth + 1))
            case "the":
                rival = self._write(q.restrictor, {**levels, q.var: depth + 1}, depth + 2)
                alone = _forall([f"v{depth + 1}"], implication(rival, f"(= {here} v{depth + 1})"))
                return exists(conjunction((self._write(both, inner, depth + 1), alone)))
            case "most" | "many" | "few":
                hits, total = (self._size(q.var, part, levels) for part in (both, q.restrictor))
                if q.kind == "most":
                    return f"(> (* 2 {hits}) {total})"
                many = f"(and (>= {hits} 1) (or (= {hits} {total}) (>= {hits} (many {total}))))"
                return many if q.kind == "many" else negation(many)
        number = satisfiers(q)
        if number in (Count(1, None), Count(0, 0)):
            some = exists(self._write(both, inner, depth + 1))
            return some if number.low else negation(some)
        return _within(self._size(q.var, both, levels, max(thresholds(number))), number)

    def _size(self, var: Var, f: Formula, levels: Mapping[Term, int], threshold: int = 1) -> str:
        """The number of values of `var` that satisfy `f`."""
        outer = sorted(free_variables(f) - {var}, key=lambda free: levels.get(free, -1))
        arity = len(outer)
        places: dict[Term, int] = {free: place for place, free in enumerate([*outer, var])}
        condition = self._write(f, places, arity + 1)
        if (counted := self._sets.get((arity, condition))) is None:
            counted = self._sets[arity, condition] = _CountedSet(len(self._sets), arity)
            signature = _binders([*counted.parameters, f"v{arity}"])
            self._lines.append(f"(define-fun set{counted.number} ({signature}) Bool {condition})")
            self._lines.append(_declare(f"size{counted.number}", arity, "Int"))
        counted.threshold = max(counted.threshold, threshold)
        return apply(f"size{counted.number}", *(self._term(free, levels) for free in outer))


def _declare(name: str, arity: int, sort: str) -> str:
    return f"(declare-fun {name} ({' U' * arity}) {sort})"


def _binders(variables: Sequence[str]) -> str:
    return "".join(f"({variable} U)" for variable in variables)


def _forall(variables: Sequence[str], body: str) -> str:
    return f"(forall ({_binders(variables)}) {body})" if variables else body


def _axiom(variables: Sequence[str], body: str) -> str:
    return f"(assert {_forall(variables, body)})"


def _within(term: str, number: Count) -> str:
    upper = "true" if number.high is None else f"(<= {term} {number.high})"
    return conjunction((f"(>= {term} {number.low})", upper))


def _witnesses(s: _CountedSet, most: int) -> Iterator[str]:
    """A set has a first, a second, ... member as far as its size goes, and no others."""
    listed = max(1, min(s.threshold, most))
    members: list[str] = []
    claims, options = [f"(>= {s.size} 0)"], [f"(>= {s.size} {listed})"]
    for place in range(1, listed + 1):
        yield _declare(f"member{s.number}_{place}", s.arity, "U")
        member = apply(f"member{s.number}_{place}", *s.parameters)
        new = [f"(not (= {member} {earlier}))" for earlier in members]
        claims.append(implication(f"(>= {s.size} {place})", conjunction([s.has(member), *new])))
        if place < listed:
            options.append(f"(and (>= {s.size} {place}) (= x {member}))")
        members.append(member)
    yield _axiom(s.parameters, conjunction(claims))
    yield _axiom([*s.parameters, "x"], implication(s.has("x"), disjunction(options)))


def _pigeonholes(sets: Sequence[_CountedSet]) -> Iterator[str]:
    """If each pigeon is in a hole, and no hole has over k, there are at most k to each hole."""
    closed = [s for s in sets if not s.arity]
    for tenants in (s for s in sets if s.arity == 1 and s.threshold > 1):
        room = tenants.threshold - 1
        for pigeons, holes in permutations(closed, 2):
            home = f"(exists ((v0 U)) (and {holes.has('v0')} {tenants.has('x')}))"
            housed = _forall(["x"], implication(pigeons.has("x"), home))
            roomy = _forall(["v0"], implication(holes.has("v0"), f"(<= {tenants.size} {room})"))
            finite = f"(< {holes.size} {holes.threshold})"
            bound = f"(<= {pigeons.size} (* {room} {holes.size}))"
            yield _axiom([], implication(conjunction((housed, roomy, finite)), bound))


def _diagrams(sets: Sequence[_CountedSet]) -> Iterator[Sequence[_CountedSet]]:
    """Groups of sets to draw together: all of them if they are few, and else each pair."""
    for arity in sorted({s.arity for s in sets}):
        group = [s for s in sets if s.arity <= arity]
        if len(group) <= (_MOST_OPEN_SETS if arity else _MOST_CLOSED_SETS):
            yield group
        else:
            yield from (p for p in combinations(group, 2) if any(s.arity == arity for s in p))


def _regions(diagram: int, sets: Sequence[_CountedSet], names: Sequence[str]) -> Iterator[str]:
    """A set's size is its named members, plus the nameless things in each of its regions."""
    parameters = max((s.parameters for s in sets), key=len)
    shares = [[f"(ite {s.has(name)} 1 0)" for name in names] for s in sets]
    claims, occupied = [], []

    def lies_in(thing: str, region: Sequence[bool]) -> str:
        sides = zip(sets, region, strict=True)
        where = [s.has(thing) if inside else negation(s.has(thing)) for s, inside in sides]
        return conjunction(where + [f"(not (= {thing} {name}))" for name in names])

    for number, region in enumerate(product((True, False), repeat=len(sets))):
        if not any(region):
            continue
        yield _declare(f"region{diagram}_{number}", len(parameters), "Int")
        yield _declare(f"sample{diagram}_{number}", len(parameters), "U")
        size = apply(f"region{diagram}_{number}", *parameters)
        sample = apply(f"sample{diagram}_{number}", *parameters)
        claims += [f"(>= {size} 0)", implication(f"(> {size} 0)", lies_in(sample, region))]
        occupied.append(implication(lies_in("x", region), f"(> {size} 0)"))
        for share, inside in zip(shares, region, strict=True):
            if inside:
                share.append(size)
    for s, share in zip(sets, shares, strict=True):
        claims.append(f"(= {s.size} {apply('+', '0', *share)})")
    yield _axiom(parameters, conjunction(claims))
    yield _axiom([*parameters, "x"], conjunction(occupied))
