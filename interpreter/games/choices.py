"""For one world, the constraints that each sentence could mean and the axioms that could be assumed.

Costs are negative log probabilities.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import exp, log
from typing import Literal, NamedTuple

from grammar.errors import LimitError
from grammar.operations import conjoin, constants, renumber, subformulas
from grammar.terms import TRUE, Atom, Compare, Formula, Iff, Not, Quant
from interpreter.games.constraints import Constraint, all_of
from interpreter.games.defaults import Hints, defaults, structure
from interpreter.games.demands import claims, demands, is_cumulative, is_under_scoped
from interpreter.games.evidence import words_of
from interpreter.games.game import Ungrounded
from interpreter.games.grounding import Grounder
from interpreter.games.model import CLASH, Choice, Omission, Option, Rule
from interpreter.games.passage import Passage
from interpreter.games.session import Session
from interpreter.games.signs import Signs
from interpreter.games.sorts import key
from interpreter.games.words import ANNOUNCING
from interpreter.games.world import World
from scope.reader import Analysis

OMIT_RULE = 7.0
_OMIT_SETUP = 3.5
_OMIT_CLAIM = 2.2
_OMIT_SUGGESTED = 0.8
_LOST_CLAIM = 0.7
_IDLE_RULE = 3.0  # a rule should say something
_AS_SETUP = 3.0
_UNLIKELY = 3.0
_READINGS = 5  # kept for each sentence
_SHARPNESS = 0.5  # the reader is surer of its ranking than it should be


class _Grounded(NamedTuple):
    constraint: Constraint
    doubt: float
    touches: bool  # whether it is about the cast at all
    hints: Hints
    firmness: float = _OMIT_CLAIM  # the cost of dropping it


class Choices:
    def __init__(self, passage: Passage, world: World, session: Session) -> None:
        self.passage, self.world, self.session = passage, world, session
        self._hints = Hints(set(), set(), Signs(passage).sizes())
        self._claims: dict[Formula, _Grounded | None] = {}  # readings share most of their claims

    def all(self) -> list[Choice]:
        found: list[Choice] = [(Option(0.0, (structure(self.world),)),)]
        for index, sentence in enumerate(self.passage.sentences):
            in_setup = index < self.passage.setup
            if in_setup and not self._names_members(sentence):
                found.append(self._of_setup(sentence))
            else:
                found.append(self._of_rule(sentence, in_setup))
        return [*found, *defaults(self.world, self._hints)]

    def _readings(self, sentence: Analysis) -> list[tuple[float, Formula]]:
        """Each different formula with its cost, cheapest first."""
        chances: dict[Formula, float] = {}
        for candidate in sentence.candidates:
            chances[candidate.raw] = chances.get(candidate.raw, 0.0) + candidate.probability
        best = max(chances.values(), default=1.0)
        costs = (
            (_SHARPNESS * log(best / chance) + 2.0 * is_under_scoped(f, self.world), f)
            for f, chance in chances.items()
        )
        return sorted(costs, key=lambda reading: reading[0])

    def _ground(self, f: Formula, lenient: bool) -> _Grounded:
        grounder = Grounder(self.world, lenient)
        constraint = grounder.ground(demands(f))
        hints = Hints(grounder.plural, grounder.optional)
        doubt = grounder.doubt + _UNLIKELY * len(grounder.unlikely)
        return _Grounded(constraint, doubt, bool(grounder.atoms.touched), hints)

    def _names_members(self, sentence: Analysis) -> bool:
        """Whether a sentence of the set-up states a fact about some members, as a rule does."""
        if not sentence.candidates:
            return False
        raw, cast = sentence.candidates[0].raw, self.world.cast
        named = {m for c in constants(raw) if (m := self.world.resolve(c.name))}
        partly = {m.sort for m in named if not named.issuperset(cast.members(m.sort))}
        return any(not cast.sorts[sort].ordered for sort in partly) and not any(
            isinstance(n, Iff) for n in subformulas(raw)
        )

    def _claim(self, claim: Formula) -> _Grounded | None:
        if claim not in self._claims:
            announces = not ANNOUNCING.isdisjoint(words_of(claim))
            try:
                found = self._ground(TRUE if announces else claim, True)
                firmness = _OMIT_SUGGESTED if is_cumulative(claim) else _OMIT_CLAIM
                found = found._replace(doubt=0.0, firmness=firmness)
                self._claims[claim] = self._allowing_absence(found)
            except (Ungrounded, LimitError):
                self._claims[claim] = None
        return self._claims[claim]

    def _allowing_absence(self, claim: _Grounded) -> _Grounded:
        """Where some are left out, a claim that all take part is dropped, and tells against that."""
        world = self.world
        if not (world.layout.selects and isinstance(claim.constraint, str)):
            return claim
        given, everyone = structure(world).constraint, all_of(map(world.present, world.rows))
        if not self.session.necessary(everyone, [given, claim.constraint]):
            return claim
        says_no_more = self.session.necessary(claim.constraint, [given, everyone])
        return claim._replace(constraint=True, doubt=0.2 if says_no_more else 1.0)

    def _of_setup(self, sentence: Analysis) -> Choice:
        readings = self._readings(sentence)[: _READINGS + 1]
        if pieces := [piece.raw for piece in sentence.pieces]:
            readings = [(0.0, conjoin(*pieces))]
        options: dict[frozenset[Constraint], Option] = {}
        hints = []
        for cost, f in readings:
            found = [self._claim(renumber(claim)) for claim in claims(f, self.world)]
            kept = [each for each in found if each and each.constraint is not False]
            cost += _LOST_CLAIM * min(2, len(found) - len(kept))
            cost += min(1.0, sum(each.doubt for each in kept))
            hints.append((cost, [each.hints for each in kept]))
            parts: dict[Constraint, float] = {
                k.constraint: k.firmness for k in kept if k.constraint is not True
            }
            for extra, some in _subsets(parts, 0.5 if pieces else 1.0):
                known = options.get(frozenset(some))
                if known is None or cost + extra < known.cost:
                    rule = Rule("setup", sentence.text, all_of(some), f)
                    options[frozenset(some)] = Option(cost + extra, (rule,))
        for each in min(hints, key=lambda each: each[0])[1] if hints else ():
            self._hints.take(each)
        nothing = options.pop(frozenset(), Option(0.0, ()))
        best = [*sorted(options.values(), key=lambda o: o.cost)[:_READINGS], nothing]
        return tuple(sorted(best, key=lambda option: option.cost))

    def _of_rule(self, sentence: Analysis, in_setup: bool) -> Choice:
        chances: dict[Constraint, float] = {}
        firsts: dict[Constraint, tuple[Formula, Hints]] = {}
        reason = "" if sentence.candidates else "It cannot be parsed."
        for cost, f in self._readings(sentence):
            if len(chances) == _READINGS or exp(5 - cost) < max(chances.values(), default=0):
                break
            try:
                found = self._ground(f, in_setup)
            except Ungrounded as error:
                reason = reason or f'The game gives no meaning to "{error}".'
                continue
            except LimitError as error:
                reason = reason or str(error)
                continue
            if found.constraint is False:
                reason = reason or "It could never hold."
                continue
            idle = found.constraint is True and found.touches and not in_setup
            if idle and self._tells_of_members(demands(f)):
                reason = reason or "As it was read, it would say nothing."
                continue
            chance = exp(-cost - found.doubt - _IDLE_RULE * idle)
            chances[found.constraint] = max(chances.get(found.constraint, 0.0), chance)
            firsts.setdefault(found.constraint, (f, found.hints))
        if not chances and self._is_aside(sentence):
            return (Option(0.0, ()),)
        if chances:
            self._hints.take(firsts[max(chances, key=chances.__getitem__)][1])
        kind: Literal["setup", "rule"] = "setup" if in_setup else "rule"
        options = [
            Option(-log(chance), (Rule(kind, sentence.text, constraint, firsts[constraint][0]),))
            for constraint, chance in chances.items()
        ]
        omission = Omission(sentence.text, reason or CLASH)
        options.append(Option(_OMIT_SETUP, ()) if in_setup else Option(OMIT_RULE, (omission,)))
        if not in_setup and not chances and self._is_general(sentence):
            # It may describe the game, as the set-up does.
            described = self._of_setup(sentence)
            options += [
                each._replace(cost=each.cost + _AS_SETUP)
                for each in described[:2]
                if any(c is not True for c in each.constraints) or _is_loose(sentence)
            ]
        return tuple(sorted(options, key=lambda option: option.cost))

    def _tells_of_members(self, f: Formula) -> bool:
        return any(
            isinstance(node, Atom)
            and node.predicate.kind == "verb"
            and node.predicate.name != "be"
            and key(node.predicate.name) not in self.world.cast.subtypes
            and any(self.world.entity(name.name) for name in constants(node))
            for node in subformulas(f)
        )

    def _is_general(self, sentence: Analysis) -> bool:
        """Whether a sentence was read, and has no member, kind or place of the cast in it."""
        cast = self.world.cast
        words = [word for read in sentence.candidates[:1] for word in words_of(read.raw)]
        return bool(words) and not any(cast.find(w) or w in cast.subtypes for w in words)

    def _is_aside(self, sentence: Analysis) -> bool:
        """Whether a sentence that was read has no word of the cast, no number and no order in it."""
        if not sentence.candidates:
            return False
        raw, cast = sentence.candidates[0].raw, self.world.cast
        return _is_loose(sentence) and not any(
            cast.find(w) or cast.sorts_named(w) or key(w) in cast.subtypes for w in words_of(raw)
        )


def _is_loose(sentence: Analysis) -> bool:
    """Whether it has no negation, no number and no order in it."""
    return not any(
        isinstance(node, Not | Compare)
        or (isinstance(node, Quant) and node.count)
        or (isinstance(node, Atom) and node.predicate.kind in ("order", "rank"))
        for node in subformulas(sentence.candidates[0].raw)
    )


def _subsets(
    parts: dict[Constraint, float], trust: float
) -> Iterator[tuple[float, list[Constraint]]]:
    """All the claims of a sentence, all but one, or none, by what it costs to drop each."""
    yield 0.0, list(parts)
    for part, cost in parts.items():
        yield cost * trust, [other for other in parts if other != part]
    yield min(_OMIT_SETUP, sum(parts.values())) * trust, []
