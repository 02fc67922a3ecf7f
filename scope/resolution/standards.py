"""What "the same day" or "earlier" compares with, where the text leaves it unsaid."""

from grammar.people import names_people
from grammar.unscoped import Contrast, Slot, Stored
from scope.context import Context
from scope.nouns import STIPULATIONS
from scope.places import Place, source_of
from scope.resolution.mentions import COMPARING, RECENCY, Mention, nodes_around, partners, sort_in


def standards(
    pronoun: Place, mentions: list[Mention], context: Context
) -> list[tuple[float, Mention]]:
    """Each is an earlier participant like the pronoun's own."""
    over = (node for node in pronoun.above if isinstance(node, Stored))
    if alike := _like_its_host(pronoun, mentions):
        return [(1.0, alike)]
    if "different" in pronoun.source.words and any(
        n.quant.kind == "forall" or source_of(n).plural for n in over
    ):
        return []  # they differ from each other
    own = partners(pronoun)
    nodes = list(nodes_around(pronoun))
    own |= {n.member for n in nodes if isinstance(n, Slot) and n.group in own}
    landmarks = {node.other for node in nodes if isinstance(node, Contrast)}
    cast = context.cast
    sorts = {sort_in(cast, m) for m in mentions if m.term in own} - {None} if cast else set()
    weights: dict[object, tuple[float, Mention]] = {}
    nearness = 1.0
    for mention in mentions:
        value = mention.value
        if mention.source.noun in STIPULATIONS:
            continue
        is_over = isinstance(value, Place) and pronoun.is_under(value.node)
        if mention.term in own or is_over or mention.source.traits & COMPARING:
            continue
        if cast and sorts and (sort := sort_in(cast, mention)) is not None:
            weight = 1.0 if sort in sorts else 0.0
        elif pronoun.host():  # "a table of the same wood" is compared with another thing
            weight = 0.1 if "subject" in mention.source.traits else 1.0
        else:
            weight = float("subject" in mention.source.traits or _is_grouped(mention, pronoun))
        if mention.term in landmarks:  # "once before Al and once after"
            weight = 2 * weight or 0.3
        if weight:
            weights.setdefault(mention.term or id(mention), (weight * nearness, mention))
            nearness *= RECENCY
    return list(weights.values())


def _like_its_host(pronoun: Place, mentions: list[Mention]) -> Mention | None:
    """In "no bead is next to a bead of the same color", the subject is the standard."""
    host = pronoun.host()
    if host is None or source_of(host).plural or "subject" in source_of(host).traits:
        return None
    for mention in mentions:
        if isinstance(mention.value, Place) and "subject" in mention.source.traits:
            are_alike = mention.source.noun == source_of(host).noun or all(
                map(names_people, (mention.source.noun, source_of(host).noun))
            )
            if are_alike and pronoun.is_under(mention.value.node):
                return mention
    return None


def _is_grouped(mention: Mention, pronoun: Place) -> bool:
    return any(isinstance(n, Slot) and n.member == mention.term for n in nodes_around(pronoun))
