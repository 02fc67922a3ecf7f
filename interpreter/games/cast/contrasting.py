"""Values that no list gives, found by the way in which the rules use them."""

from collections.abc import Iterator
from itertools import combinations

from grammar.operations import conjuncts, subformulas
from grammar.terms import Atom, Const, Formula, Quant
from interpreter.games.cast.gathering import Evidence
from interpreter.games.cast.sizes import TIMES
from interpreter.games.cast.usage import Usage
from interpreter.games.cast.wanting import is_meaningless
from interpreter.games.evidence import KIND_NOUNS, description
from interpreter.games.sorts import Cast, Sort, key
from interpreter.games.words import LOGICAL, NEVER_IDLE

_DIVIDING = frozenset({"rest", "other", "others", "remaining", "remainder", "either", "or"})
_MOST_VALUES = 3


def told_apart(cast: Cast, evidence: Evidence) -> Iterator[Sort]:
    """ "Some are filmed indoors and the rest outdoors", where the rules say each of something."""
    clauses = [set(words) for f in evidence.rules for words in _said(f)]
    counted = {noun for size in evidence.sizes for noun in size.nouns}
    unfit = counted | evidence.said.many | TIMES | KIND_NOUNS | LOGICAL | NEVER_IDLE
    words = {w for clause in clauses for w in clause if w not in unfit and is_meaningless(cast, w)}
    used = set(words)
    words |= {w for w in evidence.said.some_are if w not in unfit and is_meaningless(cast, w)}
    for sentence in map(Usage, evidence.sentences):
        order = list(map(key, sentence.words))
        values = sorted((word for word in words if word in order), key=order.index)
        is_apart = not any(
            clause >= {*two} for two in combinations(values, 2) for clause in clauses
        )
        if 1 < len(values) <= _MOST_VALUES and is_apart and not used.isdisjoint(values):
            between = sentence.words[order.index(values[0]) : order.index(values[-1])]
            if not _DIVIDING.isdisjoint(between):
                words.difference_update(values)
                yield Sort(values, quality=True)


def _said(f: Formula) -> Iterator[list[str]]:
    """For each clause, the words that tell how or where its subject is."""
    binders = {q.var: q for q in subformulas(f) if isinstance(q, Quant)}
    described = {part for q in binders.values() for part in conjuncts(q.restrictor)}
    for atom in (node for node in subformulas(f) if isinstance(node, Atom)):
        p = atom.predicate
        is_said = p.kind == "adjective" or (p.kind == "noun" and atom not in described)
        if is_said and len(atom.args) == 1:
            yield [key(p.name)]
        elif p.kind == "verb":
            words = list(map(key, p.modifiers))
            for term in atom.args[1:]:
                if isinstance(term, Const):
                    words.append(key(term.name))
                elif term in binders and isinstance(binders[term].restrictor, Atom):
                    words += description(binders[term].restrictor, term)[0][:1]
            yield words
