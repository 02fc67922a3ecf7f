"""Sorts that no list gives: the values that things are said to have."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from grammar.operations import conjuncts, constants, requantify, subformulas
from grammar.people import names_people
from grammar.terms import (
    TRUE,
    Among,
    And,
    Atom,
    Const,
    Equal,
    Formula,
    Given,
    Iff,
    Modal,
    Or,
    Quant,
)
from grammar.unscoped import Slot
from interpreter.games.cast.listings import Listing
from interpreter.games.evidence import description, words_of
from interpreter.games.series import are_opposed, is_part_of_day
from interpreter.games.sorts import key
from scope.nouns import PARTS_OF_DAY, SEASONS
from scope.places import source_of

_MEALS = ("breakfast", "lunch", "dinner", "supper")
_NO_KINDS = frozenset(
    {"a", "consecutive", "different", "same", "single", "separate", "given", "entire"}
)
_NO_MARKS = str.maketrans(".,;:—()", " " * 7)


class Word(NamedTuple):
    text: str
    is_name: bool = False
    is_noun: bool = False


class Described(NamedTuple):
    """A noun with its modifiers: "east gate"."""

    noun: str
    words: list[str]
    end: int  # in its sentence
    plural: bool


def values(scoped: Formula) -> list[Listing]:
    found = [_alternatives(node) for node in subformulas(scoped) if isinstance(node, Or)]
    conjunctions = [node for node in subformulas(scoped) if isinstance(node, And)]
    divisions = map(partitions, [scoped, *conjunctions])
    divided = max(divisions, key=lambda some: sum(len(each.members) for each in some))
    pools = [_pool(q) for q in _asserted(scoped) if isinstance(q, Quant)]
    return [each for each in (*pools, *found, *divided, *shares(scoped), *_posts(scoped)) if each]


def _pool(q: Quant) -> Listing | None:
    """ "The guards will be chosen from among Al, Bo, and Cy"."""
    for part in conjuncts(q.body) if source_of(q).plural and q.kind == "forall" else ():
        choices = part.parts if isinstance(part, Or) else ()
        names = [c.right for c in choices if isinstance(c, Equal) and c.left == q.var]
        if len(names) == len(choices) > 2 and all(isinstance(name, Const) for name in names):
            nouns, words = description(q.restrictor, q.var)
            return Listing([name.name for name in constants(part)], nouns[:1], words, pool=True)
    return None


def _alternatives(f: Or) -> Listing | None:
    """ "Either red or green", "in Rome or in Oslo": disjuncts that differ by a name each."""
    bags = [_content(part) for part in f.parts]
    own = _distinctive(bags)
    if len(own) < 2 or not all(map(_is_one_name, own)):
        return None
    return _contrast(bags, quality=not all(words[0].is_name for words in own))


def _is_one_name(words: list[Word]) -> bool:
    return len(words) == 1 or (0 < len(words) <= 3 and not any(word.is_name for word in words))


def _contrast(bags: Sequence[list[Word]], quality: bool) -> Listing:
    """What sets each bag of words apart is a member, and the noun that they share is the sort's."""
    names = [
        words[0].text if words[0].is_name else " ".join(word.text for word in words[-3:])
        for words in _distinctive(bags)
    ]
    shared = [word for word in bags[0] if word.is_noun and all(word in bag for bag in bags)]
    nouns = [key(word.text) for word in shared[-1:] if len(bags) > 1]
    return Listing(names, nouns, quality=quality, inferred=True)


def _distinctive(bags: Sequence[list[Word]]) -> list[list[Word]]:
    return [[word for word in bag if sum(word in other for other in bags) == 1] for bag in bags]


def _content(f: Formula) -> list[Word]:
    """Its names, then the words said of one thing, with the nouns last."""
    atoms = (node for node in subformulas(f) if isinstance(node, Atom))
    said = [
        atom.predicate
        for atom in atoms
        if (len(atom.args) == 1 or atom.predicate.kind == "adjective")
        if atom.predicate.kind != "order"
        if atom.predicate.kind != "rank" or atom.predicate.name != "first"
    ]
    respects = {  # "black in colour"
        term
        for atom in subformulas(f)
        if isinstance(atom, Atom) and atom.predicate.kind == "adjective"
        for term in atom.args[1:]
        if isinstance(term, Const) and term.name.islower()
    }
    words = [Word(c.name, is_name=True) for c in constants(f) if c.proper and c not in respects]
    for p in sorted(said, key=lambda predicate: predicate.kind == "noun"):
        words += [*map(Word, p.modifiers), Word(p.participle or p.name, is_noun=p.kind == "noun")]
    return list(dict.fromkeys(words))


