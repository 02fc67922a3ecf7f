"""Weighs the phrases that a pronoun could stand for."""

from collections.abc import Iterator
from typing import NamedTuple

from grammar.numbers import is_point_on_scale
from grammar.operations import constants, subformulas
from grammar.people import may_name_people, names_people, sex_of
from grammar.terms import Among, Atom, Const, Equal, Formula, Implies, Quant, Source, Term, Var
from grammar.unscoped import Contrast, Island, Slot, Stored
from scope.context import Casting, Context, names_in
from scope.places import Place, is_negative, places, source_of

TIMES = (
    "day",
    "week",
    "month",
    "year",
    "morning",
    "afternoon",
    "evening",
    "night",
    "semester",
    "season",
)
STIPULATIONS = frozenset(
    "condition constraint restriction requirement specification rule guideline regulation "
    "provision stipulation limitation criterion principle fact".split()
)
_COMPARING = frozenset({"same", "different", "compared"})
_ANYONE = ("person", "individual")
_RECENCY = 0.7
_SEXES = dict.fromkeys(("he", "him", "his"), "male") | dict.fromkeys(("she", "her"), "female")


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


def weighed(
    pronoun: Place, mentions: list[Mention], context: Context
) -> list[tuple[float, Mention]]:
    traits = pronoun.source.traits
    fellows = partners(pronoun)
    host = next(
        (p for p, c in pronoun.steps() if isinstance(p, Stored) and c is p.quant.restrictor), None
    )
    weights: dict[object, tuple[float, Mention]] = {}
    nearness = 1.0
    if "standard" in traits:
        return _standards(pronoun, mentions, context)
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
        weight = _agreement(pronoun.source, mention) * _sex_agreement(pronoun.source, mention)
        if context.cast:
            weight = _in_cast(context.cast, pronoun.source, mention, weight)
        elif "other" in traits and pronoun.source.noun:
            weight = _by_role(pronoun, mention, weight)
        if "owner" in traits and _seldom_owns(mention, pronoun):
            weight *= 0.05
        if {"plural", "domain"} <= traits and _is_one_certain_thing(mention):
            weight = 0
        if "thing" in traits and mention.source.traits & _COMPARING:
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
            nearness *= _RECENCY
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
    verbs = (
        n for n in _nodes_around(pronoun) if isinstance(n, Atom) and n.predicate.kind == "verb"
    )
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


