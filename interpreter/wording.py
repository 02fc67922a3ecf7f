"""The English for one atom, given the names of its arguments."""

import re
from collections.abc import Sequence

from grammar.inflection import inflect
from grammar.symbols import distance_words, rank_words
from grammar.terms import Predicate

_ORDER_LINKS = {
    **dict.fromkeys(("before", "after", "above", "below", "behind"), ""),
    **dict.fromkeys(("ahead", "left", "right", "north", "south", "east", "west"), "of"),
}
_OBJECT_FORMS = {"he": "him", "she": "her", "they": "them", "we": "us"}
_VOWEL_SOUND = re.compile(r"(?!uni[^mn]|u[rst][aeiou]|eu|one\b)[aeiou]|hour|hono|honest|heir", re.I)


def clause(p: Predicate, args: Sequence[str], negated: bool) -> str:
    """ "x meets y in Rome", "x is not a cook"."""
    if p.kind == "plain" or not {"subj", "obj"} & set(p.roles[:1]):
        holds = f'"{p.name}" {"does not hold" if negated else "holds"}'
        return f"{holds} of ({', '.join(args)})" if args else holds
    subject, *others = args
    be = "is not" if negated else "is"
    rest = _complements(p, others)
    match p.kind:
        case "noun":
            words = [be, indefinite(noun_phrase(p, others))]
        case "verb" if p.name == "be":
            words = [be, *_spaced(*p.modifiers), *rest]
        case "verb":
            verb, *particles = p.name.split("_")
            if p.roles[0] == "obj":
                finite = [be, inflect(verb, "VBN")]
            else:
                finite = ["does not", verb] if negated else [inflect(verb, "VBZ")]
            objects = int(p.roles[1:2] == ("obj",))
            words = [*finite, *particles, *rest[:objects], *_spaced(*p.modifiers), *rest[objects:]]
        case "order":
            words = [be, *distance_words(p.distance, p.unit), *_spaced(*p.modifiers, p.name), *rest]
        case "rank":
            words = [be, *_spaced(*p.modifiers, *rank_words(p)), *rest]
        case _:
            words = [be, *_spaced(*p.modifiers, p.name), *rest]
    return " ".join([subject, *words])


def noun_phrase(p: Predicate, others: Sequence[str], plural: bool = False, name: str = "") -> str:
    """ "pastry cook", "owners x of y"."""
    *first, head = " ".join(_spaced(*p.modifiers, p.name)).split(" ")
    words = [*first, inflect(head, "NNS") if plural else head, name, *_complements(p, others)]
    return " ".join(filter(None, words))


def indefinite(phrase: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(phrase) else 'a'} {phrase}"


def _complements(p: Predicate, others: Sequence[str]) -> list[str]:
    """Each argument after the first, with the words that mark its role."""
    links = {"obj": "", "occasion": "on occasion", "than": _ORDER_LINKS.get(p.name, "than")}
    return [
        f"{links.get(role, *_spaced(role))} {_OBJECT_FORMS.get(arg, arg)}".lstrip()
        for role, arg in zip(p.roles[1:], others, strict=True)
    ]


def _spaced(*words: str) -> list[str]:
    return [word.replace("_", " ") for word in words]
