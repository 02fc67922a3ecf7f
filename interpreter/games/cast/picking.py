"""The lists and numbers that can be picked out of a sentence, whatever is made of the rest of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from grammar.terms import Quant
from interpreter.games.cast.listings import Listing, listings
from interpreter.games.cast.parallels import is_passive, parallels
from interpreter.games.cast.sizes import Amounts, Size, sizes
from interpreter.games.cast.tallies import counted_by, is_count
from interpreter.games.cast.usage import as_spelt
from interpreter.games.cast.values import Described, shares
from interpreter.games.evidence import description
from interpreter.games.sorts import Sort, is_plural, key
from scope.context import predicates_of
from scope.reader import Analysis, Candidate, Reader

_ROLLS = ("CastPiece", "CountedRoll", "MarkedRoll", "Roll", "LooseRoll", "LooseChoice", "OddRoll")


@dataclass(frozen=True)
class Picked:
    """The lists go from those whose length the sentence confirms to those that may be none."""

    sure: list[Listing]
    rolls: list[Listing]
    guesses: list[Listing]
    sizes: list[Size]
    described: list[Described]
    parallels: list[Listing]  # names that follow the same word: "one for Al and two for Bo"
    kinds: list[Listing]  # of "three pets: a cat and two dogs"
    mentioned: list[str]  # the noun of "these drinks"
    amounts: list[Amounts]
    written: list[Listing]  # every list of three or more, with "and" or with "or"
    classed: list[Listing]  # "Al and Bo are cooks"


def pick(reader: Reader, analysis: Analysis) -> Picked:
    """May raise `LimitError`."""
    text, read = analysis.text, analysis.candidates[:1]
    verbs = {p.name for c in read for p in predicates_of(c.scoping.formula) if p.kind == "verb"}
    tallies, described, fillers, tags, equated, portions, mentions = reader.phrases(
        analysis, ("Tally", "Described", "Filler", "Tag", "EquatedRoll", "Portions", "Mention")
    )
    tallies = tuple(tally for tally in tallies if is_count(tally, analysis, verbs))
    counts = [size for tally in tallies for size in counted_by(tally, text)]
    counts += [size for phrase in described for size in sizes(phrase.scoping.formula)]
    numbers = {size.number for size in counts}

    def tidied(phrases: Iterable[Candidate]) -> list[Listing]:
        rolls = (
            _after_noun(_before_noun(_trimmed(roll, text), text[slice(*phrase.span)]), counts)
            for phrase in phrases
            for roll in _listed([phrase])
        )
        return [roll for roll in rolls if roll.members[0].rpartition(" ")[0] not in verbs]

    beside, counted, marked, named, loose, choices, odd = (
        [phrase for phrase in phrases if not _leaves_brackets(text[slice(*phrase.span)])]
        for phrases in reader.phrases(analysis, _ROLLS)
    )
    stocks = (size for phrase in counted for size in sizes(phrase.scoping.formula))
    counts += [size for size in stocks if all(size[:2] != other[:2] for other in counts)]
    apart, ranges, ways, amounts = reader.phrases(
        analysis, ("CountedParts", "GlossedRange", "EitherWay", "AmountChoice")
    )
    linked, steps, sourced, classed = reader.phrases(
        analysis, ("LinkedRoll", "StepRoll", "SourcedRoll", "ClassedRoll")
    )
    (couples,) = reader.phrases(analysis, ("PairedRoll",))
    parts = [replace(part, closed=False, inferred=True) for part in _listed(apart)]
    pairs = [replace(r, inferred=True) for r in _loosened(equated) if len(r.members) == 2]
    pairs = [pair for pair in pairs if not any(map(is_passive, pair.members))]
    rolls = [*_with_nouns(marked, tallies, described), *tidied(named)]
    odd_rolls = [
        replace(r, closed=True) for r in _with_nouns(odd, tallies, ()) if r.nouns and _is_odd(r)
    ]
    counted_rolls = [roll for roll in rolls if len(roll.members) in numbers]
    sure = [*_listed(beside), *map(_with_label, _coordinated(counted, text)), *counted_rolls]
    sure += _coordinated(sourced, text) if sourced[1:] else []
    sure += [replace(r, nouns=["person"], closed=True, paired=True) for r in _listed(couples)]
    in_steps = _with_nouns(steps, tallies, ())
    sure += [replace(r, in_order=True) for r in in_steps if r.members[2:] and r.is_even]
    go_by = [
        replace(roll, members=[as_spelt(name, text) for name in roll.members], closed=False)
        for roll in _listed(linked)
        if not Sort(roll.members).ordered
    ]
    even = [roll for roll in sure if roll.is_even]
    with_or, with_and = tidied(choices), [roll for roll in tidied(loose) if roll.members[2:]]
    guesses = [
        replace(roll, inferred=True)
        for roll in (*(() if read else with_or), *with_and)
        if roll.is_even or not roll.members[1][0].isupper()
    ]
    guesses += [replace(roll, inferred=True) for roll in _listed(ranges) if roll.members[2:]]
    return Picked(
        [*(each for each in sure if each.is_even or not any(map(each.meets, even))), *odd_rolls],
        [
            *(r for r in (*rolls, *_loosened(equated)) if r.members[2:]),
            *(r for r in go_by if r.is_even),
            *_pairs(marked, text),
        ],
        guesses,
        counts,
        [*_nouns(described, text), *_nouns(tallies, text), *_single_nouns(fillers, text)],
        [
            *parts,
            *pairs,
            *parallels(text, fillers, tags, _listed(loose), _listed(choices)),
            *(replace(way, inferred=True, quality=True) for way in _listed(ways)),
        ],
        [kinds for phrase in portions for kinds in shares(phrase.scoping.formula)],
        [n.noun for n in _nouns(mentions, text) if n.plural and text[n.end :] != ":"],
        [
            Amounts(key(roll.members[0].split()[0]), figures, [])
            for roll in _listed(amounts)
            if (figures := Sort(roll.members).numbers)
        ],
        [replace(r, inferred=True) for r in (*with_or, *with_and) if r.members[2:] and r.is_even],
        _listed(classed),
    )


def _with_label(roll: Listing) -> Listing:
    """ "Spaces numbered 1 through 6" are spaces, whatever else the sentence counts."""
    labels = {name.rpartition(" ")[0] for name in roll.members}
    if roll.nouns or len(labels) > 1 or not min(labels):
        return roll
    return replace(roll, nouns=[key(min(labels))], closed=len(roll.members) > 3)


def _leaves_brackets(words: str) -> bool:
    """Whether a list would run on from a remark: "(the oldest), Bo, and Cy"."""
    remark, _, rest = words.partition(")")
    return "," in rest and "," not in remark and "(" not in remark[1:]


def _is_odd(roll: Listing) -> bool:
    """Whether a name or two have words that would end another: they are not couples, nor clauses."""
    joined = [name for name in roll.members if " and " in name]
    return 2 * len(joined) < len(roll.members) and any(" " in name for name in roll.members)


def _loosened(phrases: Iterable[Candidate]) -> list[Listing]:
    return [replace(roll, closed=False) for roll in _listed(phrases) if roll.is_even]


def _nouns(phrases: Iterable[Candidate], text: str) -> Iterator[Described]:
    for phrase in phrases:
        nouns, words = _description(phrase)
        plural = is_plural(text[: phrase.span[1]].rpartition(" ")[2])
        yield from (Described(noun, words, phrase.span[1], plural) for noun in nouns[:1])


def _single_nouns(fillers: Iterable[Candidate], text: str) -> Iterator[Described]:
    for filler in fillers:
        if is_plural(noun := text[slice(*filler.span)].split()[-1]) and noun.islower():
            yield Described(key(noun), [], filler.span[1], True)


def _description(phrase: Candidate) -> tuple[list[str], list[str]]:
    f = phrase.scoping.formula
    return description(f.restrictor, f.var) if isinstance(f, Quant) else ([], [])


def _listed(phrases: Iterable[Candidate]) -> list[Listing]:
    return [listing for phrase in phrases for listing in listings(phrase.scoping.formula)]


def _coordinated(phrases: Sequence[Candidate], text: str) -> list[Listing]:
    """Their lists, as siblings where nothing but "and" and punctuation comes between them."""
    found = [_listed([phrase]) for phrase in phrases]
    for index in range(1, len(phrases)):
        between = text[phrases[index - 1].span[1] : phrases[index].span[0]]
        if "".join(filter(str.isalpha, between)) in ("", "and"):
            shared = next((each.siblings for each in found[index - 1]), 0) or -1 - index
            for listing in (*found[index - 1], *found[index]):
                listing.siblings = shared
    return [listing for some in found for listing in some]


def _with_nouns(
    rolls: Sequence[Candidate], tallies: Sequence[Candidate], described: Sequence[Candidate]
) -> Iterator[Listing]:
    """Each list, with the last noun that was given its length, or else the noun right before it."""
    for phrase in rolls:
        start = phrase.span[0]
        before = [t.scoping.formula for t in tallies if t.span[1] <= start]
        for roll in _listed([phrase]):
            nouns = [
                s.nouns for f in before[-1:] for s in sizes(f) if s.number == len(roll.members)
            ]
            nouns += [_description(d)[0] for d in described if d.span[1] == start]
            yield replace(roll, nouns=nouns[0]) if nouns else roll


def _pairs(marked: Sequence[Candidate], text: str) -> Iterator[Listing]:
    """Two names that are set off after a plural: "woodwinds—a flute and an oboe"."""
    for phrase in marked:
        noun = "".join(text[: phrase.span[0]].split()[-1:])
        for roll in _listed([phrase]) if noun.islower() and is_plural(noun) else ():
            if len(roll.members) == 2 and roll.is_even and not roll.quality:
                yield replace(roll, nouns=[key(noun)], inferred=False)


def _before_noun(roll: Listing, words: str) -> Listing:
    """ "First, second, and third prizes" are prizes."""
    last = words.rpartition(" ")[2]
    if last.islower() and is_plural(last) and last not in roll.members[-1].lower():
        return replace(roll, nouns=roll.nouns or [key(last)])
    return roll


def _after_noun(roll: Listing, counts: list[Size]) -> Listing:
    """In "two gates, north and south" the noun is not one of the names."""
    noun, *rest = roll.members
    if any(size.nouns[0] == key(noun) and size.number == len(rest) for size in counts):
        return replace(roll, members=rest, nouns=[key(noun)])
    return roll


def _trimmed(roll: Listing, text: str) -> Listing:
    """A list of single words, without the words that its ends took from the sentence around it."""
    first, *middle, last = roll.members
    if not middle or any(" " in name for name in middle):
        return roll
    if (
        last.count(" ") == 1
        and last.split()[1].islower()
        and last.endswith("s")
        and not any(name.endswith("s") for name in middle)
    ):
        last, _, noun = last.rpartition(" ")  # "small, medium, and large sizes"
        roll = replace(roll, nouns=roll.nouns or [key(noun)])
    opens = any(f"{mark} {first}" in text for mark in (":", " a", " an", " the"))
    closes = any(last + mark in text for mark in ".,;:—)") and last.islower() == middle[0].islower()
    first = first if opens or first.istitle() else first.split()[-1]
    last = last if closes or last.istitle() else last.split()[0]
    return replace(roll, members=[first, *middle, last])