def partition(scoped: Formula) -> Listing | None:
    """The first of the ways in which a sentence divides some things."""
    return next(iter(partitions(scoped)), None)


def partitions(scoped: Formula) -> list[Listing]:
    """ "Three are red and two are in Rome" makes what each part is said to be a value of one sort."""
    parts = [
        q
        for q in _asserted(scoped)
        if isinstance(q, Quant) and q.body != TRUE and not isinstance(q.body, Iff) and _divides(q)
    ]
    return [each for run in _runs(_without_whole(parts)) if (each := _divided(run))]


def _runs(parts: list[Quant]) -> list[list[Quant]]:
    """ "Two are for men and four for women; three are red and three blue" divides the whole twice."""
    runs = [list(run) for _, run in groupby(parts, key=_is_said)]
    totals = {sum(q.count.low for q in run if q.count) for run in runs}
    return runs if len(totals) == 1 and all(run[1:] for run in runs) else [parts]


def _divided(parts: list[Quant]) -> Listing | None:
    own = _distinctive([_content(q.body) for q in parts])
    names = [word.text for words in own for word in words[:1] if word.text[0].isupper()]
    if len(names) >= max(2, len(parts) - 1):
        return Listing(names, inferred=True)
    if not parts or not all(own) or (len(parts) == 1 and not _is_said(parts[0])):
        return None
    return _contrast([_content(q.body) for q in parts], all(map(_is_said, parts)))


def _without_whole(parts: list[Quant]) -> list[Quant]:
    """The last run of shares of one thing, without the whole that may come before them."""
    nouns = [description(q.restrictor, q.var)[0][:1] for q in parts]
    while len({noun for some in nouns for noun in some}) > 1:
        del parts[0], nouns[0]
    while len(parts) > 2:
        first, *rest = (q.count.low if q.count else 0 for q in parts)
        if _distinctive([_content(q.body) for q in parts])[0] and not first == sum(rest) > 2:
            break
        del parts[0]
    return parts


def _asserted(f: Formula) -> Iterator[Formula]:
    """The conjuncts of a sentence, under its asides and its scenery."""
    match f:
        case And():
            for part in f.parts:
                yield from _asserted(part)
        case Given() | Modal() | Quant("the") | Quant("exists", body=And()):
            yield from _asserted(f.body)
        case Quant("forall", body=Quant("count") | And()) if not _divides(f):  # "each day"
            yield from _asserted(f.body)
        case Quant("exists", body=Quant("count") as count) if (
            source_of(f).span > source_of(count).span
        ):
            # "Three go to a museum", with the museum read wide.
            yield requantify(count, count.restrictor, requantify(f, f.restrictor, count.body))
        case Quant("exists", body=Quant("count")):
            yield from _asserted(f.body)
        case _:
            yield f


def _divides(q: Quant) -> bool:
    """Whether a quantifier takes a share of some things: "three", "some of them", "the others"."""
    source = source_of(q)
    if any(isinstance(part, Among) for part in conjuncts(q.restrictor)):
        return not _is_said(q)  # or else it gives a subtype
    if q.kind == "count":
        return bool(q.count and q.count.low == q.count.high != 0)
    if q.kind == "forall":
        return "definite" in source.traits
    return q.kind == "exists" and source.words in ("some", "one")


def _is_said(q: Quant) -> bool:
    """Whether all that is said of the things is what they are."""
    atoms = [node for node in subformulas(q.body) if isinstance(node, Atom)]
    is_stuff = isinstance(q.body, Equal) and q.body.left == q.var  # "are straw"
    return (bool(atoms) or is_stuff) and all(
        a.args == (q.var,) and a.predicate.kind in ("noun", "adjective") for a in atoms
    )


