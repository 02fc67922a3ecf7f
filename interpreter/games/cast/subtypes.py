"""The words that are known to be true of just some members of a sort."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from grammar.numbers import HOURS
from grammar.people import names_people
from interpreter.games.cast.gathering import Evidence
from interpreter.games.cast.listings import Listing
from interpreter.games.cast.sizes import TIMES
from interpreter.games.cast.usage import Usage
from interpreter.games.cast.wanting import is_meaningless
from interpreter.games.sorts import Cast, Member, Sort, key

_COUPLE = "couple"
_COUPLED = (_COUPLE, "spouse", "husband", "wife", "marry", "partner", "roommate", "twin")
_PAIRS = ("pair", "team", "duo")
_PARTS_OF_DAY = {"morning": HOURS[:12], "afternoon": HOURS[12:18], "evening": HOURS[18:]}


def further_parts(evidence: Evidence, wholes: list[Listing], parts: list[Listing]) -> list[Listing]:
    """The subtypes that no list within a list gives."""
    topics = _topics([*evidence.listings, *evidence.facts], wholes)
    couples = (
        Listing(whole.members[start : start + 2], source=f"{_COUPLE} {start // 2 + 1}")
        for whole in wholes
        if whole.paired
        for start in range(0, len(whole.members), 2)
    )
    return [
        *couples,
        *_facts(evidence, wholes),
        *_remainders(wholes, parts),
        *topics,
        *_namesakes(evidence, wholes),
        *_classed(evidence, wholes, parts),
        *_by_origin([*wholes, *evidence.parallels], parts),
    ]


def _classed(evidence: Evidence, wholes: list[Listing], parts: list[Listing]) -> Iterator[Listing]:
    """ "Al and Bo are partners", whatever the reading of the whole sentence made of it."""
    known = {noun for each in (*wholes, *parts) for noun in (*each.nouns, *each.keys)}
    for listing in (each for each in evidence.classed if known.isdisjoint(each.nouns)):
        if any(listing.keys_beside(whole) < whole.keys for whole in wholes):
            yield listing


def _by_origin(lists: list[Listing], parts: list[Listing]) -> Iterator[Listing]:
    """The Peruvian guests are those from Peru."""
    for origins in (each for each in lists if each.members[0].istitle()):
        names = list(map(key, origins.members))
        found = {
            name: part.members
            for name, part in product(names, parts)
            if any(
                word != name and len(name) > 3 and word.startswith(name[:4]) for word in part.words
            )
        }
        yield from (Listing(found[name], source=name) for name in names if len(found) == len(names))


def _namesakes(evidence: Evidence, wholes: list[Listing]) -> Iterator[Listing]:
    """The front door and the back door are doors, and a catfish and a dogfish are fish."""
    for whole in wholes:
        for word in sorted(evidence.used - whole.keys - set(whole.nouns)):
            names = [name for name in whole.members if key(name).endswith(word) and name.islower()]
            if len(word) > 3 and 1 < len(names) < len(whole.members):
                yield Listing(names, [word])


def _topics(listings: list[Listing], wholes: list[Listing]) -> Iterator[Listing]:
    """ "Al and Bo speak Thai; Cy and Di speak Urdu", where it is known who else does not."""
    known = {word for whole in wholes for word in (*whole.keys, *whole.nouns)}
    known |= {word for phrase in known for word in phrase.split()}
    for whole in wholes:
        parts = [
            each
            for each in listings
            if each.topic and known.isdisjoint(each.topic.split())
            if each.keys_beside(whole) < whole.keys
        ]
        told = {name for part in parts for name in part.keys_beside(whole)}
        divide = told == whole.keys and len({part.topic for part in parts}) > 1
        yield from (Listing(p.members, source=p.topic) for p in parts if p.closed or divide)


def _facts(evidence: Evidence, wholes: list[Listing]) -> list[Listing]:
    """ "F and G are red; H, J, and K are blue", where that tells of every member of a sort."""
    values = {name for whole in wholes for name in whole.keys}
    facts = [
        fact
        for fact in evidence.facts
        if (fact.nouns or fact.words) and values.isdisjoint((*fact.nouns, *fact.words))
    ]
    told = {name for fact in facts for name in fact.keys}
    covered = [whole.keys for whole in wholes if whole.keys <= told]
    return [fact for fact in facts if any(fact.keys < keys for keys in covered)]


def _remainders(wholes: list[Listing], parts: list[Listing]) -> Iterator[Listing]:
    """ "Al and Bo are cooks; the other three are waiters"."""
    for said in (each for each in wholes if each.quality and len(each.members) == 1):
        beside = [part for part in parts if part.sentence == said.sentence] or [
            part for part in parts if part.sentence == said.sentence - 1
        ]
        named = {name for part in beside for name in part.members}
        for whole in (each for each in wholes if named and named < set(each.members)):
            words = key(said.members[0]).split()
            kind = [word for word in words if word not in whole.nouns] or words
            is_other = any({*part.nouns, *part.words} - {*whole.nouns, *kind} for part in beside)
            rest = [name for name in whole.members if (name in named) != is_other]
            yield Listing(rest, kind[-1:])


def with_subtypes(sorts: Sequence[Sort], parts: list[Listing], scenery: set[str]) -> Cast:
    cast = Cast(list(sorts), scenery=scenery)
    defined = {noun for part in parts if not part.source for noun in part.nouns}
    for part in parts:  # a noun that a list borrowed is not widened by it
        nouns = [noun for noun in part.nouns if not (part.source and noun in defined)]
        _add_subtype(cast, replace(part, nouns=nouns))
    for word, members in list(cast.subtypes.items()):
        if members == set(cast.members(index := min(members).sort)):  # no subtype after all
            del cast.subtypes[word]
            cast.sorts[index].nouns += [word] * any(word in part.nouns for part in parts)
            cast.sorts[index].words.add(word)
    everyone = [member for index in range(len(sorts)) for member in cast.members(index)]
    for word, hours in _PARTS_OF_DAY.items():
        if within := frozenset(member for member in everyone if cast.name(member) in hours):
            cast.subtypes[word] = within
    return cast


def _add_subtype(cast: Cast, part: Listing) -> None:
    members = frozenset(m for name in part.members for m in cast.find(name)[:1])
    if not members:
        return
    sort = cast.sorts[min(members).sort]
    if len(members) == 1 and (sort.ordered or not TIMES.isdisjoint(part.nouns)):
        return  # "one week, Monday through Friday"
    if any(cast.sorts_named(noun) and noun not in sort.nouns for noun in part.nouns):
        return
    for word in filter(None, (*part.words, *part.nouns, part.source)):
        if word not in (*sort.nouns, *sort.words, "person"):
            cast.subtypes[word] = cast.subtypes.get(word, frozenset[Member]()) | members


def named_kinds(cast: Cast, parts: list[Listing], evidence: Evidence) -> list[Sort]:
    """ "Three from Peru and two from Chile": a rule can name these subtypes as it names members."""
    kinds = [word for word in dict.fromkeys(p.source for p in parts) if word in cast.subtypes]
    if couples := [kind for kind in kinds if kind.startswith(_COUPLE)]:
        is_used = not evidence.used.isdisjoint(_COUPLED)
        twos = (
            s.nouns[0] for s in evidence.sizes if s.number == len(couples) and s.nouns[0] in _PAIRS
        )
        return [Sort(couples, [_COUPLE, *dict.fromkeys(twos)], in_order=False)] if is_used else []
    is_topic = any(each.topic in kinds for each in evidence.listings)
    counted = (s.nouns[0] for s in evidence.sizes if s.whole and s.number == len(kinds))
    people = (word for word in sorted(evidence.used - evidence.scenery) if names_people(word))
    nouns = [
        n for n in counted if any(Usage(evidence.description).count(f"{k} {n}") for k in kinds)
    ]
    nouns = [noun for noun in nouns or people if is_meaningless(cast, noun)][:1]
    is_used = bool(nouns) or not evidence.used.isdisjoint(kind.split()[0] for kind in kinds)
    return [Sort(kinds, nouns, quality=True)] if is_used and len(kinds) > 1 - is_topic else []
