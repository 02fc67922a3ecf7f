"""The sentences of one argument tend to mean their words alike, and to attach them alike."""

from collections.abc import Iterator
from math import prod
from typing import Literal, NamedTuple

from grammar.composition import leaves
from grammar.lexicon import Word
from grammar.operations import constants, subformulas
from grammar.sentence_parser import Parse
from grammar.terms import Atom, Term

_ECHO = {"class": 5.0, "head": 8.0, "roles": 3.0}  # the odds that a word gains by agreeing


class Link(NamedTuple):
    """One aspect of how a word is analysed: its class, what it is attached to, or its roles."""

    word: str
    aspect: Literal["class", "head", "roles"]
    value: tuple[str, ...]


def links_of(parse: Parse) -> frozenset[Link]:
    """Only of the sentence's own words: what an ellipsis copies would always agree."""
    words = (edge.value for edge in leaves(parse.derivation) if isinstance(edge.value, Word))
    own = {spelling.lower() for word in words for spelling in (word.lemma, word.form)}
    atoms = [node for node in subformulas(parse.meaning) if isinstance(node, Atom)]
    names: dict[Term, str] = {name: name.name.lower() for name in constants(parse.meaning)}
    links = [Link(name, "class", ("noun",)) for name in names.values()]
    names |= {a.args[0]: a.predicate.name for a in atoms if a.predicate.kind == "noun"}
    links += [link for atom in atoms for link in _links(atom, names)]
    return frozenset(link for link in links if link.word.lower() in own)


def echo(links: frozenset[Link], heard: frozenset[Link]) -> float:
    """A word counts once in each aspect, so that no tree gains by making more of its words."""
    return prod(_ECHO[aspect] for _, aspect in {link[:2] for link in links & heard})


def _links(atom: Atom, names: dict[Term, str]) -> Iterator[Link]:
    p = atom.predicate
    head = (p.name, names.get(atom.args[0], "")) if p.name == "be" else (p.name,)
    if p.name != "be":
        yield Link(p.name, "class", (p.kind,))
    if p.kind == "verb" and p.name != "be":
        yield Link(p.name, "roles", tuple(role for role in p.roles if role != "subj"))
    for modifier in p.modifiers:
        yield Link(modifier, "class", ("modifier",))
    for role, term in zip(p.roles, atom.args, strict=True):
        if term in names and (role != "subj" or (p.kind == "verb" and p.name != "be")):
            yield Link(names[term], "head", (*head, role))