def shares(f: Formula) -> Iterator[Listing]:
    """ "Five vans—two red vans and three blue vans": counted parts that add up to a whole."""
    counted = [q for q in subformulas(f) if isinstance(q, Quant) and q.count]
    totals = {q.count.low for q in counted if q.count}
    for group in subformulas(f):
        if not (isinstance(group, Quant) and group.kind == "group"):
            continue
        members = (q for q in _asserted(group.restrictor) if isinstance(q, Quant))
        parts = [_head(q) for q in members if q.body == Slot(group.var, q.var)]
        numbers = [q.count.low if q.count else 1 for q in parts]
        if sum(numbers) not in totals or set(numbers) == {1}:
            parts = [q for q in parts if q.count]
            numbers = [q.count.low for q in parts if q.count]
        if len(parts) < 2 or not (sum(numbers) in totals or min(numbers) > 1):
            continue
        bags = [[word.text for word in _content(q.restrictor)] for q in parts]
        uses = Counter(word for bag in bags for word in set(bag))
        for column in zip(*([w for w in bag if uses[w] < len(bags)] for bag in bags), strict=False):
            yield Listing(list(dict.fromkeys(column)), quality=True, inferred=True)


def _posts(f: Formula) -> Iterator[Listing]:
    """ "A captain, a deputy, and two reserves"."""
    for group in (q for q in subformulas(f) if isinstance(q, Quant) and q.kind == "group"):
        members = (q for q in _asserted(group.restrictor) if isinstance(q, Quant))
        parts = [q for q in members if q.body == Slot(group.var, q.var) and q.kind != "the"]
        nouns = [noun for q in parts for noun in description(q.restrictor, q.var)[0][:1]]
        numbers = [q.count.low if q.count else 1 for q in parts]
        is_mixed = len(set(nouns)) == len(parts) > 1 and min(numbers) == 1 < max(numbers)
        if is_mixed and "and" in source_of(group).traits and any(map(names_people, nouns)):
            yield Listing(nouns, inferred=True)


def _head(q: Quant) -> Quant:
    """ "Two pins", where "two pins (one brass, one steel)" was read as a group."""
    first, *rest = conjuncts(q.restrictor) or [TRUE]
    is_spelt_out = q.kind == "group" and [getattr(part, "kind", "") for part in rest] == ["group"]
    return first if is_spelt_out and isinstance(first, Quant) else q


def contrasts(
    described: Sequence[Described], setup: str, wording: str, listed: Collection[str]
) -> Iterator[Listing]:
    """ "The east gate" and "the west gate", if the rules speak of one, or of gates, which are not `listed`.

    "Round steel pins" and "flat brass pins" differ in two ways.
    """
    said = f" {key(wording.translate(_NO_MARKS))} "
    for noun in dict.fromkeys(each.noun for each in described):
        rows = [each.words for each in described if each.noun == noun and each.words]
        depth = min(map(len, rows), default=0)
        for column in zip(*(row[-depth:] for row in rows), strict=True):
            words = [word for word in dict.fromkeys(column) if word not in _NO_KINDS]
            words = [word for word in words if f"{word}s {noun}" not in wording + setup]  # verbs
            if not any(f" {word} {noun} " in said for word in words):
                is_wanted = f" {noun} " in said and noun not in listed
                words = [w for w in words if is_wanted and any(are_opposed((w, o)) for o in words)]
                words = words if len(words) > 2 or "middle" not in words else []
            if len(words) > 1:
                yield Listing(words, [noun], quality=True, inferred=True)


def parts_of_time(
    setup: Sequence[Formula],
    rules: Sequence[Formula],
    text: Sequence[str],
    written: Sequence[Listing],
) -> Iterator[Listing]:
    """ "A morning tour and an evening tour". Seasons go in the order of the text."""
    words = {w for f in (*setup, *rules) for phrase in words_of(f) for w in phrase.split()}
    if len(parts := [part for part in PARTS_OF_DAY if part in words]) > 1:
        lists = ([name.split()[0] for name in each.members] for each in written)
        fuller = (
            names for names in lists if {*parts} < {*names} and all(map(is_part_of_day, names))
        )
        yield Listing(next(fuller, parts), sentence=len(setup))
    meals = [meal for meal in _MEALS if meal in map(key, text)]
    if len(meals) > 1 and not parts[1:]:
        yield Listing(meals, ["meal"], sentence=len(setup))
    seasons = dict.fromkeys(word for word in map(key, text) if word in SEASONS and word in words)
    if len(seasons) > 1:
        yield Listing(list(seasons), ["season"], sentence=len(setup))
