"""Binds pronouns and anaphoric descriptions to their antecedents, donkey pronouns included."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from grammar.operations import (
    conjoin,
    conjuncts,
    disjoin,
    free_variables,
    rename_bound,
    subformulas,
    substitute,
    transform,
)
from grammar.semantics.base import Mismatch
from grammar.terms import (
    TRUE,
    Atom,
    Const,
    Count,
    Equal,
    Formula,
    Or,
    Quant,
    Span,
    Term,
    Var,
)
from grammar.unscoped import Island, Slot, Stored
from scope.choices import Run
from scope.context import Casting, Context
from scope.places import Place, is_negative, places, stored_with
from scope.resolution.agreement import sex_of_pronoun
from scope.resolution.antecedents import weighed
from scope.resolution.mentions import Mention, mentions_before, partners
from scope.resolution.several import (
    beyond_earlier_others,
    other_than_conjuncts,
    other_than_members,
    other_than_parallels,
    other_than_the_unsaid,
    pair_before,
)
from scope.resolution.widening import (
    Binding,
    is_transparent,
    lifted_to_bind,
    over_condition,
    over_its_host,
    stands_for,
)

_PAIR = 4.0  # the weight of two phrases together
_POINTLESS = 0.1  # the chance that "that day" points to nothing
_OUTSIDER = 0.25  # the weight of someone outside the cast, against that of the last phrase
_WEATHER = frozenset("cloudy drizzle foggy hail rain rainy snow stormy sunny thunder windy".split())
_MOST_COPIES = 24
_NOMINATIVES = {
    "him": "he",
    "his": "he",
    "her": "she",
    "its": "it",
    "them": "they",
    "their": "they",
}


def bind_anaphors(f: Formula, context: Context, run: Run, fresh: Callable[[], Var]) -> Formula:
    decided: dict[Span, Span] = {}  # so that the copies of one pronoun agree
    sexes: dict[Term | None, str] = {}  # who was "her" is not "he"
    left_alone: set[Var] = set()
    copies: Counter[Span] = Counter()
    strangers: set[str] = set()  # once "she" names someone outside the text, it goes on doing so
    while found := [p for p in places(f) if _is_anaphor(p) and p.quant.var not in left_alone]:
        pronoun = min(found, key=_turn)
        copies[pronoun.source.span] += 1
        if copies[pronoun.source.span] > _MOST_COPIES:
            raise Mismatch  # two phrases that refer to each other copy each other without end
        traits = pronoun.source.traits
        mentions = mentions_before(f, pronoun, context)
        if not traits & {"pronoun", "anaphoric"}:  # a plain "the cook" can only resume "a cook"
            mentions = [
                m for m in mentions if isinstance(m.value, Place) and _is_new(m.value.quant)
            ]
        sex = sex_of_pronoun(pronoun.source)
        mentions = [m for m in mentions if not sex or sexes.get(m.term, sex) == sex]
        weights = weighed(pronoun, mentions, context)
        if "plural" in traits and (pair := pair_before(f, pronoun, context, fresh)):
            weights.append((_PAIR if context.cast or "both" in traits else _PAIR / 10, pair))
        options = [
            (weight, (mention, binding))
            for weight, mention in weights
            if (binding := _binding(pronoun, mention, fresh))
        ]
        if "other" in traits and context.cast:
            options += _other_than_members(f, pronoun, context.cast, options)
        elif "other" in traits and (
            bound := other_than_conjuncts(pronoun, fresh) or other_than_parallels(f, pronoun)
        ):
            f = bound
            continue
        left_alone.add(pronoun.quant.var)
        name = _NOMINATIVES.get(pronoun.source.words, pronoun.source.words)
        span = pronoun.source.span
        same = [option for option in options if option[1][0].source.span == decided.get(span)]
        chosen = None
        if options and name not in strangers and not _is_weather(pronoun):
            outside = context.cast and traits & {"person", "thing"} and not same
            nobody = [(_OUTSIDER * (1 if traits & {"subject", "owner", "person"} else 0.1), None)]
            chosen = run.pick([*(same[:1] or options), *(nobody if outside else [])])
        if chosen:
            decided[span] = chosen[0].source.span
            if sex and chosen[0].term:
                sexes[chosen[0].term] = sex
            f = chosen[1]()
            if "other" in traits:
                f = beyond_earlier_others(f, pronoun, chosen[0])
        elif "reflexive" in traits and len(agents := partners(pronoun)) == 1:
            f = stands_for(pronoun, agents.pop())
        elif traits & {"standard", "step"}:
            raise Mismatch
        elif "other" in traits:
            f = other_than_the_unsaid(f, pronoun, context)
        elif "anaphoric" in traits and pronoun.source.words in ("that", "this"):
            run.doubt(_POINTLESS)
        elif "pronoun" in traits:
            f = stands_for(pronoun, Const(name, False))
            is_sure = context.cast or "owner" in traits  # a plain "it" may stand for nothing
            if name in ("he", "she") or (is_sure and (name == "it" or not context.cast)):
                strangers.add(name)
    return f


def _other_than_members(
    f: Formula, pronoun: Place, cast: Casting, rivals: list[tuple[float, tuple[Mention, Binding]]]
) -> list[tuple[float, tuple[Mention, Binding]]]:
    if (bound := other_than_members(f, pronoun, cast)) is None:
        return []
    weight = 3 * max((w for w, (m, _) in rivals if not isinstance(m.value, Place)), default=1.0)
    return [(weight, (Mention(pronoun.source, Const("")), lambda: bound))]


def _turn(anaphor: Place) -> tuple[bool, Span]:
    """ "That lamp" copies its antecedent's clause, so pronouns first widen what they need of it."""
    is_copy = anaphor.source.words == "that" and bool(stored_with(anaphor.quant.body, "owner"))
    return is_copy, anaphor.source.span


