"""Words that say that something is not so: "omits", "unpainted", "stays behind"."""

from grammar.inflection import known_forms
from grammar.terms import Predicate
from interpreter.games.atoms import Atoms
from interpreter.games.domains import Domain, deed
from interpreter.games.evidence import words_in
from interpreter.games.words import BARRING, DENYING, LEFT_OUT

_SWITCHING = ("be", "turn", "switch", "shut", "leave", "keep", "stay", "remain", "have")
_LEAVING_OUT = ("out", "leave", "sit", "keep", "be", "stay", "remain")


def denies(atoms: Atoms, predicate: Predicate, domains: list[Domain], in_company: bool) -> bool:
    """Two denials cancel. One who plays "against" another is `in_company`, and denies nothing."""
    words = [*words_in(predicate), *predicate.name.split("_to_")[:-1]]  # "refuses to play"
    denying = DENYING | atoms.world.layout.denying
    if "off" in predicate.modifiers and predicate.name not in _SWITCHING:
        denying -= {"off"}  # "takes off"
    is_denied = not in_company and any(
        (word in denying or _undoes(atoms, word)) and not _is_value(atoms, word) for word in words
    )
    is_denied ^= "_not_to_" in predicate.name  # "decides not to use"
    is_alone = sum(bool(domain.sorts) for domain in domains) == 1
    if predicate.name == "stay" and "at" in words and is_alone:  # "stays at the station"
        return is_denied or atoms.world.layout.selects
    return is_denied != (predicate.name in _LEAVING_OUT and not LEFT_OUT.isdisjoint(words))


def _is_value(atoms: Atoms, word: str) -> bool:
    return bool(atoms.cast.named(word) or deed(atoms.cast, word))


def _undoes(atoms: Atoms, word: str) -> bool:
    """ "Unreduced", where the set-up speaks of what is reduced; "cut", where it does not."""
    if word in BARRING:
        return not atoms.lenient and word not in atoms.cast.scenery
    stem = word.removeprefix("un")
    lemmas = {stem, *(lemma for _, lemma in known_forms(stem))} if stem != word else set()
    scenery = atoms.cast.scenery
    return not (word in scenery or lemmas.isdisjoint(scenery))
