"""Reads a stem and its options with the grammar. Nothing here depends on a model of the game."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import TypeVar

from grammar.errors import LimitError
from grammar.markers import STATEMENT, is_blank, marker_name, note_of
from grammar.operations import constants, free_variables, map_children, renumber, subformulas
from grammar.sentences import split_sentences
from grammar.terms import TRUE, Formula, Given, Modal, Not
from interpreter.games.game import Question
from interpreter.games.questions.layout import Layout, layout_of
from interpreter.games.questions.slips import mended
from scope.context import Context
from scope.reader import Candidate, Reader

_SCOPINGS = 16
_RIVALS = 8
_OF_PREMISES = ("supposed", "suspended", "others_remain", "condition")
_Value = TypeVar("_Value")
Notes = tuple[tuple[str, Formula], ...]
Ranked = tuple[tuple[float, _Value], ...]  # each with its probability against the best, best first


@dataclass(frozen=True)
class Premise:
    """What a stem supposes, and the rules that it sets aside."""

    supposed: tuple[Formula, ...] = ()
    suspended: tuple[Formula, ...] = ()
    overrides: bool = False  # "if all the other conditions remain in effect"

    def __add__(self, other: Premise) -> Premise:
        return Premise(
            self.supposed + other.supposed,
            self.suspended + other.suspended,
            self.overrides or other.overrides,
        )


@dataclass(frozen=True)
class Test:
    """What an option must pass. A `condition` is a supposition with a blank for the option."""

    formula: Formula
    notes: Notes = ()
    conditions: tuple[Formula, ...] = ()

    def noted(self, label: str) -> list[Formula]:
        return [content for name, content in self.notes if name == label]

    @property
    def takes_statement(self) -> bool:
        nodes = (node for f in (self.formula, *self.conditions) for node in subformulas(f))
        return any(node == STATEMENT or marker_name(node) == "same_effect" for node in nodes)


Content = Formula | Layout | None  # None where the option is part of the test itself


@dataclass(frozen=True)
class ReadQuestion:
    """`options` holds the readings of each option, with the test that goes with each."""

    tests: Ranked[Test] = ()
    premises: Ranked[Premise] = ()
    options: tuple[Ranked[tuple[Test, Content]], ...] = ()
    unread: str = ""
    unfinished: bool = False

    @property
    def test(self) -> Test | None:
        return self.tests[0][1] if self.tests else None


_MUST_BE_TRUE = Test(Modal("must", STATEMENT))


def read_question(reader: Reader, context: Context, question: Question) -> ReadQuestion:
    sentences, options = split_sentences(question.text), question.options
    # What follows the question mark heads the columns of the options.
    end = next((i for i, s in enumerate(sentences) if s.endswith("?")), len(sentences) - 1)
    earlier: Ranked[Premise] = ((1.0, Premise()),)
    for sentence in sentences[: max(end, 0)]:
        if not (found := _candidates(reader, sentence, context, "Supposition")):
            return ReadQuestion(unread=sentence)
        earlier, context = _combined(earlier, _split(found)[0]), found[0].context
    text = sentences[end] if sentences else ""
    found = _candidates(reader, text, context, "Question") if text else ()
    premises, tests = _split(found) if text else (((1.0, Premise()),), ((1.0, _MUST_BE_TRUE),))
    if tests:
        context = found[0].context if found else context
        read = tuple(_with_option(reader, tests, option, context) for option in options)
        return ReadQuestion(tests, _combined(earlier, premises), read)
    completed = [
        _split(_candidates(reader, f"{text.removesuffix(':')} {option}", context, "Completed"))
        for option in options
    ]
    if text.endswith("?") or not (premises := next((p for p, _ in completed if p), ())):
        return ReadQuestion(unread=text)
    read = tuple(tuple((p, (test, None)) for p, test in tests) for _, tests in completed)
    first = next(tests[:1] for _, tests in completed if tests)
    return ReadQuestion(first, _combined(earlier, premises), read, unfinished=True)


def _candidates(reader: Reader, text: str, context: Context, start: str) -> Sequence[Candidate]:
    if found := _as_written(reader, text, context, start):
        return found
    versions = mended(text, reader.english.lexicon, context.names)
    return next(filter(None, (_as_written(reader, v, context, start) for v in versions)), ())


def _as_written(reader: Reader, text: str, context: Context, start: str) -> Sequence[Candidate]:
    try:
        found = reader.analyse(text, context, start, _SCOPINGS, salvage=False).candidates
        return [candidate for candidate in found if not _splits_cannot(candidate.raw, text)]
    except LimitError:
        return ()


def _splits_cannot(raw: Formula, text: str) -> bool:
    """ "Cannot" never says that something can fail to be so."""
    return any(
        isinstance(inner, Not)
        and inner.source is not None
        and text[: inner.source.span[0]].lower().rstrip().endswith(("can", "could", "may"))
        for node in subformulas(raw)
        if isinstance(node, Modal) and node.force == "can"
        for inner in subformulas(node.body)
    )


def _with_option(
    reader: Reader, tests: Ranked[Test], option: str, context: Context
) -> Ranked[tuple[Test, Content]]:
    statement = tests[0][1].takes_statement
    found = _candidates(reader, option, context, "Sentence" if statement else "Option")
    contents = _ranked(
        (c.probability, content)
        for c in found
        if (content := renumber(c.raw) if statement else layout_of(c.raw)) is not None
    )
    pairs = product((each for each in tests if each[1].takes_statement == statement), contents)
    return _ranked(((p * q, (test, content)) for (p, test), (q, content) in pairs), 2 * _RIVALS)


def _split(candidates: Iterable[Candidate]) -> tuple[Ranked[Premise], Ranked[Test]]:
    """The readings of the supposition and those of the question vary apart."""
    parts = [(c.probability, found) for c in candidates if (found := _parts(c.raw))]
    premises = _recombined([(p, premise) for p, (premise, _) in parts])
    return premises, _ranked((p, test) for p, (_, test) in parts)


def _recombined(premises: Sequence[tuple[float, Premise]]) -> Ranked[Premise]:
    """So do those of the clauses of a supposition."""
    if not premises:
        return ()
    best = premises[0][1]
    alike = [(p, each) for p, each in premises if len(each.supposed) == len(best.supposed)]
    found = _ranked((p, replace(each, supposed=())) for p, each in alike)
    for place in range(len(best.supposed)):
        clauses = _ranked((p, Premise((each.supposed[place],))) for p, each in alike)
        found = _combined(found, clauses)
    mass = sum(p for p, each in premises if each == best)
    others = ((p / mass, each) for p, each in premises if len(each.supposed) != len(best.supposed))
    return _ranked([*found, *others])


def _parts(raw: Formula) -> tuple[Premise, Test] | None:
    notes: list[tuple[str, Formula]] = []

    def strip(f: Formula) -> Formula:
        if isinstance(f, Given) and (note := note_of(f)):
            notes.append((note[0], strip(note[1])))
            return strip(f.body)
        return map_children(f, strip)

    formula = strip(raw)
    supposed = [content for label, content in notes if label == "supposed"]
    suspended = [content for label, content in notes if label == "suspended"]
    if any(map(free_variables, supposed + suspended)):
        return None
    premise = Premise(
        tuple(renumber(f) for f in supposed if not _mentions_option(f)),
        tuple(map(renumber, suspended)),
        ("others_remain", TRUE) in notes,
    )
    conditions = [*filter(_mentions_option, supposed), *(f for n, f in notes if n == "condition")]
    rest = tuple(note for note in notes if note[0] not in _OF_PREMISES)
    if not any(free_variables(f) for _, f in rest):  # so that one meaning is one test
        formula, rest = renumber(formula), tuple((label, renumber(f)) for label, f in rest)
    return premise, Test(formula, rest, tuple(conditions))


def _mentions_option(f: Formula) -> bool:
    return STATEMENT in subformulas(f) or any(map(is_blank, constants(f)))


def _combined(first: Ranked[Premise], second: Ranked[Premise]) -> Ranked[Premise]:
    return _ranked((p * q, a + b) for (p, a), (q, b) in product(first, second))


def _ranked(weighted: Iterable[tuple[float, _Value]], most: int = _RIVALS) -> Ranked[_Value]:
    sums: dict[_Value, float] = {}
    for probability, value in weighted:
        sums[value] = sums.get(value, 0.0) + probability
    best = sorted(sums.items(), key=lambda pair: -pair[1])[:most]
    return rescaled(tuple((probability, value) for value, probability in best))


def rescaled(ranked: Ranked[_Value]) -> Ranked[_Value]:
    return tuple((odds / ranked[0][0], value) for odds, value in ranked)
