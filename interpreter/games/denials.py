"""Words that say that something is not so: "omits", "unpainted", "stays behind"."""

from dataclasses import replace

from grammar.inflection import known_forms
from grammar.terms import Predicate
from interpreter.games.atoms import Atoms
from interpreter.games.domains import Domain, deed
from interpreter.games.evidence import predicate_words
from interpreter.games.words import BARRING, DENYING, LEFT_OUT, LINKING

_SWITCHING = LINKING | {"be", "turn", "switch", "shut", "have"}
_LEAVING_OUT = LINKING | {"out", "sit", "be"}


def is_denial(atoms: Atoms, predicate: Predicate, domains: list[Domain], in_company: bool) -> bool:
    """Two denials cancel. One who plays "against" another is `in_company`, and denies nothing."""
    words = [*predicate_words(predicate), *predicate.name.split("_to_")[:-1]]  # "refuses to play"
    denying = DENYING | atoms.world.layout.denying
    if "off" in predicate.modifiers and predicate.name not in _SWITCHING:
        denying -= {"off"}  # "takes off"
    is_denied = not in_company and any(
        (word in denying or undoes(atoms, word)) and not _is_value(atoms, word) for word in words
    )
    is_denied ^= "_not_to_" in predicate.name  # "decides not to use"
    is_alone = sum(bool(domain.sorts) for domain in domains) == 1
    if predicate.name in LINKING and "at" in words and is_alone:  # "is left at the depot"
        return is_denied or atoms.world.layout.selects
    return is_denied != (predicate.name in _LEAVING_OUT and not LEFT_OUT.isdisjoint(words))


def affirmed(atoms: Atoms, predicate: Predicate) -> Predicate:
    """What "unlicensed" denies, where the cast has those who are licensed."""
    for word in (predicate.participle, predicate.name):
        if word.startswith("un") and undoes(atoms, word) and not _is_value(atoms, word):
            for stem in (word[2:], *(lemma for _, lemma in known_forms(word[2:]))):
                if stem in atoms.cast.subtypes or _is_value(atoms, stem):
                    return replace(predicate, name=stem, participle="")
    return predicate


def _is_value(atoms: Atoms, word: str) -> bool:
    return bool(atoms.cast.named(word) or deed(atoms.cast, word))


def undoes(atoms: Atoms, word: str) -> bool:
    """ "Unreduced", unless the cast has such things; "cut", unless the set-up speaks of cutting."""
    if word in BARRING:
        return not atoms.lenient and word not in atoms.cast.scenery
    stem, cast = word.removeprefix("un"), atoms.cast
    if stem == word or word in cast.subtypes:
        return False
    forms = dict(known_forms(stem))
    if "VBN" in forms and "VBN" not in dict(known_forms(word)):
        return True  # but not "unloaded", which is something done
    return not (word in cast.scenery or cast.scenery.isdisjoint({stem, *forms.values()}))
