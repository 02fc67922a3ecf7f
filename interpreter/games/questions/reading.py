"""Reads a stem and its options with the grammar. Nothing here depends on a model of the game."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import product

from grammar.markers import STATEMENT, blank, marker_name
from grammar.operations import constants, own_terms, renumber, replace_node, subformulas, transform
from grammar.semantics.questions import UNNAMED, has_modal
from grammar.sentences import split_sentences
from grammar.terms import TRUE, Atom, Equal, Formula, Modal, Quant
from grammar.tokens import tokenize
from interpreter.games.game import Question
from interpreter.games.questions.layout import Layout, layout_of
from interpreter.games.questions.odds import RIVALS, Ranked, ranked
from interpreter.games.questions.parsing import Parser
from interpreter.games.questions.pruning import Loss, shortened
from interpreter.games.questions.slips import in_full
from interpreter.games.questions.statements import asserted, each_with_its_own
from interpreter.games.questions.stems import (
    Premise,
    Test,
    asked_in,
    combined,
    label_of,
    parted,
    supposed_in,
)
from scope.context import Context, Referent, names_in
from scope.reader import Candidate, Reader

Content = Formula | Layout | None  # None where the option is part of the test itself
_NOTHING_SUPPOSED: Ranked[Premise] = ((1.0, Premise()),)
_MUST_BE_TRUE = Test(Modal("must", STATEMENT))
_UNSAID = 0.02  # the odds of a reading that no scoping gives
_MISPLACED = 0.001  # the odds of a test whose setting names a member, and so would change it


@dataclass(frozen=True)
class ReadQuestion:
    """`options` holds the readings of each option, with the test that goes with each.

    `others` reads the question in the slower ways that were not needed at first.
    """

    tests: Ranked[Test] = ()
    premises: Ranked[Premise] = ()
    options: tuple[Ranked[tuple[Test, Content]], ...] = ()
    unread: str = ""
    unfinished: bool = False
    pruned: bool = False  # of words that might have told the options apart
    others: Callable[[], tuple[ReadQuestion, ...]] = field(default=tuple, compare=False, repr=False)

    @property
    def test(self) -> Test | None:
        return self.tests[0][1] if self.tests else None


def read_question(reader: Reader, context: Context, question: Question) -> ReadQuestion:
    sentences = split_sentences(in_full(question.text, context))
    options = tuple(in_full(option, context) for option in question.options)
    # "That crew" and "the others" point back to the stem, and not to the rules.
    context = replace(context, referents=(), brief=False)
    end = next((i for i, s in enumerate(sentences) if s.endswith("?")), len(sentences) - 1)
    text, headings = sentences[end] if sentences else "", " ".join(sentences[end + 1 :])

    def opened(parser: Parser) -> _Reading | str:
        reading = _Reading(parser, context, options, headings)
        for sentence in sentences[: max(end, 0)]:
            if (after := reading.supposing(sentence)) is None:
                return sentence
            reading = after
        return reading

    @cache
    def others() -> tuple[ReadQuestion, ...]:
        reading = opened(Parser(reader, thorough=True))
        return () if isinstance(reading, str) else tuple(reading.in_all_ways(text))

    if isinstance(reading := opened(Parser(reader)), str):
        return ReadQuestion(unread=reading)
    found = next(reading.in_all_ways(text), None) or reading.pruned(text)
    return replace(found, others=others) if found else ReadQuestion(unread=text)


@dataclass(frozen=True)
class _Reading:
    """A question that has been read as far as its `earlier` suppositions."""

    parser: Parser
    context: Context
    options: tuple[str, ...]
    headings: str  # of the options' columns, which follow the question mark
    earlier: Ranked[Premise] = _NOTHING_SUPPOSED

    def supposing(self, text: str) -> _Reading | None:
        found = self.parser.candidates(text, self.context, "Supposition")
        if not (premises := parted(found)[0]):
            return None
        earlier = combined(self.earlier, premises)
        return replace(self, earlier=earlier, context=_after(self.context, found))

    def in_all_ways(self, text: str) -> Iterator[ReadQuestion]:
        """The whole stem, and then its supposition apart from its question."""
        yield from self._whole(text)
        for reading, rest in self._apart(text):
            yield from reading._whole(rest)

    def pruned(self, text: str) -> ReadQuestion | None:
        """A stem that asks for an arrangement or for a rule may be read without its last words."""
        if not text.endswith("?"):
            return None
        layouts = self._layouts()
        loss = (
            Loss.ORDER if _are_tables(layouts) else Loss.IDLE if _are_lists(layouts) else Loss.ANY
        )
        wanted = _needs_no_topic if loss is Loss.ANY else _lists
        for version in shortened(text, self.context.cast, loss):
            read = self._as_asked(version, replace(self.parser, wanted=wanted))
            if read and read.test and (loss is not Loss.IDLE or read.test.noted("from")):
                if loss is not Loss.ORDER or _asks_what_could_be(read.test):
                    return replace(read, pruned=True)
        return None

    def _layouts(self) -> list[Layout | None]:
        found = (self.parser.as_written(option, self.context, "Option") for option in self.options)
        return [layout_of(each[0].raw) if each else None for each in found]

    def _whole(self, text: str) -> Iterator[ReadQuestion]:
        if read := self._asked(text):
            yield read
        if not text.endswith("?") and (read := self._completed(text)):
            yield read

    def _apart(self, text: str) -> Iterator[tuple[_Reading, str]]:
        for token in tokenize(text):
            if token.text == "," and (reading := self.supposing(text[: token.end])):
                yield reading, text[token.end :].strip()

    def _asked(self, text: str) -> ReadQuestion | None:
        """The shape of the options tells whether a list is asked for."""
        read = self._as_asked(text, replace(self.parser, wanted=_guesses_no_list))
        if read and read.test and _listed(read.test):
            return read
        layouts = (
            [c for each in read.options for _, (_, c) in each[:1]] if read else self._layouts()
        )
        if _are_tables(layouts):
            return self._as_asked(text, replace(self.parser, wanted=_lists))
        if _are_lists(layouts) and (read is None or read.test and _equates(read.test)):
            return self._as_asked(text, replace(self.parser, wanted=_lists)) or read
        return read

    def _as_asked(self, text: str, parser: Parser) -> ReadQuestion | None:
        found = parser.candidates(text, self.context, "Question") if text else ()
        premises, tests = parted(found) if text else (_NOTHING_SUPPOSED, ((1.0, _MUST_BE_TRUE),))
        if not tests:
            return None
        tests = ranked((p * self._plausibility(test), self._headed(test)) for p, test in tests)
        context = _with_topic(_after(self.context, found), tests[0][1])
        read = tuple(self._with_option(tests, option, context) for option in self.options)
        return ReadQuestion(tests, combined(self.earlier, premises), read)

    def _completed(self, text: str) -> ReadQuestion | None:
        sentences = (f"{text.removesuffix(':')} {option}" for option in self.options)
        found = [parted(self.parser.candidates(s, self.context, "Completed")) for s in sentences]
        if not (premises := next((p for p, _ in found if p), ())):
            return None
        read = tuple(tuple((p, (test, None)) for p, test in tests) for _, tests in found)
        first = next(tests[:1] for _, tests in found if tests)
        return ReadQuestion(first, combined(self.earlier, premises), read, unfinished=True)

    def _plausibility(self, test: Test) -> float:
        cast = self.context.cast
        names = (name.name for f in test.noted("setting") for name in constants(f))
        return _MISPLACED if cast and any(map(cast.is_member, names)) else 1.0

    def _headed(self, test: Test) -> Test:
        found = (
            self.parser.as_written(self.headings, self.context, "Option") if self.headings else ()
        )
        return replace(test, notes=(*test.notes, ("headings", found[0].raw))) if found else test

    def _with_option(
        self, tests: Ranked[Test], option: str, context: Context
    ) -> Ranked[tuple[Test, Content]]:
        """A stem that seems to ask for a list may be answered by a sentence."""
        statement = tests[0][1].takes_statement
        alike = tuple(each for each in tests if each[1].takes_statement == statement)
        if read := self._paired(alike, option, context):
            return read
        others = [(p, t) for p, t in tests if t.takes_statement != statement]
        others += [(p, t) for p, test in alike if (t := _of_a_statement(test))]
        return self._paired(ranked(others), option, context) if others else ()

    def _paired(
        self, tests: Ranked[Test], option: str, context: Context
    ) -> Ranked[tuple[Test, Content]]:
        statement = tests[0][1].takes_statement
        found = self.parser.candidates(option, context, "Sentence" if statement else "Option")
        contents = ranked(
            (c.probability * odds, content)
            for c in found
            for odds, content in _contents(c.raw, statement)
        )
        pairs = product(tests, contents)
        return ranked(((p * q, (test, content)) for (p, test), (q, content) in pairs), 2 * RIVALS)


def _contents(meaning: Formula, is_statement: bool) -> Iterator[tuple[float, Content]]:
    if is_statement:
        said = renumber(asserted(meaning))
        yield 1.0, said
        if (apart := transform(said, each_with_its_own)) != said:
            yield _UNSAID, renumber(apart)
    elif layout := layout_of(meaning):
        yield 1.0, layout


def _listed(test: Test) -> Quant | None:
    asked = asked_in(test.formula)
    return asked if asked and label_of(asked) == "listed" else None


def _of_a_statement(test: Test) -> Test | None:
    """ "An acceptable rota" that is given as a sentence is one that could be true."""
    listed = _listed(test)
    if listed is None or has_modal(listed) or constants(listed):
        return None
    f = replace_node(test.formula, listed, STATEMENT)
    return replace(test, formula=f if has_modal(f) else Modal("can", f))


def _lists(meaning: Formula) -> bool:
    return any(label_of(node) == "listed" for node in subformulas(meaning))


def _guesses_no_list(meaning: Formula) -> bool:
    atoms = (node for node in subformulas(meaning) if isinstance(node, Atom))
    return not any(UNNAMED in atom.predicate.modifiers for atom in atoms)


def _needs_no_topic(meaning: Formula) -> bool:
    return any(marker_name(node) in ("same_effect", "unsaid") for node in subformulas(meaning))


def _asks_what_could_be(test: Test) -> bool:
    f = (
        test.formula.body
        if isinstance(test.formula, Modal) and test.formula.force == "can"
        else test.formula
    )
    return f is _listed(test) and not test.noted("except")


def _equates(test: Test) -> bool:
    """Whether the option is said to be some one thing."""
    nodes = list(subformulas(test.formula))
    atoms = [node for node in nodes if isinstance(node, Atom)]
    if atoms and all(atom.predicate.kind == "noun" for atom in atoms):
        return True
    equated = (own_terms(node) for node in nodes if isinstance(node, Equal))
    things = {term for terms in equated if blank(0) in terms for term in terms}
    return any(isinstance(q, Quant) and q.kind == "the" and q.var in things for q in nodes)


def _are_tables(contents: Sequence[Content]) -> bool:
    return bool(contents) and all(isinstance(c, Layout) and c.is_table for c in contents)


def _are_lists(contents: Sequence[Content]) -> bool:
    return any(isinstance(c, Layout) and len(c.rows[0].cells) > 1 for c in contents)


def _after(context: Context, found: Sequence[Candidate]) -> Context:
    """What is supposed can be referred to later. What is only asked cannot."""
    return context.after(supposed_in(found[0]), found[0].parse.memory) if found else context


def _with_topic(context: Context, test: Test) -> Context:
    """After "true of the last song", an option's "it" is that song."""
    for topic in test.noted("topic"):
        if isinstance(topic, Quant) and topic.kind in ("the", "forall") and topic.source:
            source = replace(topic.source, traits=topic.source.traits | {"subject"})
            referent = Referent(source, replace(topic, body=TRUE))
        elif names := list(names_in(topic)):
            referent = Referent(replace(names[0][1], traits=frozenset({"subject"})), names[0][0])
        else:
            continue
        plurals = (
            each for each in context.referents if each.source.plural > referent.source.plural
        )
        return replace(context, referents=(referent, *plurals))
    return context
