"""Reads a stem and its options with the grammar. Nothing here depends on a model of the game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import chain, product

from grammar.markers import STATEMENT
from grammar.operations import constants, renumber
from grammar.sentences import split_sentences
from grammar.terms import TRUE, Formula, Modal
from grammar.tokens import tokenize
from interpreter.games.game import Question
from interpreter.games.questions.gists import SAME_EFFECT, gist, replaced_rules
from interpreter.games.questions.insertion import as_phrase, insertions
from interpreter.games.questions.layout import Layout, layout_of
from interpreter.games.questions.limits import shared_bounds, tightest
from interpreter.games.questions.odds import RIVALS, Ranked, likely, ranked
from interpreter.games.questions.parsing import Parser
from interpreter.games.questions.pruning import Loss, shortened, without_former
from interpreter.games.questions.references import after_supposition, with_topic
from interpreter.games.questions.shapes import (
    Content,
    are_lists,
    are_names,
    are_phrases,
    are_tables,
    asks_for_list,
    asks_what_could_be,
    differ_in_order,
    equates,
    extent_of,
    guesses_no_list,
    has_marker,
    has_stranger,
    listed_in,
    of_a_statement,
)
from interpreter.games.questions.slips import in_full, tidied
from interpreter.games.questions.statements import asserted, with_unscoped
from interpreter.games.questions.stems import (
    Notes,
    Premise,
    Test,
    asked_in,
    combined,
    parted,
)
from scope.context import Context
from scope.reader import Reader

_NOTHING_SUPPOSED: Ranked[Premise] = ((1.0, Premise()),)
_OVERRIDING: Ranked[Premise] = ((1.0, Premise(overrides=True)),)
_IN_FULL = 0.3  # the odds that an "instead of" phrase was parsed better than it is left out
_MUST_BE_TRUE = Test(Modal("must", STATEMENT))
_MISPLACED = 0.001  # the odds of a test whose setting names a member: it is likelier to be supposed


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
    reheard: bool = False  # so that the model is trusted more than the question's own reading
    as_supposed: bool = False  # reheard with the supposition that it had at first
    others: Callable[[], tuple[ReadQuestion, ...]] = field(default=tuple, compare=False, repr=False)

    @property
    def test(self) -> Test | None:
        return self.tests[0][1] if self.tests else None

    @property
    def asks_a_number(self) -> bool:
        asked = asked_in(self.test.formula) if self.test else None
        return asked is not None and asked.kind == "how_many"

    def no_less_likely_than(self, odds: float) -> ReadQuestion:
        """Without the far-fetched readings of its stem."""
        tests, premises = likely(self.tests, odds), likely(self.premises, odds)
        dropped = [test for _, test in self.tests[len(tests) :]]
        options = (tuple(r for r in each if r[1][0] not in dropped) for each in self.options)
        return replace(self, tests=tests, premises=premises, options=tuple(options))


def read_question(reader: Reader, context: Context, question: Question) -> ReadQuestion:
    lexicon = reader.english.lexicon
    sentences = _sentences(in_full(question.text, lexicon, context))
    options = tuple(
        in_full(option, lexicon, context) for option in tidied(question.options, context.cast)
    )
    # "That crew" and "the others" point back to the stem, and not to the rules.
    context = replace(context, referents=(), named=(), brief=False)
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
        if isinstance(reading, str):
            return ()
        ways = list(reading.in_all_ways(text))
        if not any(way.test and asked_in(way.test.formula) for way in ways[:1]):
            ways += filter(None, [reading.with_options_in_it(text)])
        return (*ways, *filter(None, [reading.by_its_gist(text)]))

    if isinstance(reading := opened(Parser(reader)), str):
        return ReadQuestion(unread=reading)
    found = (
        next(reading.in_all_ways(text), None)
        or reading.pruned(text)
        or reading.by_its_gist(text)
        or reading.with_options_in_it(text)
    )
    return replace(found, others=others) if found else ReadQuestion(unread=text)


def _sentences(text: str) -> list[str]:
    """In a supposition, a colon leads on to the new rule."""
    sentences: list[str] = []
    for sentence in split_sentences(text):
        leads_on = bool(sentences) and sentences[-1].endswith(":") and sentence.endswith(".")
        sentences.append(f"{sentences.pop()} {sentence}" if leads_on else sentence)
    return sentences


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
        premises = parted(found)[0]
        if (plain := without_former(text)) != text and not (premises and premises[0][1].suspended):
            shorter = self.parser.as_written(plain, self.context, "Supposition")
            overriding = combined(parted(shorter)[0], _OVERRIDING)
            premises = ranked([*overriding, *((_IN_FULL * p, each) for p, each in premises)])
            found = shorter or found
        if not premises:
            return None
        earlier = combined(self.earlier, premises)
        return replace(self, earlier=earlier, context=after_supposition(self.context, found))

    def in_all_ways(self, text: str) -> Iterator[ReadQuestion]:
        """The whole stem, and then its supposition apart from its question."""
        yield from self._whole(text)
        for reading, rest in self._apart(text):
            yield from reading._whole(rest)

    def with_options_in_it(self, text: str) -> ReadQuestion | None:
        """Any sentence that could be read of a name can be asked of "which one of the following"."""
        if not are_phrases(self._layouts()):
            return None
        for sentences, excepted in insertions(self.parser, self.context, text, self.options):
            read = self._of_sentences(sentences, (("except", TRUE),) if excepted else (), True)
            if read and all(read.options):
                return read
        return None

    def by_its_gist(self, text: str) -> ReadQuestion | None:
        """Its supposition is kept if that can be read."""
        if stand_in := self._for_a_stand_in(text):
            return stand_in
        layouts = self._layouts()
        for reading, rest in [*self._apart(text), (self, text)]:
            if test := gist(self.parser, reading.context, rest, layouts):
                tests = ((1.0, test),)
                read = tuple(self._paired(tests, each, reading.context) for each in self.options)
                if all(read):
                    return ReadQuestion(tests, reading.earlier, read, pruned=True)
        return None

    def _for_a_stand_in(self, text: str) -> ReadQuestion | None:
        premises = combined(self.earlier, replaced_rules(self.parser, self.context, text))
        if not premises:
            return None
        tests = ((1.0, SAME_EFFECT),)
        read = tuple(self._paired(tests, each, self.context) for each in self.options)
        return ReadQuestion(tests, premises, read, pruned=True)

    def pruned(self, text: str) -> ReadQuestion | None:
        """Some tests are known before the stem ends."""
        if not text.endswith("?"):
            return None
        layouts = self._layouts()
        if are_tables(layouts):
            reads = self._shortened(text, Loss.ORDER, asks_for_list)
            return next((r for r in reads if r.test and asks_what_could_be(r.test)), None)
        if are_lists(layouts):
            reads = self._shortened(text, Loss.IDLE, asks_for_list)
            return next((r for r in reads if r.test and r.test.noted("from")), None)
        reads = chain(
            self._shortened(text, Loss.ANY, partial(has_marker, "same_effect")),
            self._shortened(text, Loss.IDLE, partial(has_marker, "unsaid")),
        )
        return next(reads, None)

    def _shortened(
        self, text: str, loss: Loss, wanted: Callable[[Formula], bool]
    ) -> Iterator[ReadQuestion]:
        for version in shortened(text, self.context.cast, loss):
            if read := self._as_asked(version, replace(self.parser, wanted=wanted)):
                yield replace(read, pruned=True)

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
        read = self._as_asked(text, replace(self.parser, wanted=guesses_no_list))
        if read and read.test and listed_in(read.test):
            return read
        if all(map(_is_sentence, self.options)) and not (
            read and read.test and read.test.takes_statement
        ):
            stated = self._as_asked(
                text, replace(self.parser, wanted=partial(has_marker, "statement"))
            )
            if stated and all(stated.options):
                return stated
        layouts = (
            [c for each in read.options for _, (_, c) in each[:1]] if read else self._layouts()
        )
        if are_tables(layouts):
            return self._as_asked(text, replace(self.parser, wanted=asks_for_list))
        if are_lists(layouts) and (
            read is None or read.test and equates(read.test, self.context.cast)
        ):
            return self._as_asked(text, replace(self.parser, wanted=asks_for_list)) or read
        return read

    def _as_asked(self, text: str, parser: Parser) -> ReadQuestion | None:
        found = parser.candidates(text, self.context, "Question") if text else ()
        premises, tests = parted(found) if text else (_NOTHING_SUPPOSED, ((1.0, _MUST_BE_TRUE),))
        if not tests:
            return None
        tests = ranked((p * self._plausibility(test), self._headed(test)) for p, test in tests)
        context = with_topic(after_supposition(self.context, found), tests[0][1])
        read = tuple(self._with_option(tests, option, context) for option in self.options)
        contents = [content for each in read for _, (_, content) in each[:1]]
        is_sequence = listed_in(tests[0][1]) and differ_in_order(contents)
        for label in filter(None, [extent_of(contents), "ordered" if is_sequence else ""]):
            tests = tuple((p, _noting(label, test)) for p, test in tests)
            read = tuple(tuple((p, (_noting(label, t), c)) for p, (t, c) in each) for each in read)
        return ReadQuestion(tests, combined(self.earlier, premises), read)

    def _completed(self, text: str) -> ReadQuestion | None:
        """A bare list gets its "and". A stem that no option completes gets a question word."""
        stem, options = text.removesuffix(":"), self.options
        if (phrases := tuple(map(as_phrase, options))) != options and are_names(self._layouts()):
            options = phrases
        read = self._of_sentences([f"{stem} {each}" for each in options])
        return read or self._asked(f"{stem} which one of the following?")

    def _of_sentences(
        self, sentences: Sequence[str], notes: Notes = (), anywhere: bool = False
    ) -> ReadQuestion | None:
        """Each has an option in it, which may stand `anywhere`: in its supposition too."""
        found = [parted(self.parser.candidates(s, self.context, "Completed")) for s in sentences]
        if not (premises := next((p for p, _ in found if p), ())):
            return None
        if anywhere and len({p[0][1] for p, _ in found if p}) > 1:
            premises, found = _NOTHING_SUPPOSED, [((), _on_its_own(*each)) for each in found]
        shared = shared_bounds([tests[0][1].formula for _, tests in found if tests])

        def version(test: Test, f: Formula) -> Test:
            f = f if shared is None else tightest(f, shared)
            return replace(test, formula=f, notes=(*test.notes, *notes))

        read = tuple(
            ranked(
                (p * odds, (version(test, f), None))
                for p, test in tests
                for odds, f in with_unscoped(test.formula)
            )
            for _, tests in found
        )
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
        as_statements = [(p, t) for p, test in alike if (t := of_a_statement(test))]
        if as_statements and _is_sentence(option):
            if read := self._paired(ranked(as_statements), option, context):
                return read
        if read := self._paired(alike, option, context):
            if as_statements and has_stranger(read[0][1][1], context.cast):
                stated = self._paired(ranked(as_statements), option, context)
                return (*read[:1], *stated, *read[1:])
            return read
        others = [(p, t) for p, t in tests if t.takes_statement != statement]
        others += as_statements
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


def _is_sentence(option: str) -> bool:
    return option.endswith(".") and ":" not in option


def _noting(label: str, test: Test) -> Test:
    return replace(test, notes=(*test.notes, (label, TRUE)))


def _on_its_own(premises: Ranked[Premise], tests: Ranked[Test]) -> Ranked[Test]:
    """The tests of one option, with what its sentence alone supposes."""
    supposed = premises[0][1].supposed if premises else ()
    return tuple((p, replace(test, conditions=(*supposed, *test.conditions))) for p, test in tests)


def _contents(meaning: Formula, is_statement: bool) -> Iterator[tuple[float, Content]]:
    if is_statement:
        yield from with_unscoped(renumber(asserted(meaning)))
    elif layout := layout_of(meaning):
        yield 1.0, layout
