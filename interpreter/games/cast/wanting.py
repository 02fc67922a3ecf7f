"""Sorts that no list gives, but that the rules want for words which would have no meaning."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from grammar.operations import constants, subformulas
from grammar.people import names_people
from grammar.terms import Atom, Const, Formula, Quant, Term
from interpreter.games.cast.gathering import Evidence
from interpreter.games.cast.listings import Listing, head_noun
from interpreter.games.cast.numbering import numbered
from interpreter.games.cast.sizes import TIMES
from interpreter.games.cast.tidying import tidied
from interpreter.games.cast.usage import Usage
from interpreter.games.evidence import KIND_NOUNS, description, words_of
from interpreter.games.sorts import Cast, Sort, key
from interpreter.games.words import (
    DENYING,
    FELLOWS,
    GENERAL_NOUNS,
    IDLE,
    IN_A_ROW,
    NEIGHBOURS,
    PLACE_NOUNS,
)
from scope.places import source_of

_COMMON = DENYING | FELLOWS | GENERAL_NOUNS | IDLE | IN_A_ROW | NEIGHBOURS | PLACE_NOUNS
_COMMON |= {"different", "same"}
_SETTINGS = ("up", "down")  # which otherwise add nothing


def is_meaningless(cast: Cast, phrase: str) -> bool:
    word = key(phrase)
    if cast.find(word) or word in cast.subtypes or word in _COMMON:
        return False
    return not any(word in (*sort.nouns, *sort.words, sort.unit) for sort in cast.sorts)


def parallel_lists(cast: Cast, evidence: Evidence) -> Iterator[Listing]:
    """ "One for the porch and one for the shed", if the rules speak of the porch or the shed."""
    rules = Usage(evidence.wording)
    counted = {noun for size in evidence.sizes for noun in size.nouns} | KIND_NOUNS
    taken = {word for sort in cast.sorts for name in sort.members for word in key(name).split()}
    unlisted = {s.number for s in evidence.sizes if s.whole and is_meaningless(cast, s.nouns[0])}
    has_shared = len(cast.sorts) < 3 and bool(shared_nouns(cast, evidence).keys() - TIMES)
    for listing in (each for each in evidence.parallels if not each.dubious):
        listing = tidied(listing, (), rules) if listing.casual else listing
        head = head_noun(listing.members)
        names = [_as_used(name, head, rules) for name in listing.members]
        names = [name for name in names if _is_new(cast, name, taken, counted)]
        names = names if len(set(map(key, names)) - TIMES) > 1 else []
        used = [name for name in names if rules.count(name)]
        found = replace(listing, members=names, nouns=listing.nouns or head)
        is_borne_out = len(names) in unlisted or all(map(names_people, names)) or has_shared
        needed = len(names) if listing.casual and not is_borne_out else len(names) / 2
        is_even = found.is_even and len({any(map(str.isdigit, name)) for name in names}) == 1
        if len(names) > 1 and is_even and len(used) >= needed:
            taken.update(word for name in names for word in key(name).split())
            yield found


def _is_new(cast: Cast, name: str, taken: set[str], counted: set[str]) -> bool:
    """Whether a name is neither a number nor a noun of the cast, nor made from a member's."""
    words = key(name).split()
    if name.isdecimal() or key(name) in counted or words[0] in taken:
        return False
    if name in _SETTINGS:
        return not cast.named(name)
    return is_meaningless(cast, name) and any(is_meaningless(cast, word) for word in words)


def _as_used(name: str, head: list[str], rules: Usage) -> str:
    """Without a noun that all share, or a word that it took from the sentence."""
    words = name.split()
    if words[1:2] in (["a"], ["an"], ["the"]) and not rules.count(name):  # "making a pie"
        name = " ".join(words[2:]) or name
    first, _, last = name.rpartition(" ")
    if first and head and first not in TIMES:  # "the day shift"
        return first
    return first if first.istitle() and last.islower() and not rules.count(name) else name


def whereabouts(cast: Cast, evidence: Evidence) -> list[Sort]:
    """ "In the safe" and "on the counter": things of the set-up at which the rules put members."""
    uses = Counter(noun for f in evidence.rules for noun in dict.fromkeys(_settings(cast, f)))
    setup = Usage(evidence.description)
    counted = {noun for size in evidence.sizes for noun in size.nouns} | TIMES
    names = [n for n in uses if is_meaningless(cast, n) and setup.count(n) and n not in counted]
    return [Sort(names)] if len(names) > 1 and uses.total() > 2 else []


def _settings(cast: Cast, f: Formula) -> Iterator[str]:
    """The definite things and the names that follow a preposition where a member is spoken of."""
    definite = {q.var: q for q in subformulas(f) if isinstance(q, Quant) and q.kind == "the"}

    def name_of(term: Term) -> str:
        if isinstance(term, Const):
            return term.name
        said = definite[term].restrictor if term in definite else None
        is_bare = isinstance(said, Atom) and said.args == (term,)
        return "".join(description(f, term)[0][:1]) if is_bare else ""

    for atom in subformulas(f):
        if isinstance(atom, Atom) and atom.predicate.kind == "verb":
            names = dict(zip(atom.predicate.roles, map(name_of, atom.args), strict=True))
            if any(map(cast.named, names.values())):
                yield from (n for role, n in names.items() if n and role not in ("subj", "obj"))


def unnumbered_groups(cast: Cast, evidence: Evidence) -> list[Sort]:
    """ "Al and Bo share a hobby", where nothing says how many there are: there may be one for each."""
    shared = shared_nouns(cast, evidence)
    things = [len(sort.members) for sort in cast.sorts if not (sort.quality or sort.ordered)]
    has_groups = len(things) > 1 or any(sort.anonymous for sort in cast.sorts)
    mentions = Counter(word for f in evidence.rules for word in set(words_of(f)))
    nouns = [noun for noun in shared if mentions[noun] > 1 and noun not in TIMES]
    nouns = [noun for noun in nouns if shared[noun] > 1 or noun in evidence.scenery][:1]
    return [numbered((1, max(things)), nouns)] if nouns and things and not has_groups else []


def shared_nouns(cast: Cast, evidence: Evidence) -> Counter[str]:
    rules = evidence.frames.rules
    return Counter(noun for f in rules for noun in dict.fromkeys(_shared(cast, f)))


def _shared(cast: Cast, f: Formula) -> Iterator[str]:
    """The nouns without a meaning of the things that several members have in common."""
    for q in subformulas(f):
        if isinstance(q, Quant) and q.kind not in ("the", "group"):
            noun = next(iter(description(q.restrictor, q.var)[0]), "")
            atoms = [a for a in subformulas(q.body) if isinstance(a, Atom) and q.var in a.args]
            owners = {name for atom in atoms for name in constants(atom) if cast.named(name.name)}
            is_shared = len(owners) > 1 or source_of(q).words.endswith("same")
            if noun and is_shared and is_meaningless(cast, noun):
                yield noun
