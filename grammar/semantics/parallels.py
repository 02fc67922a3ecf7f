"""Phrases that borrow from an earlier, parallel one."""

from __future__ import annotations

from collections.abc import Callable

from grammar.lexicon import Word
from grammar.operations import subformulas
from grammar.semantics.base import Mismatch, Scene, primitive
from grammar.semantics.nominals import Nominal, last_noun
from grammar.semantics.phrases import Quantified
from grammar.semantics.predicates import Clause
from grammar.terms import TRUE, Formula, Source
from grammar.unscoped import Stored


@primitive
def noun_before(scene: Scene, phrase: Source, number: str) -> Nominal:
    """The noun of "that of the van", which is not the van's."""
    earlier = (
        p.nominal.head
        for p in scene.of_this_sentence("Simple")
        if isinstance(p, Quantified) and p.determiner.source.span[0] < phrase.span[0]
    )
    head = next(earlier, None)
    found = next((n for n in scene.latest("Head") if n.head == head), last_noun(scene, number))
    return Nominal(found.holds, found.head, number == "pl", elided=True)


@primitive
def short_for(first_part: Word, noun: Word) -> Word:
    """ "Parking space 3" is space 3."""
    if first_part.form.endswith("s") and first_part.lemma != "sale":
        raise Mismatch  # a verb, as in "holds box 3"
    return noun


@primitive
def distributing(adjunct: Callable[[Clause], Formula]) -> Callable[[Clause], Formula]:
    """An adjunct such as "on each day"."""
    said = subformulas(adjunct(lambda _: TRUE))
    if not any(isinstance(node, Stored) and node.quant.kind == "forall" for node in said):
        raise Mismatch
    return adjunct
