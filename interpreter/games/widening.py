"""Where no likely model suits the questions, the far-fetched ones around the best that were tried."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import log

from grammar.errors import LimitError
from interpreter.games.passage import Passage
from interpreter.games.search import Attempt
from interpreter.games.signs import Signs
from interpreter.games.spaces import Space
from interpreter.games.thinning import Thinned
from interpreter.games.world import Layout, World
from scope.reader import Analysis, Reader

_TREES = 30
_SCOPINGS = 48
_BEAM = log(1e-6)
_WORLDS = 3
_OTHER_SENSE = 2.0
_OPPOSED_WORD = 2.5
_IDLE_WORD = 2.5


def with_more_readings(reader: Reader, passage: Passage) -> Passage:
    def again(sentence: Analysis) -> Analysis:
        if not sentence.candidates or isinstance(sentence, Thinned):
            return sentence
        context = sentence.candidates[0].before
        try:
            return reader.analyse(
                sentence.text, context, scopings=_SCOPINGS, beam=_BEAM, trees=_TREES
            )
        except LimitError:
            return sentence

    setup, rules = passage.sentences[: passage.setup], passage.sentences[passage.setup :]
    return replace(passage, sentences=(*setup, *map(again, rules)))


def wider_spaces(passage: Passage, attempts: Sequence[Attempt]) -> list[Space]:
    best: dict[Space, Attempt] = {}
    for attempt in sorted(attempts, key=_promise):
        best.setdefault(attempt.space, attempt)
    found = []
    for rank, (_, space, model, _) in enumerate(list(best.values())[:_WORLDS]):
        found.append(Space(passage, space.world, space.cost, space.session, model, wide=True))
        for cost, layout in _neighbours(space) if rank < 2 else ():
            world = World(space.world.cast, layout, space.world.definitions)
            found.append(Space(space.passage, world, space.cost + cost, space.session, model))
    return found


def _promise(attempt: Attempt) -> float:
    """Among models that all misfit, which questions pass is partly luck."""
    return attempt.score - 0.4 * sum(attempt.penalties)


def _neighbours(space: Space) -> Iterator[tuple[float, Layout]]:
    """The layout with another sense for a noun that recurs, or with unknown words as idle."""
    layout, source = space.world.layout, space.source
    for (noun, sense), uses in source.rivals.most_common(6):
        if uses > 1:
            yield _OTHER_SENSE, replace(layout, senses={**layout.senses, noun: sense})
    if layout.selects:
        for word in Signs(space.passage).lesser_words()[:3]:  # "declines", "stays at home"
            yield _OPPOSED_WORD, replace(layout, denying=frozenset({word}))
    if source.unknown:
        yield _IDLE_WORD * len(source.unknown), replace(layout, idle=frozenset(source.unknown))
