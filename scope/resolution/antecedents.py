"""Weighs the phrases that a pronoun could stand for, by their places in the sentence."""

from grammar.operations import constants, free_variables, subformulas
from grammar.people import names_people
from grammar.terms import Atom, Const, Equal, Term, Var
from grammar.unscoped import Contrast, Island, Slot, Stored
from scope.context import Context
from scope.nouns import TIMES
from scope.places import Place, is_negative, source_of
from scope.resolution.agreement import agreement, in_cast, sex_agreement
from scope.resolution.mentions import COMPARING, RECENCY, Mention, nodes_around, partners
from scope.resolution.standards import standards


def weighed(
    pronoun: Place, mentions: list[Mention], context: Context
) -> list[tuple[float, Mention]]:
    traits = pronoun.source.traits
    fellows = partners(pronoun)
    host = pronoun.host()
    weights: dict[object, tuple[float, Mention]] = {}
    nearness = 1.0
    if "standard" in traits:
        return standards(pronoun, mentions, context)
    if "step" in traits:  # only a like phrase of its own sentence
        alike = (
            m for m in mentions if pronoun.source.noun == m.source.noun and not m.source.plural
        )
        mentions = [m for m in alike if isinstance(m.value, Place) and not _holds(m.value, pronoun)]
    if "place" in traits:
        mentions = [mention for mention in mentions if _is_a_place(mention, pronoun)]
    if context.cast and "anaphoric" in traits and context.cast.sort_of(pronoun.source.noun) is None:
        # "That album" is no member of the cast, once an album has been mentioned.
        mentions = [m for m in mentions if m.source.noun == pronoun.source.noun] or mentions
    for mention in mentions:
        weight = agreement(pronoun.source, mention) * sex_agreement(pronoun.source, mention)
        if context.cast:
            weight = in_cast(context.cast, pronoun.source, mention, weight)
        elif "other" in traits and pronoun.source.noun:
            weight = _by_role(pronoun, mention, weight)
        if "owner" in traits and _seldom_owns(mention, pronoun):
            weight *= 0.05
        if {"plural", "domain"} <= traits and _is_one_certain_thing(mention):
            weight = 0
        if host and source_of(host).words.endswith(" own") and not _may_have_its_own(mention):
            weight *= 0.1
        if _are_both_landmarks(pronoun, mention) or _do_the_same(pronoun, mention):
            weight *= 8
        if "both" in traits and _is_one_certain_thing(mention):
            weight = 0
        if "same" in mention.source.traits and _is_equated(pronoun):
            weight *= 10  # "if Al and Bo work at the same inn, it must be the Swan"
        elif "thing" in traits and mention.source.traits & COMPARING:
            weight *= 0.1  # in "on the same floor as Al or the floor above it", it is Al's
        if "reflexive" in traits:
            weight *= 1 if mention.term in fellows else 0 if fellows else 0.1
        elif "other" in traits or "owner" in traits:
            # The phrase that holds the pronoun, or a copy of it.
            own = source_of(host).span if host and isinstance(mention.value, Place) else None
            is_host = mention.source.span == own
            weight *= 0 if is_host or mention.term in _described_with(pronoun) else 1
        elif mention.term in fellows and (
            "anaphoric" in traits or not traits & {"definite", "domain"}
        ):
            weight = 0
        elif host is not None and mention.term == host.quant.var and _describes(pronoun, host):
            weight = 0  # "a picture of it" is not of itself
        if weight:
            binds = isinstance(mention.value, Place) and pronoun.is_under(mention.value.node)
            prominent = "subject" in mention.source.traits or (binds and "owner" in traits)
            if "other" in traits:  # it sets aside a whole group, or what had its own role
                is_subject = host is None or "subject" in source_of(host).traits
                prominent = "and" in mention.source.traits or (prominent and is_subject)
                weight *= (
                    0.3
                    if "subject" in mention.source.traits and not is_subject and not binds
                    else 1
                )
                weight *= 0.2 if _is_in_group(mention, mentions) else 1
                if binds and _is_compared(host, mention):
                    weight *= 5
                if is_subject and prominent and not pronoun.source.noun:
                    weight *= 5  # "the rest" goes on from an earlier subject or list
            if "subject" in traits and _is_predicate(mention, pronoun):
                weight *= 0.02
            if mention.source.noun in _containers(pronoun):
                weight *= 0.1
            is_theme = pronoun.source.words == "it" and _is_object(mention)
            if "person" not in traits and mention.source.noun in _placed_beside(pronoun) - {""}:
                weight *= 10
            if "subject" in traits and prominent and mention is _opening(mentions, context):
                weight *= 2  # a subject tends to go on with the subject of its sentence
            weight *= nearness * (3 if prominent else 2 if is_theme else 1)
            nearness *= RECENCY
            weights.setdefault(mention.term or id(mention), (weight, mention))
    return list(weights.values())


