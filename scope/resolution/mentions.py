"""The phrases that a pronoun could stand for."""

from collections.abc import Iterator
from typing import NamedTuple

from grammar.operations import constants, subformulas
from grammar.terms import Among, Atom, Const, Formula, Implies, Quant, Source, Term
from grammar.unscoped import Contrast, Stored
from scope.context import Casting, Context, names_in
from scope.places import Place, places

COMPARING = frozenset({"same", "different", "compared"})
RECENCY = 0.7


class Mention(NamedTuple):
    """A name, a quantifier of this sentence, or a description from an earlier one."""

    source: Source
    value: Const | Place | Quant

    @property
    def term(self) -> Term | None:
        if isinstance(self.value, Place):
            return self.value.quant.var
        return self.value if isinstance(self.value, Const) else None


def mentions_before(f: Formula, pronoun: Place, context: Context) -> list[Mention]:
    """Latest first."""
    mentions = mentions_in(f, pronoun)
    here = [m for m in mentions if m.source.span[0] < pronoun.source.span[0]]
    here = here or _main_subject(mentions, pronoun)
    earlier = [Mention(referent.source, referent.value) for referent in context.referents]
    return here[::-1] + earlier


def _main_subject(mentions: list[Mention], pronoun: Place) -> list[Mention]:
    """In "unless it is first, the waltz is last", the pronoun looks ahead."""
    rule = next(
        (p for p, c in pronoun.steps() if isinstance(p, Implies) and c is p.condition), None
    )
    if rule is None or not {"pronoun", "subject"} <= pronoun.source.traits:
        return []
    terms = set[Term](constants(rule.consequence)) - {*constants(rule.condition)}
    terms |= {n.quant.var for n in subformulas(rule.consequence) if isinstance(n, Stored)}
    return [m for m in mentions if m.term in terms and "subject" in m.source.traits][:1]


def mentions_in(f: Formula, pronoun: Place) -> list[Mention]:
    """In the order of the text. Of the copies of one phrase, the one with the pronoun in its scope."""
    found: dict[tuple[int, int], Mention] = {}
    for place in places(f):
        is_list = isinstance(place.node, Among) and len(place.node.members) > 2
        for name, source in names_in(place.node) if not (is_list and _is_lone(pronoun)) else ():
            if source.traits or (source.span[0], 0) not in found:
                found[source.span[0], 0] = Mention(source, name)
        if isinstance(place.node, Stored) and not place.source.traits & {"pronoun", "peers"}:
            # A group starts where its first member does.
            start, end = place.source.span
            key = (start, -end if place.quant.kind == "group" else 0)
            if key not in found or pronoun.is_under(place.node):
                found[key] = Mention(place.source, place)
    return [found[key] for key in sorted(found)]


def _is_lone(pronoun: Place) -> bool:
    """Whether it is a "he" or an "it", which no name from a long list would be meant by."""
    return bool(pronoun.source.traits & {"person", "thing"})


def sort_in(cast: Casting, mention: Mention) -> int | None:
    value = mention.value
    if isinstance(value, Const):
        return cast.sort_of(value.name)
    q = value.quant if isinstance(value, Place) else value
    words = [c.name for c in constants(q.restrictor)] if q.kind == "group" else []
    return cast.sort_of(words[0] if words else mention.source.noun)


def partners(pronoun: Place) -> set[Term]:
    """The other participants of the pronoun's own verb."""
    var, nodes = pronoun.quant.var, list(subformulas(pronoun.quant.body))
    atoms = [n for n in nodes if isinstance(n, Atom) and var in n.args]
    for contrast in (n for n in nodes if isinstance(n, Contrast) and n.other == var):
        compared = subformulas(contrast.body)  # nothing is shown "after it" if it is itself
        atoms += [n for n in compared if isinstance(n, Atom) and contrast.kept in n.args]
    return {term for atom in atoms if atom.predicate.kind != "noun" for term in atom.args} - {var}


def nodes_around(pronoun: Place) -> Iterator[Formula]:
    return subformulas(pronoun.above[0] if pronoun.above else pronoun.node)
