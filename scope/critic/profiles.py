"""What the critic knows of one operator: its words, its role, its noun and its setting."""

import re
from typing import NamedTuple

from grammar.operations import conjuncts, subformulas
from grammar.terms import Atom, Formula, Quant, Span
from grammar.unscoped import Island, Stored
from scope.determiners import word_class
from scope.operators import Operator
from scope.resolution.agreement import is_person

_ROLES = {"subj": "the subject", "obj": "the object", "occasion": "a count of times"}
_CONNECTIVES = ("and", "or", "nor", "xor")
_MARKS = {
    "varies": "different distinct separate unique own new another respective various",
    "is specific": "certain particular single specific given same common shared",
}
_MARK_OF = {word: mark for mark, words in _MARKS.items() for word in words.split()}
_NOUN_CLASSES = {
    "a time": "time day night morning afternoon evening week weekend month year hour minute "
    "season semester term period decade summer winter spring autumn fall round shift session",
    "an occasion": "game match race tournament competition contest meeting conference party "
    "dinner banquet festival concert event exam examination test trip tour ceremony show project "
    "exhibition fair convention celebration wedding parade gala workshop seminar summit "
    "carnival reception expedition voyage recital audit trial campaign program auction picnic",
    "a place": "building house room hall city town village street road lake island garden field "
    "warehouse plant office hotel farm campus stadium country region district state avenue "
    "corridor hallway trail path route river harbor harbour airport floor shelf wall table",
    "an institution": "company firm store shop school university college hospital restaurant "
    "museum gallery library agency station factory bakery zoo park theater department business",
    "a body of people": "team committee panel group club board crew class family council band",
    "a belonging": "hat cap coat shirt dress tie jacket shoe glove scarf helmet badge ring watch "
    "uniform apron bag key ticket pass permit license licence passport card phone laptop camera "
    "bicycle medal prize award certificate grade name number color colour label drink meal "
    "sandwich dessert gift copy vote job salary",
}
_NOUN_CLASS_OF = {noun: name for name, nouns in _NOUN_CLASSES.items() for noun in nouns.split()}
_WHOLE = ("entire", "full", "whole")
_VERB_CLASSES = {
    "having": "have own contain hold include carry wear bear possess feature need require use",
    "getting": "get receive win earn buy take order choose select borrow eat drink",
    "joining": "share join attend enter compete participate gather meet play belong form",
    "placing": "assign place put send give allot attach distribute schedule seat plant install",
    "being somewhere": "be stand sit hang lie live grow appear wait occupy surround cover",
}
_VERB_CLASS_OF = {verb: name for name, verbs in _VERB_CLASSES.items() for verb in verbs.split()}
_WORD = re.compile(r"[^\W_]+|[^\w\s]")
_LIST = re.compile(r"[—–:]|--| - |, (?:numbered|named|labell?ed|namely)")
_PHRASE_LENGTH = 40  # characters after the determiner that are searched for its noun's modifiers


class Profile(NamedTuple):
    span: Span
    word: str  # its class: "each", "exactly", "numeral", "not", "and"
    family: str  # a coarser class: "universal", "indefinite", "count"
    role: str = ""
    verb: str = ""
    noun: str = ""
    adjective: str = ""
    marks: tuple[str, ...] = ()
    number: int = 0


def profile(operator: Operator, text: str) -> Profile:
    source = operator.source
    if not isinstance(operator.node, Stored):
        return Profile(source.span, "not" if source.words else "without", "a negation")
    q = operator.node.quant
    role, verb = _role(q)
    after = _WORD.findall(text[source.span[1] : source.span[1] + _PHRASE_LENGTH].lower())
    adjective = after[0] if after and not after[0].startswith(source.noun[:3]) else ""
    marks = [_MARK_OF[word] for word in after[:2] if word in _MARK_OF]
    marks += ["is specific"] if source.words == "a single" else []
    marks += [f"is {_NOUN_CLASS_OF[source.noun]}"] if source.noun in _NOUN_CLASS_OF else []
    marks += ["is a person"] if is_person(source) and source.noun not in _NOUN_CLASS_OF else []
    marks += ["is an owner"] if {"'", "’"} & set(after[1:3]) else []
    marks += ["has a relative clause"] if _has_clause(q.restrictor) else []
    marks += ["is definite"] if "definite" in source.traits and q.kind == "forall" else []
    marks += ["is part of another noun phrase"] if _is_embedded(operator) else []
    marks += ["is described further"] if len(conjuncts(q.restrictor)) > 1 else []
    marks += ["is a measure"] if after[:1] and after[0] in _WHOLE else []
    marks += ["is partitive"] if after[:1] == ["of"] else []
    marks += ["is listed"] if {"—", "-", ":", "–"} & set(after[:4]) else []
    is_free = q.kind == "exists" and "partitive" not in source.traits
    marks += ["sets the scene of a list"] if is_free and _LIST.search(text) else []
    marks += ["is distributed"] if "distributed" in source.traits else []
    marks += ["opens the sentence"] if len(text[: source.span[0]].split()) < 2 else []
    number = (q.count.high or q.count.low) if q.count else 0
    marks += ["counts one"] if number == 1 else []
    word, family = _classes(q, operator)
    return Profile(source.span, word, family, role, verb, source.noun, adjective, (*marks,), number)


def verb_class(verb: str) -> str:
    return _VERB_CLASS_OF.get(verb, "")


def _has_clause(restrictor: Formula) -> bool:
    return any(isinstance(part, Island) for part in conjuncts(restrictor))


def _is_embedded(operator: Operator) -> bool:
    """Whether it modifies a noun directly, from no clause of its own."""
    for parent, child in operator.place.steps():
        if isinstance(parent, Island):
            return False
        if isinstance(parent, Stored) and child is parent.quant.restrictor:
            return parent.quant.kind != "group"
    return False


def _classes(q: Quant, operator: Operator) -> tuple[str, str]:
    source = operator.source
    if q.kind == "group":
        return next((c for c in _CONNECTIVES if c in source.traits), "and"), "a coordination"
    if "bare" in source.traits or (
        "definite" in source.traits and not source.words.startswith(("all", "each"))
    ):
        return "the" if "definite" in source.traits else "bare plural", "a plural"
    word = word_class(source.words)
    if operator.is_negative:
        return word, "negative"
    if q.kind == "forall":
        return "generic a" if word == "a" else word, "universal"
    if q.kind == "exists" and word != "at least":
        return word, "indefinite"
    return word, "a count" if q.kind in ("count", "exists") else "a proportion"


def _role(q: Quant) -> tuple[str, str]:
    """Its role in the first predicate that is said of it, and that predicate."""
    for node in subformulas(q.body):
        if isinstance(node, Atom) and q.var in node.args:
            role = node.predicate.roles[node.args.index(q.var)]
            return _ROLES.get(role, f'after "{role}"'), node.predicate.name
    return "unattached", ""
