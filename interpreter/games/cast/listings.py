"""The lists of names in a formula whose groups are not yet distributed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from grammar.numbers import ordinal_word
from grammar.operations import conjuncts, constants, subformulas
from grammar.terms import (
    Among,
    Atom,
    Const,
    Count,
    Equal,
    Formula,
    Given,
    Iff,
    Not,
    Or,
    Predicate,
    Quant,
    Term,
    Var,
)
from grammar.unscoped import Slot
from interpreter.games.evidence import description
from interpreter.games.sorts import key
from scope.places import places, source_of

_ALONG = ("from_", "in_order", "in_chronological", "in_sequence")  # "from left to right"


@dataclass
class Listing:
    """Names that the text lists together. It is `closed` if they are all that fit its nouns."""

    members: list[str]
    nouns: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)  # its adjectives and other modifiers
    closed: bool = False
    quality: bool = False
    sentence: int = 0
    siblings: int = 0  # lists that are coordinated share a number other than 0
    inferred: bool = False  # gathered from what is said of things, so it may be no sort at all
    roles: bool = False  # "one pilot and one navigator"
    source: str = ""  # the key of the name that sets these apart: "three from Peru"
    topic: str = ""  # the key of what these are said to have to do with: "speak Thai"
    choice: bool = False  # whether a thing has one of them: "a sauce—mint or lime"
    casual: bool = False  # whether it is just two words that "and" joins
    paired: bool = False  # whether it lists couples
    pool: bool = False  # whether the things of its noun are drawn from it, perhaps more than once
    in_order: bool = False  # whether the text says that they are listed in their order
    assembled: bool = False  # whether it was put together from lists that add up to a number
    dubious: bool = False  # whether it was inferred from words that the text does not use alike
    near: list[str] = field(default_factory=list)  # the plural nouns before it, nearest first

    @property
    def keys(self) -> set[str]:
        return bare_keys(self.members, self.nouns)

    @property
    def is_even(self) -> bool:
        """Whether all its names are capitalised or none is. If not, it may have taken in other words."""
        return len({name[0].isupper() for name in self.members}) == 1

    def keys_beside(self, other: Listing) -> set[str]:
        """Its names without the label of either list, so that the two can be compared."""
        return bare_keys(self.members, (*self.nouns, *other.nouns))

    def meets(self, other: Listing) -> bool:
        return not self.keys_beside(other).isdisjoint(other.keys_beside(self))


def bare_keys(names: Iterable[str], nouns: Iterable[str] = ()) -> set[str]:
    """Without the label, so that "bay 1" is "1"."""
    labels = set(nouns)
    return {" ".join(w for w in key(n).split() if w not in labels) or key(n) for n in names}


def head_noun(names: list[str]) -> list[str]:
    """The noun of "upper bunk" and "lower bunk"."""
    last = [name.rpartition(" ")[2] for name in names]
    heads = set(map(key, last))
    return list(heads) if len(heads) == 1 < len(names) and all(map(str.islower, last)) else []


def label_of(names: list[str]) -> list[str]:
    """The noun of "pier A" and "pier B"."""
    labels = {name.rpartition(" ")[0] for name in names}
    return [key(label) for label in labels if len(labels) == 1 < len(names) and label.islower()]


def listings(scoped: Formula) -> list[Listing]:
    found = list(_couples(scoped))
    coordinations: dict[int, int] = {}
    for place in places(scoped):
        q = place.node
        if isinstance(q, Quant) and (listing := _listing(q, scoped)) and listing.members:
            groups = [
                p
                for p, child in place.steps()
                if isinstance(p, Quant) and p.kind == "group" and child is p.restrictor
            ]
            if groups:
                listing.siblings = coordinations.setdefault(id(groups[-1]), len(coordinations) + 1)
            _add_said_of_names(listing, scoped)
            listing.choice |= listing.closed and _takes_one(scoped, listing.nouns)
            found.append(listing)
    return found


def _add_said_of_names(listing: Listing, f: Formula) -> None:
    """What the sentence says of the members one by one: "guards Al and Bo, in that order"."""
    atoms = [node for node in subformulas(f) if isinstance(node, Atom)]
    named = {(a.predicate, tuple(t.name for t in a.args if isinstance(t, Const))) for a in atoms}
    before = {names for predicate, names in named if predicate.name == "before"}
    ranks = [(n.left, n.right) for n in subformulas(f) if isinstance(n, Equal)]
    glossed = {a.name for a, b in ranks if isinstance(a, Const) and _is_ranked(f, b)}
    if len(listing.members) > 1:
        ends = {listing.members[0], listing.members[-1]}
        listing.in_order |= before.issuperset(pairwise(listing.members)) or ends <= glossed
    if not listing.nouns:
        for atom in atoms:
            if len(atom.args) == 1 and all(
                (atom.predicate, (n,)) in named for n in listing.members
            ):
                nouns, words = description(atom, atom.args[0])
                listing.nouns += [noun for noun in nouns if noun not in listing.nouns]
                listing.words += words if atom.predicate.kind != "verb" else []


def _takes_one(f: Formula, nouns: list[str]) -> bool:
    """ "One of three sauces"."""
    ones = (
        q for q in subformulas(f) if isinstance(q, Quant) and source_of(q).words.endswith("one")
    )
    return any(description(q.restrictor, q.var)[0] == nouns for q in ones)


def _is_ranked(f: Formula, term: Term) -> bool:
    atoms = (node for node in subformulas(f) if isinstance(node, Atom))
    return any(atom.predicate.kind == "rank" and atom.args == (term,) for atom in atoms)


def _leaves_some_out(restrictor: Formula) -> bool:
    ends = (part.body if isinstance(part, Quant) else part for part in conjuncts(restrictor))
    return any(isinstance(end, Not) and isinstance(end.body, Equal) for end in ends)


def _listing(q: Quant, sentence: Formula) -> Listing | None:
    if q.kind == "group":
        return _coordinated(q)
    if isinstance(q.body, Iff) and (names := names_allowed(q.body.right, q.var)):
        nouns, words = description(q.body.left, q.var)
        atoms = [atom for atom in conjuncts(q.body.left) if isinstance(atom, Atom)]
        links = [key(t.name) for atom in atoms for t in atom.args[1:] if isinstance(t, Const)]
        source = next((link for link in links if link not in nouns), "")
        manners = (word for atom in atoms for word in atom.predicate.modifiers)
        if _leaves_some_out(q.body.left):  # "the other four" are not what the first ones were
            rests = (
                r for r in subformulas(sentence) if isinstance(r, Quant) and r.kind == "forall"
            )
            said = [_predicated(r) for r in rests if _leaves_some_out(r.restrictor)]
            own, words = next((each for each in said if any(each)), ([], []))
            nouns = own or nouns
        return Listing(
            names,
            nouns,
            [word for word in words if word != "be"],
            closed=True,
            source=source,
            topic=_topic(q.body.left, q.var),
            in_order=any(word.startswith(_ALONG) for word in manners),
        )
    names = next(filter(None, (names_allowed(part, q.var) for part in conjuncts(q.restrictor))), [])
    if not names:
        return None
    if q.restrictor == conjuncts(q.restrictor)[0] and (nouns := _allotted(q)):
        shared = head_noun(names)  # "one in the upper bunk and one in the lower bunk"
        return Listing(names, shared or nouns)
    nouns, words = _predicated(q)
    own_nouns, own_words = description(q.restrictor, q.var)
    atoms = [node for node in subformulas(q.body) if isinstance(node, Atom)]
    acts = any(atom.role("subj") == q.var and atom.role("obj") for atom in atoms)
    people = ["person"] if acts and names[0].istitle() and len(names[0]) > 1 else []
    return Listing(
        names,
        [*nouns, *own_nouns] or people,
        [*words, *own_words],
        topic=_topic(q.body, q.var),
        choice=q.kind == "exists" or q.count == Count(1, 1),
        pool=q.count is not None and q.count.low > len(names),
    )


def _topic(said: Formula, var: Var) -> str:
    """The one thing to which a verb relates them: "Thai" in "speak Thai"."""
    nodes = list(subformulas(said))
    verbs = [n for n in nodes if isinstance(n, Atom) and n.predicate.kind == "verb"]
    if len(verbs) != 1 or var not in verbs[0].args or any(isinstance(n, Not | Or) for n in nodes):
        return ""
    thing = verbs[0].role("obj") if verbs[0].role("obj") not in (None, var) else verbs[0].args[-1]
    if isinstance(thing, Const):
        return key(thing.name)
    if verbs[0].predicate.name == "be":
        return ""
    nouns, words = description(said, thing) if thing and thing != var else ([], [])
    return next(iter([*words, *nouns]), "")


def _predicated(q: Quant) -> tuple[list[str], list[str]]:
    """What the things are said to be: "are senior cooks"."""
    nouns: list[str] = []
    words: list[str] = []
    said = q.body.body if isinstance(q.body, Quant) and q.body.kind == "the" else q.body
    for part in conjuncts(said):
        if isinstance(part, Atom) and (part.args == (q.var,) or part.predicate.kind == "noun"):
            more_nouns, more_words = description(part, q.var)
            nouns, words = nouns + more_nouns, words + more_words
        elif isinstance(part, Equal) and part.left == q.var and isinstance(part.right, Const):
            nouns.append(key(part.right.name))  # "are Greens"
    return nouns, words


def _allotted(q: Quant) -> list[str]:
    """The noun of "three prizes—one for art, one for law, …", whose things go by those names."""
    thing = q.body
    if q.kind == "forall" and isinstance(thing, Quant) and thing.count and not thing.source:
        return description(thing.restrictor, thing.var)[0]
    return []


def _coordinated(group: Quant) -> Listing | None:
    slots = [n for n in subformulas(group.restrictor) if isinstance(n, Slot)]
    own = (slot_name(group, slot.member) for slot in slots if slot.group == group.var)
    names = list(dict.fromkeys(own))
    owners = [name.name for name in constants(group.restrictor) if name.proper]
    if len(names) == 1 and len(set(owners)) == len(owners) == len(slots) > 2:
        return Listing(owners, [key(names[0])] if names[0] else [])  # "the posts of A, B, and C"
    if not all(names) or len(names) < 2:
        return None
    traits = source_of(group).traits
    quality = not all(isinstance(slot.member, Const) for slot in slots)
    head = head_noun(names)
    counts = [q.count for q in conjuncts(group.restrictor) if isinstance(q, Quant)]
    if "and" in traits and counts == [Count(1, 1)] * len(names):
        return Listing(names, head, inferred=True, roles=True)
    if quality and head:
        kinds = [name for name in names if " " in name]
        return Listing(kinds, head, inferred=True) if len(kinds) > 1 else None
    if quality and "or" not in traits and len(names) == 2:
        return None
    nouns, words = _predicated(group) if "and" in traits else ([], [])
    topic = _topic(group.body, group.var) if "and" in traits else ""
    return Listing(names, nouns, words, inferred=quality or len(names) == 2, topic=topic)


def slot_name(group: Quant, member: Term) -> str:
    """A member's name; for "a writer's assistant", the words that describe it."""
    if isinstance(member, Const):
        return member.name if member.proper else ""
    binders = (n for n in subformulas(group.restrictor) if isinstance(n, Quant) and n.var == member)
    binder = next(binders, None)
    if binder and (binder.kind in ("the", "exists") or binder.count == Count(1, 1)):
        return described_name(binder)
    return ""