def _is_anaphor(place: Place) -> bool:
    if not isinstance(place.node, Stored):
        return False
    traits, noun = place.source.traits, place.quant.restrictor
    plain = place.quant.kind == "the" and isinstance(noun, Atom) and len(noun.args) == 1
    return bool(traits & {"pronoun", "anaphoric"}) or (plain and "definite" in traits)


def _is_weather(pronoun: Place) -> bool:
    """The "it" of "it rains" stands for nothing."""
    said = (n for n in subformulas(pronoun.quant.body) if isinstance(n, Atom))
    return pronoun.source.words == "it" and any(
        atom.predicate.name in _WEATHER and atom.role("subj") == pronoun.quant.var for atom in said
    )


def _is_new(q: Quant) -> bool:
    """ "The family" also resumes "the Lee family"."""
    parts = conjuncts(q.restrictor)
    atoms = [part.predicate for part in parts if isinstance(part, Atom)]
    is_named = len(parts) == 2 and any(p.kind == "adjective" and p.name.istitle() for p in atoms)
    return q.kind in ("exists", "forall") or (q.kind == "the" and is_named)


def _binding(pronoun: Place, mention: Mention, fresh: Callable[[], Var]) -> Binding | None:
    """How the pronoun would be bound; None where the antecedent is out of its reach."""
    value = mention.value
    if isinstance(value, Const):
        return lambda: stands_for(pronoun, value)
    if isinstance(value, Quant):
        return lambda: _described_again(pronoun, mention, value, fresh)
    q = value.quant
    whole = "domain" in pronoun.source.traits
    in_restrictor = pronoun.is_under(q.restrictor) or pronoun.node is q.restrictor
    if (in_restrictor and q.kind == "group") or value.is_under(pronoun.node):
        return None
    if "plural" in pronoun.source.traits and _says_both(pronoun) and _is_some_of_a_set(value):
        everyone = Quant(
            "forall", q.var, q.restrictor, TRUE
        )  # "if any of the cooks sings, two of them do"
        if not in_restrictor and free_variables(everyone) <= pronoun.variables():
            plural = mention._replace(source=replace(mention.source, plural=True))
            return lambda: _described_again(pronoun, plural, everyone, fresh)
    if pronoun.is_under(value.node) and not whole:
        return lambda: stands_for(pronoun, q.var)
    if not in_restrictor and (widened := over_condition(pronoun, value)):
        return widened
    if not (in_restrictor or whole) and (widened := over_its_host(pronoun, value)):
        return widened
    if in_restrictor or is_negative(q):
        return None
    if "xor" in mention.source.traits and not (
        _says_both(pronoun) or "plural" in pronoun.source.traits
    ):
        return _the_one_that_does(pronoun, mention, fresh)
    alternatives = q.kind == "group" and isinstance(q.restrictor, Or) and not _says_both(pronoun)
    if alternatives and (lifted := lifted_to_bind(pronoun, value)):
        return lifted
    if (
        q.kind == "exists"
        and not mention.source.plural
        and (lifted := lifted_to_bind(pronoun, value))
    ):
        return lifted
    if q.kind in ("the", "group") or (q.kind == "forall" and pronoun.source.words != "it"):
        if q.kind == "forall" and not (
            pronoun.source.plural or pronoun.source.traits & {"plural", "other"}
        ):
            return None
        description = q
    elif pronoun.is_under(value.node) or q.kind == "forall":
        return None
    elif any(isinstance(n, Slot) and n.group in value.variables() for n in subformulas(q.body)):
        return None  # what is said of a member of a group lies outside it
    else:  # all those of whom the antecedent's clause is true
        description = Quant("forall", q.var, conjoin(q.restrictor, Island(q.body)), TRUE)
    if stored_with(description.restrictor, "pronoun"):
        return None  # it would describe itself
    description = _with_its_definites(description, value, pronoun)
    if q.kind == "count" and free_variables(description) - pronoun.variables():
        description = _with_its_clause(description, value, pronoun)
    if free_variables(description.restrictor) - {q.var} <= pronoun.variables():
        return lambda: _described_again(pronoun, mention, description, fresh)
    return None