def _by_role(other: Place, mention: Mention, otherwise: float) -> float:
    """With no cast to go by, "and with no other town" sets aside what had that role before."""
    if mention.term is None:
        return otherwise
    if (nouns := _nouns_of_members(mention)) and other.source.noun not in nouns:
        return 0  # "another lane" is not other than hut 3
    if mention.source.traits & {"or", "nor"} and isinstance(mention.value, Place):
        otherwise = 3 if other.is_under(mention.value.node) else otherwise
    own = next((n.left for n in subformulas(other.quant.body) if isinstance(n, Equal)), None)
    if own is None or mention.source.noun in TIMES or "bare" in mention.source.traits:
        return otherwise
    roles = _roles(other, own) & _roles(other, mention.term)
    return max(otherwise, 1) * 10 if roles else otherwise


def _nouns_of_members(mention: Mention) -> set[str]:
    """The "hut" of "hut 3" or "huts 1 and 2", and both nouns of "salt and pepper"."""
    if isinstance(mention.value, Const):
        names, nodes = [mention.value], []
    elif isinstance(mention.value, Place) and mention.value.quant.kind == "group":
        members = mention.value.quant.restrictor
        names, nodes = constants(members), list(subformulas(members))
        if any(source_of(node).traits & {"definite", "indefinite"} for node in nodes):
            return set()  # "the oak and the elm" are trees all the same
    else:
        return set()
    labels = (name.name.rpartition(" ")[0] for name in names if not name.name[-1].islower())
    return {noun for noun in (*labels, *(source_of(n).noun for n in nodes)) if noun.islower()}


def _roles(pronoun: Place, term: Term) -> set[tuple[str, str]]:
    """The verbs of the sentence that a term takes part in, each with its role."""
    verbs = (n for n in nodes_around(pronoun) if isinstance(n, Atom) and n.predicate.kind == "verb")
    return {
        (atom.predicate.name, role)
        for atom in verbs
        for role, filler in zip(atom.predicate.roles, atom.args, strict=True)
        if filler == term and atom.predicate.name != "be"
    }


def _seldom_owns(mention: Mention, owner: Place) -> bool:
    """In "the height of the wall is that of its gate", the gate is not the height's."""
    if not isinstance(mention.value, Place):
        return False
    if is_negative(mention.value.quant) and _holds(mention.value, owner):
        return not any(isinstance(node, Island) for node in owner.above)  # "no one in her team"
    if "bare" in mention.source.traits:
        return "subject" not in mention.source.traits and not names_people(mention.source.noun)
    q = mention.value.quant
    atoms = (n for n in subformulas(q.restrictor) if isinstance(n, Atom) and n.args[:1] == (q.var,))
    is_aspect = any(isinstance(atom.role("of"), Var) for atom in atoms)
    is_plain = mention.source.words == "the" and q.kind == "the"
    return "thing" in owner.source.traits and is_aspect and is_plain


def _is_one_certain_thing(mention: Mention) -> bool:
    """ "Three of them" are not three of "the lobby"."""
    return isinstance(mention.value, Place) and mention.value.quant.kind == "the"


def _are_both_landmarks(pronoun: Place, mention: Mention) -> bool:
    """In "the waltz is after the break if the tango is before it", "it" is the break."""
    landmarks = {node.other for node in nodes_around(pronoun) if isinstance(node, Contrast)}
    is_own = isinstance(mention.value, Place) and pronoun.is_under(mention.value.node)
    return (
        pronoun.source.words == "it"
        and not is_own
        and {pronoun.quant.var, mention.term} <= landmarks
    )


def _do_the_same(pronoun: Place, mention: Mention) -> bool:
    """In "a box holds a map if it holds a deed", "it" is the box."""
    if pronoun.source.words != "it" or "subject" not in pronoun.source.traits or not mention.term:
        return False
    shared = _roles(pronoun, pronoun.quant.var) & _roles(pronoun, mention.term)
    return any(role == "subj" for _, role in shared)


