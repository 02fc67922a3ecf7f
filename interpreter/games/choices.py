"""For one world, the constraints that each sentence could mean and the axioms that could be assumed.

Costs are negative log probabilities.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from math import inf, log
from typing import Literal, NamedTuple

from grammar.errors import LimitError
from grammar.operations import conjoin, constants, renumber, subformulas
from grammar.terms import TRUE, Atom, Compare, Formula, Iff, Implies, Not, Quant
from interpreter.games.axioms import remark
from interpreter.games.bounds import bounds
from interpreter.games.constraints import Constraint, all_of
from interpreter.games.defaults import defaults, structure
from interpreter.games.demands import claims, demands, is_cumulative, is_under_scoped
from interpreter.games.evidence import words_of
from interpreter.games.game import Ungrounded, UnknownWord
from interpreter.games.grounding import MAX_STEPS, Grounder
from interpreter.games.hints import Hints
from interpreter.games.model import CLASH, Choice, Omission, Option, Rule
from interpreter.games.passage import Passage
from interpreter.games.session import Session
from interpreter.games.signs import Signs
from interpreter.games.sorts import key
from interpreter.games.thinning import Thinned
from interpreter.games.variants import near_variants, variants
from interpreter.games.words import ANNOUNCING
from interpreter.games.world import Sense, World
from scope.places import source_of
from scope.reader import Analysis

OMIT_RULE = 7.0
_OMIT_SETUP = 3.5
_OMIT_CLAIM = 2.2
_OMIT_SUGGESTED = 0.8
_OMIT_GUESSED = 1.2
_LOST_CLAIM = 0.7
_IDLE_RULE = 3.0  # a rule should say something
_AS_SETUP = 3.0
_UNLIKELY = 3.0
_OTHER_SENSE = 2.5
_PARTLY_READ = 0.5  # gained by keeping what follows from a rule that is left out
_UNPARSED = "It cannot be parsed."
_READINGS = 5  # kept for each sentence
_TRIED = 10
_SETUP_READINGS = 4
_WIDE_READINGS = 12
_FAR = 3.0  # past this cost, the reader's ranking tells little
_CLAIM_STEPS = 8_000  # a claim of the set-up that needs more was misread, or is an axiom anyway
_SHARPNESS = 0.5  # the reader is surer of its ranking than it should be


class _Grounded(NamedTuple):
    constraint: Constraint
    doubt: float
    touches: bool  # whether it is about the cast at all
    hints: Hints
    rivals: tuple[tuple[str, Sense], ...]
    firmness: float = _OMIT_CLAIM  # the cost of dropping it


class _Meaning(NamedTuple):
    cost: float
    formula: Formula
    grounded: _Grounded


class Choices:
    """`wide` ones have far-fetched options too.

    `rivals` counts the rules in which a noun could have another sense, and `unknown` has the words
    for which a rule was left out.
    """

    def __init__(self, passage: Passage, world: World, session: Session, wide: bool) -> None:
        self.passage, self.world, self.session, self.wide = passage, world, session, wide
        self.rivals = Counter[tuple[str, Sense]]()
        self.unknown: set[str] = set()
        self._hints = Hints()
        self._claims: dict[Formula, _Grounded | None] = {}  # readings share most of their claims

    def all(self) -> list[Choice]:
        found: list[Choice] = [(Option(0.0, (structure(self.world), *self._idle_words())),)]
        for index, sentence in enumerate(self.passage.sentences):
            in_setup = index < self.passage.setup
            if in_setup and not self._names_members(sentence):
                found.append(self._of_setup(sentence))
            else:
                found.append(self._of_rule(sentence, in_setup))
        signs = Signs(self.passage)
        found += defaults(self.world, self._hints, signs)
        return [*found, *bounds(self.world, signs.numbers)] if self.wide else found

    def _idle_words(self) -> Iterator[Rule]:
        for word in sorted(self.world.layout.idle):
            yield remark(f'"{word}" adds nothing to the rules.')
        for word in sorted(self.world.layout.denying):
            yield remark(f'"{word}" says that a thing does not take part.')

    def _readings(self, sentence: Analysis) -> list[tuple[float, Formula]]:
        """Each different formula with its cost, cheapest first."""
        if isinstance(sentence, Thinned):
            found = [
                (version.cost + cost, f)
                for version in sentence.versions
                for cost, f in self._readings(version.analysis)[:_READINGS]
            ]
            return sorted(found, key=lambda reading: reading[0])
        chances: dict[Formula, float] = {}
        for candidate in sentence.candidates:
            chances[candidate.raw] = chances.get(candidate.raw, 0.0) + candidate.probability
        best = max(chances.values(), default=1.0)
        costs = (
            (_SHARPNESS * log(best / chance) + 2.0 * is_under_scoped(f, self.world), f)
            for f, chance in chances.items()
        )
        return sorted(costs, key=lambda reading: reading[0])

    def _ground(
        self,
        f: Formula,
        lenient: bool,
        senses: Mapping[str, Sense] | None = None,
        partial: bool = False,
        most_steps: int = MAX_STEPS,
    ) -> _Grounded:
        grounder = Grounder(self.world, lenient, senses, partial)
        constraint = grounder.ground(demands(f), most_steps)
        doubt = grounder.doubt + _UNLIKELY * len(grounder.unlikely)
        return _Grounded(
            constraint, doubt, bool(grounder.atoms.touched), grounder.hints, (*grounder.rivals,)
        )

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
                found = self._ground(TRUE if announces else claim, True, most_steps=_CLAIM_STEPS)
                firmness = _OMIT_SUGGESTED if is_cumulative(claim) else _OMIT_CLAIM
                firmness = min(firmness, _OMIT_GUESSED) if found.doubt else firmness
                found = found._replace(doubt=0.0, firmness=firmness)
                self._claims[claim] = self._allowing_absence(found)
            except Ungrounded, LimitError:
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
        readings = self._readings(sentence)[: _READINGS + 1 if self.wide else _SETUP_READINGS]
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

    def _meaning(
        self, f: Formula, in_setup: bool, senses: Mapping[str, Sense] | None = None
    ) -> _Grounded | str:
        """What a formula says as a rule, or why it can be none."""
        try:
            found = self._ground(f, in_setup, senses)
        except Ungrounded as error:
            return f'The game gives no meaning to "{error}".'
        except LimitError as error:
            return str(error)
        if found.constraint is False:
            return "It could never hold."
        if found.constraint is True and found.touches and not in_setup:
            if self._tells_of_members(demands(f)):
                return "As it was read, it would say nothing."
            return found._replace(doubt=found.doubt + _IDLE_RULE)
        return found

    def _meanings(self, sentence: Analysis, in_setup: bool) -> tuple[list[_Meaning], str]:
        """Those with different constraints, cheapest first, and why a reading had none."""
        found: dict[Constraint, _Meaning] = {}
        reasons = [] if sentence.candidates else [_UNPARSED]

        def add(cost: float, f: Formula, senses: Mapping[str, Sense] | None = None) -> None:
            if isinstance(meaning := self._meaning(f, in_setup, senses), str):
                reasons.append(meaning)
            elif cost + meaning.doubt < found.get(meaning.constraint, (inf,))[0]:
                found[meaning.constraint] = _Meaning(cost + meaning.doubt, f, meaning)

        def ranked() -> list[_Meaning]:
            return sorted(found.values(), key=lambda meaning: meaning.cost)

        readings = self._readings(sentence)
        for cost, f in readings[: None if self.wide else _TRIED]:
            if len(found) == (_WIDE_READINGS if self.wide else _READINGS):
                break
            if self.wide:
                add(min(cost, _FAR + 0.3 * (cost - _FAR)), f)
            elif not found or cost < ranked()[0].cost + _FAR:
                add(cost, f)
        likeliest = dict.fromkeys([*((m.cost, m.formula) for m in ranked()[:2]), *readings[:1]])
        for cost, f in likeliest:
            for extra, other in near_variants(f):
                add(cost + extra, other)
        for cost, f in likeliest if self.wide else ():
            for extra, other in variants(f, self.world):
                add(cost + extra, other)
            for noun, sense in self._doubts(f)[0]:
                add(cost + _OTHER_SENSE, f, {noun: sense})
        return ranked(), next(iter(reasons), "")

    def _doubts(self, f: Formula) -> tuple[list[tuple[str, Sense]], str]:
        """The other senses of a formula's nouns, and a word that keeps it from having a meaning."""
        grounder, word = Grounder(self.world), ""
        try:
            grounder.ground(demands(f))
        except (Ungrounded, LimitError) as error:
            word = str(error) * isinstance(error, UnknownWord)
        return list(grounder.rivals), word

    def _what_follows(self, sentence: Analysis) -> Iterator[Rule]:
        """The part of a rule that has a meaning, where the rest has none."""
        for _, f in self._readings(sentence)[:1]:
            with suppress(Ungrounded, LimitError):
                found = self._ground(f, False, partial=True)
                if isinstance(found.constraint, str) and found.doubt < _UNLIKELY:
                    yield Rule("rule", sentence.text, found.constraint, f)

    def _of_rule(self, sentence: Analysis, in_setup: bool) -> Choice:
        meanings, reason = self._meanings(sentence, in_setup)
        if isinstance(sentence, Thinned) and not meanings:
            return (Option(OMIT_RULE, (Omission(sentence.text, _UNPARSED),)),)
        if not meanings and self._is_aside(sentence):
            return (Option(0.0, ()),)
        if meanings:
            self._hints.take(meanings[0].grounded.hints)
            self.rivals.update(meanings[0].grounded.rivals)
        elif sentence.candidates and not in_setup:
            rivals, word = self._doubts(sentence.candidates[0].raw)
            self.rivals.update(rivals * 2)
            self.unknown.update(filter(None, [word]))
        kind: Literal["setup", "rule"] = "setup" if in_setup else "rule"
        options = [
            Option(
                cost, (Rule(kind, sentence.text, grounded.constraint, f), *_idle_in(sentence, f))
            )
            for cost, f, grounded in meanings
        ]
        reason = _UNPARSED if isinstance(sentence, Thinned) else CLASH if meanings else reason
        omission = Omission(sentence.text, reason)
        options.append(Option(_OMIT_SETUP, ()) if in_setup else Option(OMIT_RULE, (omission,)))
        for rule in () if meanings or in_setup else self._what_follows(sentence):
            options.append(Option(OMIT_RULE - _PARTLY_READ, (rule, omission)))
        if not in_setup and not meanings and self._is_general(sentence):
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


def _idle_in(sentence: Analysis, f: Formula) -> Iterator[Rule]:
    """Names the words that a formula was read without."""
    if isinstance(sentence, Thinned):
        giving = (v for v in sentence.versions if any(c.raw == f for c in v.analysis.candidates))
        dropped = next(giving, sentence.versions[0]).dropped
        yield remark(f'"{dropped}" adds nothing to "{sentence.text}"')


def _is_loose(sentence: Analysis) -> bool:
    """Whether it has no negation, no condition, no number and no order in it."""
    return not any(
        isinstance(node, Not | Compare | Implies)
        or (isinstance(node, Quant) and (node.count or "least" in source_of(node).words))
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