def _the_one_that_does(
    pronoun: Place, mention: Mention, fresh: Callable[[], Var]
) -> Binding | None:
    """After "Al or Bo, but not both, sings", "he" is the one who sings."""
    assert isinstance(mention.value, Place)
    q = mention.value.quant
    either = _membership(conjuncts(q.restrictor)[0], q.var)
    description = Quant("the", q.var, conjoin(either, Island(q.body)), TRUE)
    if stored_with(q.body, "pronoun") or not free_variables(description) <= pronoun.variables():
        return None
    return lambda: _described_again(pronoun, mention, description, fresh)


def _is_some_of_a_set(antecedent: Place) -> bool:
    q, source = antecedent.quant, antecedent.source
    is_one = q.kind == "exists" or q.count == Count(1, 1)
    is_part = "partitive" in source.traits or source.words == "any"
    return is_one and is_part and not stored_with(q.restrictor, "pronoun")


def _says_both(pronoun: Place) -> bool:
    floated = stored_with(pronoun.quant.body, "floated")
    return "both" in pronoun.source.traits or "domain" in pronoun.source.traits or bool(floated)


def _with_its_definites(description: Quant, antecedent: Place, pronoun: Place) -> Quant:
    """After "the choir has ten altos", "they" takes "the choir" along."""
    restrictor = description.restrictor
    for node in reversed(antecedent.above):
        if isinstance(node, Stored) and node.quant.kind == "the" and not pronoun.is_under(node):
            if node.quant.var in free_variables(restrictor):
                restrictor = replace(node.quant, body=restrictor, source=None)
    return replace(description, restrictor=restrictor)


def _with_its_clause(description: Quant, antecedent: Place, pronoun: Place) -> Quant:
    """After "Al is at a desk with one clerk", "that clerk" takes Al's desk along."""
    depth = sum(a is b for a, b in zip(pronoun.above, antecedent.above, strict=False))
    within = Place(antecedent.node, antecedent.above[depth:])
    if not all(map(is_transparent, within.above)):
        return description
    return replace(description, restrictor=Island(within.replaced(description.restrictor)))


def _described_again(
    pronoun: Place, mention: Mention, description: Quant, fresh: Callable[[], Var]
) -> Formula:
    var, kind = pronoun.quant.var, description.kind
    restrictor = substitute(rename_bound(description.restrictor, fresh), {description.var: var})
    if "domain" in pronoun.source.traits and kind != "the":  # "two of them"
        if kind == "group":
            restrictor = disjoin(*(_membership(part, var) for part in conjuncts(restrictor)))
        kind = "exists"
    traits = mention.source.traits & {"and", "or"} | {"definite", "resumed"}
    if "other" in pronoun.source.traits and kind == "forall":
        traits |= {"pinned"}  # "the remaining one" is none of them
    is_all = "plural" in pronoun.source.traits or "other" in pronoun.source.traits
    if is_all and kind == "group" and isinstance(restrictor, Or):
        restrictor, traits = (
            conjoin(*restrictor.parts),
            traits - {"or"} | {"and"},
        )  # "Al or Bo … they"
        mention = mention._replace(source=replace(mention.source, plural=True))
    if "either" in pronoun.source.traits and kind == "group":  # "between their turns"
        restrictor, traits = disjoin(*conjuncts(restrictor)), traits - {"and"} | {"or", "pinned"}
    if isinstance(mention.value, Place) and mention.value.quant.count == Count(2, 2):
        traits |= {"two"}
    source = replace(
        mention.source, span=pronoun.source.span, words=pronoun.source.words, floated=None
    )
    source = replace(source, traits=traits | (pronoun.source.traits & {"subject"}))
    return pronoun.replaced(Stored(Quant(kind, var, restrictor, pronoun.quant.body, None, source)))


def _membership(member: Formula, var: Var) -> Formula:
    return transform(
        member, lambda n: Equal(var, n.member) if isinstance(n, Slot) and n.group == var else n
    )