def _may_have_its_own(mention: Mention) -> bool:
    """ "His own" is the subject's, or that of "each cook"."""
    source = mention.source
    return bool(source.traits & {"subject", "floated"}) or source.words in ("each", "every")


def _is_equated(pronoun: Place) -> bool:
    said = subformulas(pronoun.quant.body)
    return any(isinstance(node, Equal) and node.left == pronoun.quant.var for node in said)


def _is_compared(host: Stored | None, mention: Mention) -> bool:
    """ "In the same year as any other" is other than the one that it is compared with."""
    nodes = subformulas(host.quant.body) if host else ()
    return any(isinstance(n, Contrast) and mention.term in free_variables(n.body) for n in nodes)


def _placed_beside(pronoun: Place) -> set[str]:
    """The noun of "a seat next to it", which is likely to be that of the pronoun too."""
    atoms = (n for n in subformulas(pronoun.quant.body) if isinstance(n, Atom))
    placing = [a for a in atoms if a.predicate.kind == "order" or a.predicate.name == "adjacent"]
    return {
        source_of(host).noun
        for host in pronoun.hosts()
        if any({host.quant.var, pronoun.quant.var} <= set(atom.args) for atom in placing)
    }


def _containers(pronoun: Place) -> set[str]:
    """The noun of "it is in the fourth room", which is unlikely to be that of the pronoun too."""
    atoms = (n for n in subformulas(pronoun.quant.body) if isinstance(n, Atom))
    own = (a for a in atoms if pronoun.quant.var in (a.role("subj"), a.role("obj")))
    terms = {atom.role(role) for atom in own for role in ("in", "on", "at")}
    stored = (n for n in subformulas(pronoun.quant.body) if isinstance(n, Stored))
    return {source_of(node).noun for node in stored if node.quant.var in terms} - {""}


def _holds(phrase: Place, pronoun: Place) -> bool:
    restrictor = phrase.quant.restrictor
    return pronoun.node is restrictor or pronoun.is_under(restrictor)


def _opening(mentions: list[Mention], context: Context) -> Mention | None:
    own = [m for m in mentions if all(m.value is not r.value for r in context.referents)]
    return own[-1] if own else None


def _is_predicate(mention: Mention, pronoun: Place) -> bool:
    """Whether it is a name that says what a thing is, as in "the van is green"."""
    is_common = isinstance(mention.value, Const) and mention.value.name.islower()
    return is_common and any(
        isinstance(node, Equal) and node.right == mention.value for node in nodes_around(pronoun)
    )


def _is_a_place(mention: Mention, pronoun: Place) -> bool:
    """Whether "there" could stand for it: it is no subject or object."""
    atoms = (n for n in nodes_around(pronoun) if isinstance(n, Atom) and n.predicate.kind == "verb")
    return mention.term is None or not any(
        mention.term in (atom.role("subj"), atom.role("obj")) for atom in atoms
    )


def _described_with(pronoun: Place) -> set[Term]:
    """In "Rome is its goal", what is said to be the owner's."""
    owned: set[Term] = {pronoun.quant.var}
    atoms = [n for n in nodes_around(pronoun) if isinstance(n, Atom) and n.predicate.kind == "noun"]
    for _ in range(2):  # and the "size" of "the size of its roof"
        owned |= {atom.args[0] for atom in atoms if atom.role("of") in owned}
    return owned


def _is_in_group(mention: Mention, mentions: list[Mention]) -> bool:
    groups = (m.value.quant for m in mentions if isinstance(m.value, Place) and m.source.plural)
    slots = (n for q in groups if q.kind == "group" for n in subformulas(q.restrictor))
    return any(isinstance(slot, Slot) and slot.member == mention.term for slot in slots)


def _is_object(mention: Mention) -> bool:
    if isinstance(mention.value, Const):
        return False
    q = mention.value.quant if isinstance(mention.value, Place) else mention.value
    return any(isinstance(n, Atom) and n.role("obj") == q.var for n in subformulas(q))


def _describes(pronoun: Place, host: Stored) -> bool:
    """Whether the pronoun completes the noun of the phrase that holds it."""
    atoms = (n for n in subformulas(pronoun.quant.body) if isinstance(n, Atom))
    return any({host.quant.var, pronoun.quant.var} <= set(atom.args) for atom in atoms)
