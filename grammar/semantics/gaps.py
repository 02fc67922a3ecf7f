"""Gapped clauses that say the predicate before them again, with one number or name exchanged."""

from dataclasses import replace

from grammar.operations import replace_node, subformulas, substitute
from grammar.semantics.base import Mismatch, Scene, fresh, primitive
from grammar.semantics.ellipsis import said_before
from grammar.semantics.phrases import Named, Phrase
from grammar.semantics.predicates import Clause, Words, lemma
from grammar.semantics.supplements import Adjunct
from grammar.terms import Atom, Count, Formula, Source
from grammar.unscoped import Stored


def _last_count(said: Formula) -> Stored:
    counts = {
        source.span: node
        for node in subformulas(said)
        if isinstance(node, Stored) and (source := node.quant.source) and "numeral" in source.traits
    }
    if not counts:
        raise Mismatch
    return counts[max(counts)]


def _with_count(said: Formula, amount: Count, words: Source) -> Formula:
    old = _last_count(said)
    assert old.quant.source
    source = replace(old.quant.source, words=words.words, span=words.span)
    return replace_node(
        said, old, Stored(replace(old.quant, kind="count", count=amount, source=source))
    )


@primitive
def recounted(
    scene: Scene, subject: Phrase, amount: Count, words: Source, link: Words | None
) -> Clause:
    """ "…is baked by two cooks, and each cake by three". The preposition must be the same."""
    predicate = said_before(scene, "Core")
    q = _last_count(predicate((), fresh())).quant
    atoms = (node for node in subformulas(q.body) if isinstance(node, Atom) and q.var in node.args)
    roles = {atom.predicate.roles[atom.args.index(q.var)] for atom in atoms}
    wanted = {"obj"} if link is None else {lemma(link), "subj" * (lemma(link) == "by")}
    if roles.isdisjoint(wanted):
        raise Mismatch
    return lambda items: subject(lambda x: _with_count(predicate(items, x), amount, words))


@primitive
def recounted_elsewhere(scene: Scene, adjunct: Adjunct, amount: Count, words: Source) -> Clause:
    """ "On Monday Al bakes two pies, and on Friday three"."""
    match scene.latest("Clause")[:2]:
        case [whole, plain] if _is_fronted(scene, whole, plain):
            return lambda items: adjunct(
                lambda more: _with_count(plain((*more, *items)), amount, words)
            )
    raise Mismatch


def _is_fronted(scene: Scene, whole: Clause, plain: Clause) -> bool:
    """Whether the one clause ends with the other."""
    meanings = [meaning for _, meaning in scene.phrases]
    return any(a is plain and b is whole for a, b in zip(meanings, meanings[1:], strict=False))


@primitive
def renamed(scene: Scene, subject: Phrase, landmark: Phrase) -> Clause:
    """ "Hut 1 is across from hut 2, and hut 3 from hut 4"."""
    predicate = said_before(scene, "Core")
    ended = [meaning for _, meaning in scene.phrases]
    before = ended[: next(i for i, meaning in enumerate(ended) if meaning is predicate)]
    old = next((phrase for phrase in reversed(before) if isinstance(phrase, Named)), None)
    if old is None or not isinstance(landmark, Named):
        raise Mismatch
    return lambda items: subject(
        lambda x: substitute(predicate(items, x), {old.term: landmark.term})
    )
