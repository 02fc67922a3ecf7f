"""Pieces of SMT-LIB text, which Z3 reads far faster than its Python API builds terms."""

from collections.abc import Iterable


def apply(function: str, *args: str) -> str:
    return f"({function} {' '.join(args)})" if args else function


def negation(term: str) -> str:
    return {"true": "false", "false": "true"}.get(term) or f"(not {term})"


def conjunction(terms: Iterable[str]) -> str:
    return _join("and", terms, "true", "false")


def disjunction(terms: Iterable[str]) -> str:
    return _join("or", terms, "false", "true")


def implication(condition: str, consequence: str) -> str:
    return disjunction((negation(condition), consequence))


def _join(operator: str, terms: Iterable[str], neutral: str, decisive: str) -> str:
    kept = []
    for term in terms:
        if term == decisive:
            return decisive
        if term != neutral:
            kept.append(term)
    return neutral if not kept else kept[0] if len(kept) == 1 else apply(operator, *kept)
