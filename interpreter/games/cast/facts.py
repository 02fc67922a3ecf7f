"""What a set-up tells of each member of a sort, so that it is known and need not be worked out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from grammar.operations import conjuncts, subformulas
from grammar.terms import (
    And,
    Atom,
    Const,
    Equal,
    Formula,
    Given,
    Iff,
    Modal,
    Not,
    Or,
    Predicate,
    Quant,
    Term,
)
from interpreter.games.cast.gathering import Evidence
from interpreter.games.cast.listings import Listing, names_allowed
from interpreter.games.cast.usage import Usage
from interpreter.games.cast.wanting import is_meaningless, shared_nouns
from interpreter.games.evidence import description
from interpreter.games.sorts import Cast, Member, Sort, key

_LINKING = frozenset({"be", "have"})


@dataclass
class Division:
    """The members of one sort that each word is true of.

    `things` are the words that name something else, "Thai" in "speaks Thai", and are no adjectives.
    `nouns` say what those are. It is `closed` where the text tells of the other members too.
    """

    sort: int
    holders: dict[str, set[Member]] = field(default_factory=dict)
    things: set[str] = field(default_factory=set)
    nouns: list[str] = field(default_factory=list)
    denied: set[Member] = field(default_factory=set)
    closed: bool = False

    @property
    def told(self) -> set[Member]:
        return self.denied.union(*self.holders.values())


def known_kinds(cast: Cast, evidence: Evidence) -> Iterator[tuple[list[Listing], Sort | None]]:
    """Subtypes, with the sort that they make if the rules can name them as they name members."""
    known = set(cast.subtypes)
    for division in (*_stated(cast, evidence), *_side_by_side(cast, evidence)):
        everyone = set(cast.members(division.sort))
        holders = {
            word: some
            for word, some in division.holders.items()
            if set() < some < everyone and _is_free(cast, word, evidence)
        }
        if not (division.closed or division.told == everyone) or holders.keys() <= known:
            continue
        known |= holders.keys()
        nouns = [noun for noun in division.nouns if is_meaningless(cast, noun)]
        is_used = not evidence.used.isdisjoint((*holders, *nouns))
        things = [word for word in holders if word in division.things]
        if is_used or (things[1:] and shared_nouns(cast, evidence)):
            parts = [Listing([*map(cast.name, sorted(holders[w]))], words=[w]) for w in holders]
            yield parts, Sort(things, nouns, quality=True, in_order=False) if things else None


def _is_free(cast: Cast, word: str, evidence: Evidence) -> bool:
    """Whether a word has no meaning yet, or only as one of a sort that was guessed from such facts."""
    if not cast.named(word):
        return word in cast.subtypes or is_meaningless(cast, word)
    sort = cast.sorts[cast.named(word)[0].sort]
    listed = (each for each in evidence.listings if not each.inferred)
    return not sort.ordered and not any(word in each.keys for each in listed)


def _stated(cast: Cast, evidence: Evidence) -> Iterator[Division]:
    """Those of each sentence, and then those that run through several."""
    sorts = (n for n, sort in enumerate(cast.sorts) if not (sort.quality or sort.ordered))
    for sort in sorts:
        open_ones: dict[frozenset[str], list[Formula]] = {}
        for f in evidence.statements:
            yield (division := _divided(cast, sort, [f]))
            if division.holders and not division.closed:
                atoms = (node.predicate for node in subformulas(f) if isinstance(node, Atom))
                verbs = frozenset(p.name for p in atoms if p.kind == "verb")
                open_ones.setdefault(verbs, []).append(f)
        yield from (_divided(cast, sort, some) for some in open_ones.values() if some[1:])


def _divided(cast: Cast, sort: int, sentences: Sequence[Formula]) -> Division:
    found, everyone = Division(sort), set(cast.members(sort))

    def members(names: Sequence[str]) -> set[Member]:
        return {m for name in names for m in cast.find(name)[:1]} & everyone

    def note(said: Formula, term: Term, some: set[Member], sentence: Formula) -> None:
        for atom, holds in _literals(said):
            if term in atom.args and not _is_placed(cast, atom, term):
                found.denied |= set() if holds else some
                for word, is_thing in _words(atom, term, sentence) if holds else ():
                    found.holders.setdefault(word, set()).update(some)
                    found.things.update([word] * is_thing)

    rests: list[tuple[Quant, Formula]] = []
    for sentence in sentences:
        for part in _asserted(sentence):
            if isinstance(part, Quant) and isinstance(part.body, Iff):  # "only Al and Bo"
                if some := members(names_allowed(part.body.right, part.var)):
                    note(part.body.left, part.var, some, sentence)
                    found.closed |= some != everyone
            elif isinstance(part, Quant) and members(_excepted(part)):
                rests.append((part, sentence))
            for atom, _ in () if isinstance(part, Quant) else _literals(part):
                for name in (term for term in atom.args if isinstance(term, Const)):
                    if some := members([name.name]):
                        note(part, name, some, sentence)
    for rest, sentence in rests:
        note(rest.body, rest.var, everyone - found.told - members(_excepted(rest)), sentence)
        found.closed = True
    _name(found, everyone, sentences)
    return found


def _name(division: Division, everyone: set[Member], sentences: Sequence[Formula]) -> None:
    """ "Party", of the Red party and the Blue party, or "language", beside "speaks one language"."""
    holders = division.holders
    division.nouns = [w for w in holders if holders[w] == everyone and w in division.things]
    atoms = [(a, f) for f in sentences for a in subformulas(f) if isinstance(a, Atom)]
    places = [(a.predicate.name, *each, f) for a, f in atoms for each in _roles(a)]
    filled = {
        (verb, role)
        for verb, role, term, _ in places
        if isinstance(term, Const) and key(term.name) in holders
    }
    for verb, role, term, f in places:
        if (verb, role) in filled and not isinstance(term, Const):
            division.nouns += [n for n in description(f, term)[0][:1] if n not in holders]
    verbs = {a.predicate.name for a, _ in atoms if a.predicate.kind == "verb" and a.role("subj")}
    if any(holders[word] != everyone for word in division.things):  # then the things tell
        for p in (atom.predicate for atom, _ in atoms if len(atom.args) > 1):
            for word in {key(p.name), p.participle} - division.things:
                holders.pop(word, None)
    elif len(verbs := verbs & holders.keys()) > 1:  # "supports" and "opposes"
        division.things |= verbs


def _roles(atom: Atom) -> Iterator[tuple[str, Term]]:
    return zip(atom.predicate.roles, atom.args, strict=True)


def _asserted(f: Formula) -> Iterator[Formula]:
    """The conjuncts of a sentence and of its asides, under the things that it mentions."""
    match f:
        case And():
            for part in f.parts:
                yield from _asserted(part)
        case Given():
            yield from _asserted(f.aside)
            yield from _asserted(f.body)
        case Quant("the" | "exists") | Modal("must"):
            yield from _asserted(f.body)
        case _:
            yield f


def _literals(f: Formula, holds: bool = True) -> Iterator[tuple[Atom, bool]]:
    for part in _asserted(f):
        if isinstance(part, Atom):
            yield part, holds
        elif isinstance(part, Not) and holds:
            yield from _literals(part.body, False)
        elif isinstance(part, Equal) and isinstance(part.right, Const):  # "is a Green"
            yield Atom(Predicate(part.right.name, "noun", ("subj",)), (part.left,)), holds


def _excepted(q: Quant) -> list[str]:
    """The names that "the others" leaves out."""
    denied = (part.body for part in conjuncts(q.restrictor) if isinstance(part, Not))
    equal = (e for f in denied for e in (f.parts if isinstance(f, Or) else (f,)))
    terms = (e.right for e in equal if isinstance(e, Equal) and q.kind == "forall")
    return [term.name for term in terms if isinstance(term, Const)]


def _is_placed(cast: Cast, atom: Atom, term: Term) -> bool:
    """Whether it orders a member, or relates it to a time or to one of its own sort."""
    others = (t for t in atom.args if t != term and isinstance(t, Const))
    sorts = {member.sort for t in others for member in cast.named(t.name)[:1]}
    is_peer = isinstance(term, Const) and any(m.sort in sorts for m in cast.named(term.name))
    is_timed = atom.predicate.kind in ("order", "rank") or atom.role("occasion") is not None
    return is_timed or is_peer or any(cast.sorts[sort].ordered for sort in sorts)


def _words(atom: Atom, term: Term, sentence: Formula) -> Iterator[tuple[str, bool]]:
    """What an atom says of a term, each word with whether it names another thing."""
    p = atom.predicate
    if p.name not in _LINKING:
        yield from ((key(w), False) for w in (p.name, p.participle, *p.modifiers) if w)
    for other in atom.args:
        if isinstance(other, Const) and other != term:
            yield key(other.name), True
        elif other != term:
            binders = (n for n in subformulas(sentence) if isinstance(n, Quant) and n.var == other)
            for nouns, words in (description(q.restrictor, other) for q in binders):
                yield from ((word, True) for word in (*words, *nouns[:1]))


def _side_by_side(cast: Cast, evidence: Evidence) -> Iterator[Division]:
    """Lists that divide a sort, in a sentence that sets as many words side by side."""
    lists = [*evidence.listings, *evidence.parallels]
    for sort, words in product(range(len(cast.sorts)), (each for each in lists if each.inferred)):
        everyone = set(cast.members(sort))
        parts: list[set[Member]] = []
        for listing in (each for each in lists if each.sentence == words.sentence):
            some = {member for name in listing.members for member in cast.named(name)[:1]}
            is_part = len(some) == len(listing.members) and set() < some < everyone
            parts += [some] * (is_part and some <= everyone.difference(*parts))
        are_members = any(m in everyone for name in words.members for m in cast.named(name))
        is_unsure = words.casual or words.dubious or are_members
        if len(parts) == len(words.members) > 1 and not is_unsure:
            text = Usage(*evidence.sentences[words.sentence :][:1] or evidence.sentences)
            starts = sorted((len(text.before(cast.name(min(part)))), part) for part in parts)
            places = [len(text.before(name)) for name in words.members]
            is_written = all(name in text.words for name in words.members)
            if is_written and starts[-1][0] < min(places) and not text.count("respectively"):
                continue  # the words come after all the lists, so none has a list of its own
            parts = [part for _, part in starts]
            names = [key(name) for name in words.members]
            things = set() if words.quality else set(names)
            yield Division(sort, dict(zip(names, parts, strict=True)), things, list(words.nouns))
