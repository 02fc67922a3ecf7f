"""The talks of Al and Bo are those of either, though the cooks who know Al and Bo know both."""

from __future__ import annotations

from dataclasses import replace

from grammar.semantics.base import marked
from grammar.terms import And, Formula, Or
from grammar.unscoped import Island, Stored
from scope.choices import Run
from scope.places import Place, places, source_of


def read_cumulatively(f: Formula, run: Run) -> Formula:
    """A plural that describes another plural may be shared out among its members."""
    asked: set[object] = set()
    while place := next((p for p in places(f) if _is_open(p, asked)), None):
        q, source = place.quant, place.source
        asked.add(source.span)
        chance = _chance(place)
        if chance and run.pick([(chance, True), (1 - chance, False)]):
            source = marked(replace(source, traits=source.traits - {"and"}), "pinned shared")
            if isinstance(q.restrictor, And) and q.kind == "group":
                q = replace(q, restrictor=Or(q.restrictor.parts), source=marked(source, "or"))
            else:
                q = replace(q, kind="exists", source=source)
            f = place.replaced(Stored(q))
    return f


def _is_open(place: Place, asked: set[object]) -> bool:
    if not isinstance(place.node, Stored) or place.source.span in asked:
        return False
    q, source = place.quant, place.source
    if q.kind == "group":
        return "and" in source.traits and isinstance(q.restrictor, And) and source.words != "both"
    return q.kind == "forall" and source.plural and "definite" in source.traits


def _chance(place: Place) -> float:
    in_clause = False
    for above, child in place.steps():
        if isinstance(above, Stored) and child is above.quant.restrictor:
            host = source_of(above)
            if above.quant.kind == "forall" and host.plural and "definite" in host.traits:
                return 0.2 if in_clause else 0.8
            return 0.0
        in_clause = in_clause or isinstance(above, Island)
    return 0.0
