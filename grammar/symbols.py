"""The printed names of predicates, constants and variables."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, count

from grammar.numbers import ordinal_word
from grammar.operations import own_terms, subformulas
from grammar.terms import Atom, Const, Count, Formula, Predicate, Term

# Roles that the order of the arguments shows, and that leave no word in a name.
SILENT_ROLES = ("subj", "obj", "than", "occasion")
# Words that begin a formula in the ASCII notation, so that no constant may be printed as one.
_KEYWORDS = frozenset({"all", "some", "exactly", "at", "between", "true", "false"})


class Symbols:
    """A distinct name for each predicate and each term of some formulas.

    `spell` restricts names to the alphabet of a notation. Variables are named on first use.
    """

    def __init__(
        self,
        formulas: Iterable[Formula],
        spell: Callable[[str], str] = str,
        spell_constant: Callable[[str], str] | None = None,
    ) -> None:
        predicates: dict[Predicate, str] = {}
        constants: dict[Const, str] = {}
        for node in chain.from_iterable(map(subformulas, formulas)):
            if isinstance(node, Atom) and node.predicate not in predicates:
                predicates[node.predicate] = spell(predicate_name(node.predicate))
            for term in own_terms(node):
                if isinstance(term, Const) and term not in constants:
                    name = (spell_constant or spell)(constant_name(term))
                    constants[term] = name + "_" * (name in _KEYWORDS or looks_like_variable(name))
        self.predicates = _distinct(predicates, _predicate_precedence, _kind_if_it_tells)
        self.constants = _distinct(constants, lambda c: (not c.proper, c.name), lambda c, first: "")
        self.forget_variables()

    def forget_variables(self) -> None:
        """Start again from x, as each closed formula does."""
        taken = set(self.predicates.values())
        self._unused = (name for name in variable_names() if name not in taken)
        self._variables: dict[Term, str] = {}

    def term(self, term: Term) -> str:
        if isinstance(term, Const):
            return self.constants[term]
        if term not in self._variables:
            self._variables[term] = next(self._unused)
        return self._variables[term]


def variable_names() -> Iterator[str]:
    return chain("xyzuvw", (f"x{n}" for n in count(1)))


def looks_like_variable(name: str) -> bool:
    return re.fullmatch(r"[u-z][0-9]*", name) is not None


def _distinct[Key: Hashable](
    names: Mapping[Key, str],
    precedence: Callable[[Key], tuple[object, ...]],
    mark: Callable[[Key, Key], str],
) -> dict[Key, str]:
    """Suffix the names that collide. Who keeps a name does not depend on who comes first."""
    result = dict(names)
    taken = set(names.values())
    if len(taken) == len(names):
        return result
    owners: dict[str, Key] = {}
    for key in sorted(names, key=precedence):
        owner = owners.setdefault(names[key], key)
        if owner != key:
            stem = names[key] + mark(key, owner)
            options = chain([stem], (f"{stem}_{n}" for n in count(2)))
            result[key] = next(name for name in options if name not in taken)
            taken.add(result[key])
    return result


def _predicate_precedence(p: Predicate) -> tuple[object, ...]:
    return (p.kind != "noun", p.kind, len(p.roles), repr(p))


def _kind_if_it_tells(predicate: Predicate, owner: Predicate) -> str:
    return "" if predicate.kind == owner.kind else f"_{predicate.kind}"


def predicate_name(predicate: Predicate) -> str:
    """Every word of the predicate, joined: `meet_in`, `pastry_cook`, `immediately_before`."""
    # Equal predicates may differ in their participle, so the cache must see it.
    return _predicate_name(predicate, predicate.participle)


@lru_cache(maxsize=4096)
def _predicate_name(p: Predicate, participle: str) -> str:
    prepositions = [role for role in p.roles if role not in SILENT_ROLES and not role.isdigit()]
    match p.kind:
        case "plain":
            return p.name if re.fullmatch(r"\w+", p.name) else _identifier(p.name)
        case "rank":
            words = [*p.modifiers, *rank_words(p), *prepositions]
        case "order":
            words = [*distance_words(p.distance, p.unit), *p.modifiers, p.name, *prepositions]
        case "verb" if p.name == "be":
            words = [*p.modifiers, *prepositions] or ["be"]
        case "verb":
            words = [participle or p.name, *p.modifiers, *prepositions]
        case _:
            words = [*p.modifiers, p.name, *prepositions]
    return _identifier("_".join(words))


def rank_words(rank: Predicate) -> list[str]:
    if rank.distance is None:
        return [rank.name]
    place = ordinal_word(rank.distance.low)
    if rank.name == "first":
        return [place]
    return [rank.name] if place == "first" else [place, rank.name]


def distance_words(distance: Count | None, unit: str) -> list[str]:
    if distance is None:
        return []
    if distance == Count(1, 1) and not unit:
        return ["immediately"]
    plural = "s" * ((distance.high or distance.low) != 1)
    return [count_words(distance), unit + plural] if unit else [count_words(distance)]


def count_words(amount: Count) -> str:
    low, high = amount.low, amount.high
    if high is None:
        return f"at least {low}"
    if low == high:
        return f"exactly {low}"
    return f"between {low} and {high}" if low else f"at most {high}"


def constant_name(constant: Const) -> str:
    name = constant.name
    return name if re.fullmatch(r"\w+", name) else _identifier(name)


def _identifier(text: str) -> str:
    composed = unicodedata.normalize("NFC", text).replace(".", "")
    return re.sub(r"\W+", "_", composed).strip("_") or "_"


def ascii_name(name: str) -> str:
    """Drop the accents of a name, and write any other letter outside ASCII as its code point."""
    if name.isascii():
        return name
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.sub(r"[^A-Za-z0-9_]", lambda m: f"u{ord(m[0]):04x}", "".join(letters)) or "_"
