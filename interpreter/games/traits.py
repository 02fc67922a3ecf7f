"""Sorts that no list gives: the subtypes as kinds, and what only some members are or do."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from grammar.operations import conjuncts, constants, subformulas
from grammar.people import may_name_people
from grammar.terms import And, Atom, Const, Equal, Formula, Iff, Modal, Not, Quant, Term
from interpreter.games.cast.gathering import CHOOSING
from interpreter.games.cast.wanting import is_meaningless
from interpreter.games.domains import is_placing
from interpreter.games.evidence import KIND_NOUNS, description, words_of
from interpreter.games.kinds import partition
from interpreter.games.sorts import Cast, Sort, key
from interpreter.games.words import CLASSIFYING, GROUP_NOUNS, OFFICES
from scope.places import source_of

_MOST_TRAITS = 2


def with_kinds(cast: Cast, formulas: Sequence[Formula]) -> Cast:
    """ "One stone of each type" ranges over the subtypes, where they divide a sort."""
    used = {word for f in formulas for word in words_of(f)} & (KIND_NOUNS | CLASSIFYING)
    used -= _settings(formulas) - KIND_NOUNS
    nouns = sorted(noun for noun in used if not cast.sorts_named(noun))
    if not (nouns and (kinds := partition(cast))):
        return cast
    parts = {cast.subtypes[kind] for kind in kinds}
    for sort in cast.sorts:  # they may be a sort already, under other names
        if not sort.nouns and set(map(cast.subtypes.get, sort.members)) == parts:
            return replace(
                cast, sorts=[replace(s, nouns=nouns) if s is sort else s for s in cast.sorts]
            )
    return replace(cast, sorts=[*cast.sorts, Sort(kinds, nouns, quality=True)])


def _settings(formulas: Sequence[Formula]) -> set[str]:
    """The nouns that only ever stand for one thing: "the group"."""
    uses: dict[str, set[bool]] = {}
    for q in (node for f in formulas for node in subformulas(f) if isinstance(node, Quant)):
        for noun in description(q.restrictor, q.var)[0][:1]:
            uses.setdefault(noun, set()).add(q.kind == "the" and isinstance(q.restrictor, Atom))
    return {noun for noun, plain in uses.items() if all(plain)}


def with_parts(cast: Cast, formulas: Sequence[Formula]) -> Iterator[Cast]:
    """ "Al's starter" and "Bo's dessert": each cook has one of each, so they make a sort."""
    owned: dict[int, dict[str, None]] = {}
    for q in (node for f in formulas for node in subformulas(f) if isinstance(node, Quant)):
        nouns = description(q.restrictor, q.var)[0]
        owners = {m.sort for name in constants(q.restrictor) for m in cast.named(name.name)[:1]}
        if q.kind == "the" and nouns and len(owners) == 1 and isinstance(q.restrictor, Atom | And):
            sort = cast.sorts[owner := min(owners)]
            if not _is_ranked(q) and (is_meaningless(cast, nouns[0]) or nouns[0] in sort.nouns[1:]):
                owned.setdefault(owner, {})[nouns[0]] = None
    for owner, parts in owned.items():
        if len(parts) > 1:
            sorts = list(cast.sorts)
            sorts[owner] = replace(
                sorts[owner], nouns=[n for n in sorts[owner].nouns if n not in parts]
            )
            yield replace(cast, sorts=[*sorts, Sort(list(parts), parts_of=owner)])


def _is_ranked(q: Quant) -> bool:
    return any(
        isinstance(n, Atom) and n.predicate.kind == "rank" for n in subformulas(q.restrictor)
    )


def with_synonyms(cast: Cast, formulas: Sequence[Formula]) -> Cast:
    """Where there is "Ravi's sundae" and "each sundae", a sundae stands for a friend."""
    owners: dict[str, set[int]] = {}
    quantified: set[str] = set()
    for q in (node for f in formulas for node in subformulas(f) if isinstance(node, Quant)):
        nouns, words = description(q.restrictor, q.var)
        if not nouns or not is_meaningless(cast, nouns[0]) or "elided" in source_of(q).traits:
            continue
        names = [*words, *(name.name for name in constants(q.restrictor))]
        sorts = {member.sort for name in names for member in cast.named(name)[:1]}
        if q.kind == "the" and sorts and _is_ranked(q):
            owners.setdefault(nouns[0], set()).add(-1)  # "Ravi's first sundae" is one of several
        elif q.kind == "the" and sorts:
            owners.setdefault(nouns[0], set()).update(sorts)
        elif q.kind != "the" and not sorts:
            quantified.add(nouns[0])
    sorts_now = list(cast.sorts)
    for noun in sorted(quantified & owners.keys()):
        if (
            len(owners[noun]) == 1
            and min(owners[noun]) >= 0
            and not (sort := sorts_now[min(owners[noun])]).quality
        ):
            sorts_now[min(owners[noun])] = replace(sort, nouns=[*sort.nouns, noun])
    return replace(cast, sorts=sorts_now)


def with_definitions(cast: Cast, formulas: Sequence[Formula]) -> Cast:
    """ "An inn is listed if, and only if, it has three stars" gives the questions a word to use."""
    general = (
        q for f in formulas for q in subformulas(f) if isinstance(q, Quant) and q.kind == "forall"
    )
    words = []
    for q in (
        q for q in general if any(map(cast.sorts_named, description(q.restrictor, q.var)[0]))
    ):
        said = q.body.left if isinstance(q.body, Iff) else None
        if isinstance(said, Atom) and q.var in said.args and not is_placing(said):
            names = [key(name.name) for name in constants(said)]
            if len(said.args) == 1 + len(names) < 3:
                words += names or [said.predicate.name]
    return _extended(cast, [word for word in dict.fromkeys(words) if is_meaningless(cast, word)])


def with_traits(
    cast: Cast, rules: Sequence[Formula], stated_words: Collection[str] = ()
) -> Iterator[tuple[float, Cast]]:
    """The cast with a sort of one member for each word that only some may fit: "captain", "hire".

    `stated_words` are the lemmas of the set-up.
    """
    nouns, verbs, related = Counter[str](), Counter[str](), Counter[str]()
    of_members = set()  # the verbs that have one as their subject
    for f in rules:
        nouns.update(set(_said_of_members(cast, f)))
        for atom in subformulas(f):
            if isinstance(atom, Atom) and atom.predicate.kind == "verb":
                if atom.predicate.name in cast.subtypes or cast.named(atom.predicate.participle):
                    continue
                alone = len(atom.args) == 1 and atom.predicate.name != "be"
                (verbs if alone else related)[atom.predicate.name] += 1
                if isinstance(atom.role("subj"), Const):
                    of_members.add(atom.predicate.name)
    said, used = cast.said, Counter(word for f in rules for word in set(words_of(f)))
    stated = [w for w in sorted(said.some_are - GROUP_NOUNS) if used[w] and is_meaningless(cast, w)]
    likely = (word for word, _ in nouns.most_common() if word not in said.many)
    words = list(dict.fromkeys((*stated, *likely)))[:_MOST_TRAITS]
    if words:
        yield (-0.5 if stated or nouns[words[0]] > 1 else 1.0), _extended(cast, words)
    for word in sorted(said.some_are.difference(words)):  # only the questions may speak of it
        if is_meaningless(cast, word) and word not in said.many and may_name_people(word):
            yield 0.5, _extended(cast, [*words, word])
    for word in [word for word in nouns if word not in words][:1]:
        yield 2.0, _extended(cast, [*words, word])
    for word in sorted(said.some_have.difference(words)):
        if used[word] and is_meaningless(cast, word):
            yield (0.0 if used[word] > 1 else 1.0), _extended(cast, [*words, word])
    # The commonest verb is the one that says who takes part.
    atoms = (node for f in rules for node in subformulas(f) if isinstance(node, Atom))
    ordered = any(atom.predicate.kind in ("order", "rank") for atom in atoms)
    main = (verbs + related).most_common(1)
    for word, uses in verbs.most_common(_MOST_TRAITS):
        is_lesser = word != main[0][0] or (ordered and word not in related)
        is_stated = ordered and word not in related and _is_beside_order(cast, word)
        if is_lesser and (is_stated or word not in CHOOSING) and not cast.named(word):
            yield (-0.3 if is_stated else 1.0 if uses > 1 else 2.5), _extended(cast, [*words, word])
    lesser = said.one_does.difference(("be", "have"), (word for word, _ in main)) & of_members
    offices = [*sorted(OFFICES.intersection(related)), *sorted(lesser.intersection(related))]
    offices = offices if len((verbs + related).keys() - {"be", "have"}) > 1 else []
    for office in offices[:1]:
        if not (cast.named(office) or cast.doing(office) or _extended(cast, words).doing(office)):
            is_main = len(cast.sorts) > 2 and office == main[0][0]  # it may only say who goes where
            is_sure = related[office] > 1 and office in OFFICES and not is_main
            yield (-0.5 if is_sure else 0.5), _extended(cast, [office])
    yield from _with_deeds(cast, verbs, stated_words)


def _is_beside_order(cast: Cast, verb: str) -> bool:
    """Whether the set-up says it of some things, and yet not to tell which of them have a place."""
    things = max((len(sort.members) for sort in cast.sorts if not sort.ordered), default=0)
    has_room = any(sort.ordered and len(sort.members) == things for sort in cast.sorts)
    numbers = (number for word, number in cast.said.some_undergo if word == verb)
    return any(
        n == 1 or (has_room and 0 < n < things) or (not n and verb not in CHOOSING) for n in numbers
    )


def _with_deeds(
    cast: Cast, verbs: Counter[str], stated: Collection[str]
) -> Iterator[tuple[float, Cast]]:
    """Two things that members do or undergo: "cleaned, painted, or both", "leads" and "follows"."""
    rivals = [word for word, _ in verbs.most_common(2) if not cast.named(word)]
    is_stated = all(word in stated for word in rivals)
    is_common = all(verbs[word] > 1 for word in rivals) and len(cast.sorts) == 1
    if len(rivals) == 2 and (is_stated or is_common):
        deeds = Sort(rivals, quality=True)
        yield (0.4 if is_stated else 1.2), replace(cast, sorts=[*cast.sorts, deeds])


def _extended(cast: Cast, words: Sequence[str]) -> Cast:
    return replace(cast, sorts=[*cast.sorts, *(Sort([word], quality=True) for word in words)])


def _said_of_members(cast: Cast, f: Formula) -> Iterator[str]:
    """The nouns and adjectives without a meaning that a rule says of a named member."""

    def is_member(term: Term) -> bool:
        return isinstance(term, Const) and bool(cast.find(term.name))

    nodes = list(subformulas(f))
    equal = [(n.left, n.right) for n in nodes if isinstance(n, Equal)]
    same = {term for pair in equal if any(map(is_member, pair)) for term in pair}
    words = [
        key(word)
        for node in nodes
        if isinstance(node, Atom) and node.predicate.kind in ("noun", "adjective")
        if len(node.args) == 1 and is_member(node.args[0])
        for word in (*node.predicate.modifiers, node.predicate.name)
    ]
    for q in nodes:
        if isinstance(q, Quant) and q.var in same:
            nouns, others = description(q.restrictor, q.var)
            if not any(isinstance(n, Atom) and n.predicate.kind == "rank" for n in subformulas(q)):
                words += [*nouns, *others]
        if isinstance(q, Quant) and any(map(cast.sorts_named, description(q.restrictor, q.var)[0])):
            said = conjuncts(q.body.body if isinstance(q.body, Not | Modal) else q.body)
            atoms = (part for part in said if isinstance(part, Atom) and part.args == (q.var,))
            words += [key(a.predicate.name) for a in atoms if a.predicate.kind == "adjective"]
    yield from (word for word in words if is_meaningless(cast, word))
