"""Gaps, and clauses inside clauses."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from grammar.lexicon import Word
from grammar.operations import (
    constants,
    map_children,
    requantify,
    subformulas,
    substitute,
    transform,
)
from grammar.semantics.base import PRIMITIVES, Mismatch, primitive
from grammar.semantics.predicates import Clause, Order, Ordering, Predication, Words, lemma, timed
from grammar.terms import Atom, Const, Equal, Formula, Given, Not, Predicate, Quant, Source, Term
from grammar.unscoped import Island, Stored
lazy from grammar.semantics.focus import actual

GAP = PRIMITIVES["gap"] = Const("", proper=False)  # a clause has at most one that is unfilled


@primitive
def filled(clause: Formula, filler: Term) -> Formula:
    if GAP not in constants(clause):  # a question word took its place
        raise Mismatch
    return substitute(clause, {GAP: filler})


@primitive
def embedded(control: Words, clause: Formula, link: Words | None = "to") -> Formula:
    """ "Wants to sing" is a verb of its own, from which singing does not follow."""
    prefix = lemma(control, link) if link else lemma(control)
    local = {node.var for node in subformulas(clause) if isinstance(node, Quant)} - {
        node.quant.var for node in subformulas(clause) if isinstance(node, Stored)
    }  # times and places that the clause brings in itself

    objects = {
        node.role("obj")
        for node in subformulas(clause)
        if isinstance(node, Atom) and node.role("subj")
    }

    def rename(node: Formula) -> Formula:
        if isinstance(node, Equal):
            same = Predicate(lemma(prefix, "be"), "verb", ("subj", "obj"))
            return Atom(same, (node.left, node.right))
        if not isinstance(node, Atom) or (node.args and set(node.args) <= local):
            return node
        old = node.predicate
        if old.kind == "noun" and node.args[0] in objects:
            return node  # in "wants to pick one from among the cooks", it is a cook all the same
        verb = () if old.kind == "verb" and "subj" in old.roles else ("be",)
        name = lemma(prefix, *verb, old.participle or old.name)
        return Atom(replace(old, name=name, participle=""), node.args)

    def visit(node: Formula) -> Formula:
        if isinstance(node, Stored):  # what a noun phrase describes is as it is described
            return Stored(requantify(node.quant, node.quant.restrictor, visit(node.quant.body)))
        if isinstance(node, Not):  # wanting not to is not just not wanting to
            return embedded(lemma(control, "not"), node.body, link)
        if isinstance(node, Given):
            return Given(node.aside, visit(node.body))
        return rename(map_children(node, visit))

    return visit(clause)


@primitive
def within(operator: Callable[[Formula], Formula], predicate: Predication) -> Predication:
    return lambda items, x: operator(predicate(items, x))


@primitive
def resuming(clause: Formula) -> Formula:
    """A clause that refers back by a pronoun, as in "has a guard assigned to it"."""
    sources = (n.quant.source for n in subformulas(clause) if isinstance(n, Stored))
    if not any(
        s and "pronoun" in s.traits and not s.traits & {"other", "standard"} for s in sources
    ):
        raise Mismatch
    return clause


@primitive
def changed(word: Word, clause: Formula) -> Formula:
    """Who becomes or remains a cook is one; who seems one need not be."""
    return embedded(word, clause) if word.lemma in ("seem", "appear") else clause


@primitive
class Report(NamedTuple):
    """A that-clause."""

    content: Formula
    words: Source


@primitive
def said(report: Report) -> Formula:
    return report.content


@primitive
def quoted(report: Report) -> Term:
    """What is believed or said is a thing of its own, from which nothing follows."""
    return Const("that " + report.words.words.removeprefix("that "), proper=False)


@primitive
def ordered_against(order: Order, occasion: Term, clause: Clause) -> Formula:
    """ "Before Bo sings any song" is before every such occasion, if there is one at all."""
    said = actual(clause((timed(lambda other: order(occasion, other)),)))
    sources = [
        n.quant.source for n in subformulas(said) if isinstance(n, Stored) and n.quant.source
    ]
    opens_with_either = sources[:1] and sources[0].words == "either" and order == Ordering("before")
    if opens_with_either or (any("any" in s.traits for s in sources) and not _is_measured(order)):
        return Not(Island(clause((timed(lambda other: Not(order(occasion, other))),))))
    return said


def _is_measured(order: Order) -> bool:
    return not isinstance(order, Ordering) or order.distance is not None


@primitive
def resumed_as(clause: Formula, thing: Term) -> Island:
    """In "a box such that its lid is red", the pronouns are the box."""

    def resume(node: Formula) -> Formula:
        if isinstance(node, Stored) and (source := node.quant.source):
            if "pronoun" in source.traits and source.traits & {"thing", "person", "plural"}:
                return substitute(node.quant.body, {node.quant.var: thing})
        return node

    return Island(transform(clause, resume))


@primitive
def resumed_by(clause: Formula, subject: Term) -> Formula:
    """In "has a guard assigned to it", the pronoun is the subject."""
    return resumed_as(resuming(clause), subject).body
