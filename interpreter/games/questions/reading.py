"""Reads a stem and its options with the grammar. Nothing here depends on a model of the game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import log

from grammar.errors import LimitError
from grammar.markers import STATEMENT
from grammar.operations import renumber, subformulas
from grammar.sentences import split_sentences
from grammar.terms import TRUE, Formula, Modal, Not, Quant
from interpreter.games.demands import outscopes_denial
from interpreter.games.game import Question
from interpreter.games.questions.layout import Layout, layout_of
from interpreter.games.questions.odds import RIVALS, Ranked, ranked
from interpreter.games.questions.slips import mended, with_apostrophes
from interpreter.games.questions.statements import asserted
from interpreter.games.questions.stems import Premise, Test, combined, parted, supposed_in
from scope.context import Context, Referent, names_in
from scope.reader import Candidate, Reader

_SCOPINGS = 16
_ODD = 0.02
_BEAMS = (log(0.007), log(1e-4))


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
    sentences = split_sentences(with_apostrophes(question.text, context.names))
    options = [with_apostrophes(option, context.names) for option in question.options]
    # "That crew" and "the others" point back to the stem, and not to the rules.
    context = replace(context, referents=(), brief=False)
    # What follows the question mark heads the columns of the options.
    end = next((i for i, s in enumerate(sentences) if s.endswith("?")), len(sentences) - 1)
    earlier: Ranked[Premise] = ((1.0, Premise()),)
    for sentence in sentences[: max(end, 0)]:
        if not (found := _candidates(reader, sentence, context, "Supposition")):
            return ReadQuestion(unread=sentence)
        premises = parted(found)[0]
        earlier, context = combined(earlier, premises), _after(context, found)
    text = sentences[end] if sentences else ""
    found = _candidates(reader, text, context, "Question") if text else ()
    premises, tests = parted(found) if text else (((1.0, Premise()),), ((1.0, _MUST_BE_TRUE),))
    if tests:
        context = _with_topic(_after(context, found), tests[0][1])
        read = tuple(_with_option(reader, tests, option, context) for option in options)
        return ReadQuestion(tests, combined(earlier, premises), read)
    completed = [
        parted(_candidates(reader, f"{text.removesuffix(':')} {option}", context, "Completed"))
        for option in options
    ]
    if text.endswith("?") or not (premises := next((p for p, _ in completed if p), ())):
        return ReadQuestion(unread=text)
    read = tuple(tuple((p, (test, None)) for p, test in tests) for _, tests in completed)
    first = next(tests[:1] for _, tests in completed if tests)
    return ReadQuestion(first, combined(earlier, premises), read, unfinished=True)


def _after(context: Context, found: Sequence[Candidate]) -> Context:
    """What is supposed can be referred to later. What is only asked cannot."""
    return context.after(supposed_in(found[0]), found[0].parse.memory) if found else context


def _with_topic(context: Context, test: Test) -> Context:
    """After "true of the last song", an option's "it" is that song."""
    for topic in test.noted("topic"):
        if isinstance(topic, Quant) and topic.kind == "the" and topic.source:
            referent = Referent(topic.source, replace(topic, body=TRUE))
        elif names := list(names_in(topic)):
            referent = Referent(replace(names[0][1], traits=frozenset({"subject"})), names[0][0])
        else:
            continue
        plurals = (each for each in context.referents if each.source.plural)
        return replace(context, referents=(referent, *plurals))
    return context


def _candidates(reader: Reader, text: str, context: Context, start: str) -> Sequence[Candidate]:
    if found := _as_written(reader, text, context, start):
        return found
    versions = mended(text, reader.english.lexicon, context.names)
    return next(filter(None, (_as_written(reader, v, context, start) for v in versions)), ())


def _as_written(reader: Reader, text: str, context: Context, start: str) -> Sequence[Candidate]:
    """The far-fetched readings are sought only if the likely ones all come to nothing."""
    for beam in _BEAMS:
        try:
            analysis = reader.analyse(text, context, start, _SCOPINGS, salvage=False, beam=beam)
        except LimitError:
            return ()
        if found := [c for c in analysis.candidates if not _splits_cannot(c.raw, text)]:
            return [_reweighed(candidate) for candidate in found]
    return ()


def _reweighed(candidate: Candidate) -> Candidate:
    """ "Neither gets a prize" is seldom about one certain prize."""
    odd = any(map(outscopes_denial, subformulas(candidate.raw)))
    return replace(candidate, probability=candidate.probability * _ODD) if odd else candidate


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
    contents = ranked(
        (c.probability, content)
        for c in found
        if (content := renumber(asserted(c.raw)) if statement else layout_of(c.raw)) is not None
    )
    pairs = product((each for each in tests if each[1].takes_statement == statement), contents)
    return ranked(((p * q, (test, content)) for (p, test), (q, content) in pairs), 2 * RIVALS)