def _placed_beside(pronoun: Place) -> set[str]:
    """The noun of "a seat next to it", which is likely to be that of the pronoun too."""
    atoms = (n for n in subformulas(pronoun.quant.body) if isinstance(n, Atom))
    placing = [a for a in atoms if a.predicate.kind == "order" or a.predicate.name == "adjacent"]
    hosts = (p for p, c in pronoun.steps() if isinstance(p, Stored) and c is p.quant.restrictor)
    return {
        source_of(host).noun
        for host in hosts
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


def _standards(
    pronoun: Place, mentions: list[Mention], context: Context
) -> list[tuple[float, Mention]]:
    """What "the same day" or "earlier" compares with: an earlier participant like its own."""
    over = (node for node in pronoun.above if isinstance(node, Stored))
    if alike := _like_its_host(pronoun, mentions):
        return [(1.0, alike)]
    if "different" in pronoun.source.words and any(
        n.quant.kind == "forall" or source_of(n).plural for n in over
    ):
        return []  # they differ from each other
    own = partners(pronoun)
    nodes = list(_nodes_around(pronoun))
    own |= {n.member for n in nodes if isinstance(n, Slot) and n.group in own}
    landmarks = {node.other for node in nodes if isinstance(node, Contrast)}
    hosts = [p for p, c in pronoun.steps() if isinstance(p, Stored) and c is p.quant.restrictor]
    cast = context.cast
    sorts = {sort_in(cast, m) for m in mentions if m.term in own} - {None} if cast else set()
    weights: dict[object, tuple[float, Mention]] = {}
    nearness = 1.0
    for mention in mentions:
        value = mention.value
        if mention.source.noun in STIPULATIONS:
            continue
        is_over = isinstance(value, Place) and pronoun.is_under(value.node)
        if mention.term in own or is_over or mention.source.traits & _COMPARING:
            continue
        if cast and sorts and (sort := sort_in(cast, mention)) is not None:
            weight = 1.0 if sort in sorts else 0.0
        elif hosts:  # "a table of the same wood" is compared with another thing
            weight = 0.1 if "subject" in mention.source.traits else 1.0
        else:
            weight = float("subject" in mention.source.traits or _is_grouped(mention, pronoun))
        if mention.term in landmarks:  # "once before Al and once after"
            weight = 2 * weight or 0.3
        if weight:
            weights.setdefault(mention.term or id(mention), (weight * nearness, mention))
            nearness *= _RECENCY
    return list(weights.values())


def _like_its_host(pronoun: Place, mentions: list[Mention]) -> Mention | None:
    """In "no bead is next to a bead of the same color", the subject is the standard."""
    host = next(
        (p for p, c in pronoun.steps() if isinstance(p, Stored) and c is p.quant.restrictor), None
    )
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


def _nodes_around(pronoun: Place) -> Iterator[Formula]:
    return subformulas(pronoun.above[0] if pronoun.above else pronoun.node)


def _is_grouped(mention: Mention, pronoun: Place) -> bool:
    return any(isinstance(n, Slot) and n.member == mention.term for n in _nodes_around(pronoun))


def _is_predicate(mention: Mention, pronoun: Place) -> bool:
    """Whether it is a name that says what a thing is, as in "the van is green"."""
    is_common = isinstance(mention.value, Const) and mention.value.name.islower()
    return is_common and any(
        isinstance(node, Equal) and node.right == mention.value for node in _nodes_around(pronoun)
    )


def _is_a_place(mention: Mention, pronoun: Place) -> bool:
    """Whether "there" could stand for it: it is no subject or object."""
    atoms = (
        n for n in _nodes_around(pronoun) if isinstance(n, Atom) and n.predicate.kind == "verb"
    )
    return mention.term is None or not any(
        mention.term in (atom.role("subj"), atom.role("obj")) for atom in atoms
    )


def _described_with(pronoun: Place) -> set[Term]:
    """In "Rome is its goal", what is said to be the owner's."""
    owned: set[Term] = {pronoun.quant.var}
    atoms = [
        n for n in _nodes_around(pronoun) if isinstance(n, Atom) and n.predicate.kind == "noun"
    ]
    for _ in range(2):  # and the "size" of "the size of its roof"
        owned |= {atom.args[0] for atom in atoms if atom.role("of") in owned}
    return owned


def _in_cast(cast: Casting, pronoun: Source, mention: Mention, otherwise: float) -> float:
    """ "The other days" and "that day" point back to a day, and "it" to a member of any name."""
    value, found = mention.value, sort_in(cast, mention)
    if mention.source.noun in STIPULATIONS:
        return 0
    if pronoun.traits & {"thing", "person"} and isinstance(value, Const) and found is not None:
        is_person = cast.is_person(found)
        return 0.7 if is_person in (None, "person" in pronoun.traits) else 0.03
    if "plural" in pronoun.traits and isinstance(value, Const) and value.name.islower():
        return 1 if value.name.endswith("s") else otherwise
    if "plural" in pronoun.traits and isinstance(value, Quant):
        return 0.1 * otherwise  # of an earlier sentence
    if not pronoun.traits & {"other", "anaphoric"}:
        return otherwise
    if (wanted := cast.sort_of(pronoun.noun)) is None:
        if pronoun.noun == "person" and found is not None and cast.is_person(found) is False:
            return 0
        is_member = isinstance(value, Const) and found is not None
        return otherwise * (0.02 if is_member and "other" not in pronoun.traits else 1)
    if found is None:
        return 0 if isinstance(value, Const) else otherwise
    if wanted != found:
        return 0
    if "other" in pronoun.traits and "and" in mention.source.traits and isinstance(value, Place):
        return 30  # other than all of "Al and Bo"
    if (
        "anaphoric" in pronoun.traits
        and isinstance(value, Place)
        and pronoun.noun == mention.source.noun
    ):
        return 30 if pronoun.plural == mention.source.plural else otherwise
    return 3 if "other" in pronoun.traits or pronoun.plural == mention.source.plural else otherwise


def sort_in(cast: Casting, mention: Mention) -> int | None:
    value = mention.value
    if isinstance(value, Const):
        return cast.sort_of(value.name)
    q = value.quant if isinstance(value, Place) else value
    words = [c.name for c in constants(q.restrictor)] if q.kind == "group" else []
    return cast.sort_of(words[0] if words else mention.source.noun)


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


def partners(pronoun: Place) -> set[Term]:
    """The other participants of the pronoun's own verb."""
    var, nodes = pronoun.quant.var, list(subformulas(pronoun.quant.body))
    atoms = [n for n in nodes if isinstance(n, Atom) and var in n.args]
    for contrast in (n for n in nodes if isinstance(n, Contrast) and n.other == var):
        compared = subformulas(contrast.body)  # nothing is shown "after it" if it is itself
        atoms += [n for n in compared if isinstance(n, Atom) and contrast.kept in n.args]
    return {term for atom in atoms if atom.predicate.kind != "noun" for term in atom.args} - {var}


def _sex_agreement(pronoun: Source, mention: Mention) -> float:
    word = mention.value.name if isinstance(mention.value, Const) else mention.source.noun
    sexes = {_SEXES.get(pronoun.words.partition(" own")[0]), sex_of(word)}
    return 0.01 if sexes == {"male", "female"} else 1


def _agreement(pronoun: Source, mention: Mention) -> float:
    source, traits = mention.source, pronoun.traits
    name = mention.value.name if isinstance(mention.value, Const) else ""
    if "reflexive" in traits:
        return 1
    if "other" in traits or "definite" in traits:
        if pronoun.noun in (source.noun, name.rpartition(" ")[0]):
            return 10 if "other" in traits else 3 * (pronoun.plural == source.plural)
        if "other" in traits:
            if name and pronoun.noun in TIMES and not is_point_on_scale(name):
                return 0
            if name and sex_of(name) and pronoun.noun and not may_name_people(pronoun.noun):
                return 0  # "another book" is not other than Ann
            if (
                pronoun.noun == "person"
                and not name
                and "subject" in source.traits
                and is_person(source)
            ):
                return 1  # "the two judges sing, and no one else does"
            return 1 if (name and not is_point_on_scale(name)) or "and" in source.traits else 0
        if "anaphoric" not in traits or pronoun.noun in STIPULATIONS | {"order", "way"}:
            return 0
        if pronoun.noun in _ANYONE and not (name or pronoun.plural or source.plural):
            return float(is_person(source) or not source.noun)  # "if any cook sings, that person"
        if pronoun.noun in TIMES and not is_point_on_scale(name):
            return 0
        return 0.3 if ("and" in source.traits if pronoun.plural else name) else 0
    if "plural" in traits:
        if source.noun in STIPULATIONS and "owner" in traits:
            return 0
        if name and sex_of(name) or name and "domain" in traits:
            return 0
        return 1 if source.plural or source.traits & {"partitive", "or", "nor", "xor"} else 0.01
    if source.plural:
        return 0.5 if source.words in ("each", "none") else 0
    if source.traits & {"or", "nor", "xor"}:
        return 3 if "xor" in source.traits else 0.3
    if name:
        if (
            "owner" in traits
            and "thing" in traits
            and "subject" in source.traits
            and not sex_of(name)
        ):
            return 0.7  # "Acme sells its vans"
        if (
            "thing" in traits
            and "place" not in traits
            and name[0].isupper()
            and is_point_on_scale(name)
        ):
            return 0.02  # a weekday is seldom "it"
        could_be_person = name[0].isupper() and not is_point_on_scale(name)
        return (
            float(could_be_person)
            if "person" in traits
            else 0.05
            if could_be_person and len(name) > 1
            else 0.7
        )
    if source.noun in TIMES and traits & {"person", "owner"}:
        return 0 if "person" in traits else 0.1
    if "person" in traits:
        return 1 if names_people(source.noun) else 0.3 if is_person(source) else 0.05
    known = source.traits & {"definite", "subject"} == {"definite"}  # "it" takes up what is new
    return (0.15 if names_people(source.noun) else 0.5 if is_person(source) else 1) * (
        0.4 if known else 1
    )


def is_person(source: Source) -> bool:
    return may_name_people(source.noun)