def described_name(q: Quant) -> str:
    """ "The red book" as a name."""
    parts = (part for part in conjuncts(q.restrictor) if not isinstance(part, Given))
    atoms = [n.predicate for part in parts for n in subformulas(part) if isinstance(n, Atom)]
    atoms.sort(key=lambda predicate: predicate.kind == "noun")
    words = [word for p in atoms for word in (*p.modifiers, _word(p))]
    return " ".join(dict.fromkeys(words))


def _word(p: Predicate) -> str:
    return (
        ordinal_word(p.distance.low) if p.name == "first" and p.distance else p.participle or p.name
    )


def _couples(f: Formula) -> Iterator[Listing]:
    """ "Two couples—Al and Bo, Cy and Di" lists four people."""
    pairs = [
        [constant.name for constant in constants(q.body)]
        for q in subformulas(f)
        if isinstance(q, Quant) and q.kind == "exists" and not q.source
        if all(isinstance(a, Atom) and a.args[1:] == (q.var,) for a in conjuncts(q.body))
    ]
    if len(pairs) > 1 and all(len(pair) == 2 and pair[0][0].isupper() for pair in pairs):
        yield Listing(
            [name for pair in pairs for name in pair], ["person"], closed=True, paired=True
        )


def names_allowed(f: Formula, var: Var) -> list[str]:
    """The names that a formula allows a variable to be."""
    if isinstance(f, Among) and f.term == var:
        terms = list(f.members)
    elif isinstance(f, Or) and all(isinstance(p, Equal) and p.left == var for p in f.parts):
        terms = [part.right for part in f.parts if isinstance(part, Equal)]
    else:
        return []
    names = [term.name for term in terms if isinstance(term, Const)]
    return names if len(names) == len(terms) else []
