"""Owners and what they own."""

from dataclasses import replace

from grammar.lexicon import Word
from grammar.operations import subformulas
from grammar.semantics.base import (
    Scene,
    fresh,
    primitive,
)
from grammar.semantics.nominals import (
    Nominal,
    extend,
    is_ranked,
    restrict,
    sized,
    thing,
)
from grammar.semantics.phrases import Determiner, Phrase, Quantified, is_known_plural, the
from grammar.semantics.predicates import Role, be
from grammar.terms import Atom, Source

_PORTIONS = ("pair", "couple", "subset", "combination")


@primitive
def possessed(owner: Phrase, nominal: Nominal, source: Source) -> Quantified:
    x = fresh()
    atoms = (node for node in subformulas(nominal.of(x)) if isinstance(node, Atom))
    if any(atom.args[0] == x and atom.role("of") for atom in atoms):  # "Al's time of arrival"
        return the(
            source, restrict(nominal, lambda x: owner(lambda y: be((Role("of", y),), x))), "owned"
        )
    return the(source, belonging(nominal, owner), "owned")


@primitive
def possessed_so_many(owner: Phrase, nominal: Nominal, number: Word, source: Source) -> Quantified:
    owned = possessed(owner, nominal, source)
    return replace(owned, nominal=sized(owned.nominal, number))


@primitive
def last_owned(scene: Scene, owner: Phrase, number: str) -> Nominal:
    """The noun of "Bo's": that of the sentence's last possessive, else the last one."""
    phrases = (p for p in scene.of_this_sentence("Simple") if isinstance(p, Quantified))
    last = next((p.nominal for p in phrases if p.determiner.source.words == "'s"), thing())
    head = last.head or None
    own = owner.nominal.head if isinstance(owner, Quantified) else ""
    nouns = [n for n in scene.latest("Head") if n.head not in ("", own)]
    ranked = [n for n in scene.of_this_sentence("Premodified") if n.head == head and is_ranked(n)]
    kept = ranked if is_ranked(last) else []  # "Al's first song is longer than Bo's"
    owned = next((n for n in [*kept, *nouns] if n.head == head), nouns[0] if nouns else thing())
    return Nominal(owned.holds, owned.head, number == "pl")


@primitive
def belonging(nominal: Nominal, owner: Phrase) -> Nominal:
    """ "The talks of the six cooks" are those of any of them."""
    several = nominal.plural or nominal.head in _PORTIONS
    if several and isinstance(owner, Quantified) and is_known_plural(owner):
        nominal = replace(nominal, asides=(*nominal.asides, *owner.nominal.asides))
        owner = any_one_of(replace(owner, nominal=replace(owner.nominal, asides=())))
    return extend(nominal, (lambda k: owner(lambda y: k((Role("of", y),))),))


@primitive
def any_one_of(phrase: Phrase) -> Phrase:
    """For "the cooks", one of them. Any other phrase stays as it is."""
    if not (isinstance(phrase, Quantified) and is_known_plural(phrase)):
        return phrase
    source = replace(phrase.determiner.source, traits=frozenset({"pinned"}))
    return Determiner("exists", source)(phrase.nominal)
