"""Members that the rules name though no list does."""

from collections.abc import Iterator

from grammar.numbers import is_point_on_scale
from grammar.operations import constants, subformulas
from grammar.terms import Atom, Const, Formula, Quant
from interpreter.games.cast.gathering import Evidence
from interpreter.games.cast.listings import described_name
from interpreter.games.cast.usage import Usage
from interpreter.games.cast.wanting import is_meaningless
from interpreter.games.evidence import description
from interpreter.games.sorts import Cast, Sort, key
from scope.places import source_of


def strays(cast: Cast, evidence: Evidence) -> list[str]:
    """The capitalised names of the rules that the cast lacks."""
    names = (c.name for f in evidence.rules for c in constants(f) if c.proper)
    return [
        name
        for name in dict.fromkeys(names)
        if name in evidence.wording and name[0].isupper() and not is_point_on_scale(name)
        if not any(cast.find(part) for part in (name, *name.split()))
        if key(name) not in cast.subtypes and not cast.sorts_named(name)
    ]


def complete(sorts: list[Sort], names: list[str], evidence: Evidence) -> bool:
    """Adds the names to a sort that is just so many short of its number."""
    for sort in sorts:
        stated = {s.number for s in evidence.sizes if not set(s.nouns).isdisjoint(sort.nouns)}
        if names and not sort.ordered and max(stated, default=0) == len(sort.members) + len(names):
            sort.members += names
            return True
    return False


def add_kindred(cast: Cast, evidence: Evidence) -> None:
    """A list that no number confirms may lack a word that the rules use as they use its members."""
    uses: dict[tuple[str, str], dict[str, None]] = {}
    for frame, name in (use for f in evidence.rules for use in _uses(f)):
        uses.setdefault(frame, {})[name] = None
    stated = {size.number for size in evidence.sizes}
    for listing in (each for each in evidence.listings if each.members[1:]):
        found = {member.sort for name in listing.members for member in cast.named(name)[:1]}
        if len(found) != 1 or listing.sentence >= len(evidence.sentences):
            continue
        sort, sentence = cast.sorts[min(found)], Usage(evidence.sentences[listing.sentence])
        if sort.ordered or (len(sort.members) in stated and not listing.inferred):
            continue
        own = set(map(key, sort.members))
        alike = (n for names in uses.values() if not own.isdisjoint(map(key, names)) for n in names)
        sort.members += [
            name
            for name in dict.fromkeys(alike)
            if sentence.count(name) and key(name) not in own and is_meaningless(cast, name)
            if name[0].isupper() == sort.members[0][0].isupper()
            if not any(key(name) in size.nouns and size.number > 2 for size in evidence.sizes)
        ]


def _uses(f: Formula) -> Iterator[tuple[tuple[str, str], str]]:
    """Each name, with the verb and role that it fills or the noun that it stands before."""
    definite = {q.var: q for q in subformulas(f) if isinstance(q, Quant) and q.kind == "the"}
    for atom in (node for node in subformulas(f) if isinstance(node, Atom)):
        p = atom.predicate
        if p.kind == "noun":
            yield from (((p.name, ""), word) for word in p.modifiers[-1:])
        elif p.kind == "adjective" and len(atom.args) == 1 and atom.args[0] in definite:
            yield from (((noun, ""), p.name) for noun in description(f, atom.args[0])[0][:1])
        for role, term in zip(p.roles, atom.args, strict=True) if p.kind == "verb" else ():
            if isinstance(term, Const) and term.proper:
                yield (p.name, role), term.name
            elif term in definite and isinstance(definite[term].restrictor, Atom):
                yield (p.name, role), described_name(definite[term])


def add_odd_one(sorts: list[Sort], evidence: Evidence) -> None:
    """ "Five talks and one lunch break" fill six slots, so the break is one of the things."""
    things = [sort for sort in sorts if not (sort.ordered or sort.quality)]
    if len(things) != 1 or len(sorts) != 2:
        return
    if {len(sort.members) for sort in sorts if sort.ordered} != {len(things[0].members) + 1}:
        return
    known = {word for sort in sorts for word in (*sort.nouns, *sort.words)}
    groups = (q for f in evidence.setup for q in subformulas(f) if isinstance(q, Quant))
    for group in (q for q in groups if q.kind == "group" and "and" in source_of(q).traits):
        for q in subformulas(group.restrictor):
            if isinstance(q, Quant) and q.source and not q.source.plural and q.kind != "group":
                nouns, words = description(q.restrictor, q.var)
                if own := [w for w in (*nouns, *words) if w in evidence.used - known]:
                    things[0].members.append(own[0])
                    return


def compared(evidence: Evidence) -> list[str]:
    """The things that the clues of a puzzle put in order, where nothing lists them."""
    names = (name for f in (*evidence.setup, *evidence.rules) for name in _ordered_things(f))
    return list({key(name): name for name in names if not Sort([name]).numbers}.values())


def _compares(atom: Atom) -> bool:
    return atom.predicate.kind == "order" or atom.predicate.name == "adjacent"


def _ordered_things(f: Formula) -> Iterator[str]:
    binders = {q.var: q for q in subformulas(f) if isinstance(q, Quant)}
    atoms = [node for node in subformulas(f) if isinstance(node, Atom)]
    if not any(_compares(a) or a.predicate.kind == "rank" for a in atoms):
        return
    for constant in constants(f):
        if constant.proper and not is_point_on_scale(constant.name):
            yield constant.name
    for q in binders.values():
        traits = source_of(q).traits
        said = [n for n in subformulas(q.restrictor) if isinstance(n, Atom)]
        plain = all(a.args == (q.var,) and a.predicate.kind != "rank" for a in said)
        subject = any(
            q.var in (a.args if _compares(a) else a.args[:1]) and a not in said for a in atoms
        )
        if said and plain and subject and (q.kind == "the" or traits & {"definite", "bare"}):
            yield described_name(q)
