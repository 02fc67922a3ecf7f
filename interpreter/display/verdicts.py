"""Verdicts, relations between readings, and the small worlds that back them."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType

from grammar.terms import Not
from interpreter.display.parts import indented, listing, percent, stacked, text
from interpreter.display.sentences import formula, problem
from interpreter.illustration import illustrate
from interpreter.results import Relation, Verdict
from interpreter.worlds import World

_VERDICTS = {
    "entailed": ("Entailed: it must be true.", "bold green"),
    "contradicted": ("Contradicted: it must be false.", "bold red"),
    "neutral": ("Neutral: it could be true, and it could be false.", "bold blue"),
    "unknown": ("Unknown.", "bold yellow"),
}
_RELATIONS = {
    "equivalent": "Readings {0} and {1} are equivalent.",
    "first stronger": "Reading {0} is stronger: it entails reading {1}, but not the reverse.",
    "second stronger": "Reading {1} is stronger: it entails reading {0}, but not the reverse.",
    "independent": "Readings {0} and {1} are logically independent: neither entails the other.",
    "undecided": "How readings {0} and {1} relate is undecided.",
}


def argument(
    found: Verdict, premises: Sequence[str], hypothesis: str, format: str
) -> Iterator[RenderableType]:
    """Each sentence above the formula that was taken for it."""
    if found.hypothesis is not None:
        labels = [*range(1, len(premises) + 1), "?"]
        formulas = [*found.premises, found.hypothesis]
        yield listing(
            (text(label, "bold"), stacked(text(words), formula(f, format)))
            for label, words, f in zip(labels, [*premises, hypothesis], formulas, strict=True)
        )


def verdict(found: Verdict, format: str) -> Iterator[RenderableType]:
    yield text(*_VERDICTS[found.verdict])
    if found.problem:
        yield text(found.reason.removesuffix(found.problem.message).rstrip())
        yield from problem(found.problem)
    elif found.reason:
        yield text(found.reason)
    if found.needed:
        verb = "The clash lies in" if found.inconsistent else "It rests on"
        yield text(f"{verb} {premise_numbers(found.needed)}.")
    elif found.verdict in ("entailed", "contradicted"):
        yield text("It needs no premise.")
    if found.verdict == "neutral" and found.hypothesis:
        given, claim = [premise.term for premise in found.premises], found.hypothesis.term
        yield from world("A world where it is true:", illustrate(found.example, *given, claim))
        false = illustrate(found.counterexample, *given, Not(claim))
        yield from world("A world where it is false:", false)
    for rival in found.rivals:
        chance = percent(rival.probability)
        said = f'On another reading of "{rival.text}" ({chance}), the verdict is {rival.verdict}:'
        yield text(said, "yellow")
        yield indented(formula(rival.formula, format))


def premise_numbers(indices: Sequence[int]) -> str:
    *others, last = (str(index + 1) for index in indices)
    return f"premises {', '.join(others)} and {last}" if others else f"premise {last}"


def relation(found: Relation, first: int, second: int) -> Iterator[RenderableType]:
    yield text(_RELATIONS[found.kind].format(first, second), "bold")
    yield from world(f"A world where {first} is true and {second} is false:", found.only_first)
    yield from world(f"A world where {second} is true and {first} is false:", found.only_second)


def world(title: str, found: World | None) -> Iterator[RenderableType]:
    if found is None:
        return
    rows = [("things", ", ".join(found.things))]
    rows += [(name, f"is {thing}") for name, thing in found.names.items()]
    rows += [(name, ", ".join(map(_row, tuples))) for name, tuples in found.relations.items()]
    yield text(title)
    cells = ((text(name, "bold"), text(values)) for name, values in rows)
    yield indented(listing(cells, justify_labels=False))
    yield indented(text("Nothing else holds.", "dim"))


def _row(things: Sequence[str]) -> str:
    return things[0] if len(things) == 1 else f"({', '.join(things)})" if things else "true"
