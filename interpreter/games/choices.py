"""For one world, the constraints that each sentence could mean and the axioms that could be assumed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from grammar.errors import LimitError
from grammar.operations import conjoin, conjuncts, constants, renumber, subformulas
from grammar.terms import TRUE, And, Atom, Formula, Given, Iff, Implies, Modal, Not, Or, Quant
from interpreter.games.atoms import Bindings
from interpreter.games.constraints import Constraint, all_of
from interpreter.games.defaults import defaults, structure
from interpreter.games.evidence import words_of
from interpreter.games.game import Ungrounded
from interpreter.games.grounding import Grounder
from interpreter.games.model import Omission, Rule
from interpreter.games.passage import Passage
from interpreter.games.sorts import key
from interpreter.games.world import World
from scope.reader import Analysis, Candidate

OMIT_RULE = 7.0  # costs, as negative log probabilities
OMIT_SETUP = 2.5
_READINGS = 4  # kept for each sentence


class Option(NamedTuple):
    cost: float
    meaning: Rule | Omission | None


@dataclass(frozen=True)
class Choice:
    """Alternatives, cheapest first. The last assumes nothing, or is as good as that."""

    options: tuple[Option, ...]
    firmness: float  # the order in which choices get their way when they clash


def choices(passage: Passage, world: World) -> list[Choice]:
    plural: set[int] = set()
    found = [
        Choice(
            (Option(0.0, Rule("axiom", "What is left out is placed nowhere.", structure(world))),),
            9,
        )
    ]
    for index, sentence in enumerate(passage.sentences):
        if index < passage.setup and not _names_members(sentence, world):
            found.append(_setup_choice(sentence, world, plural))
        else:
            found.append(_rule_choice(sentence, world, plural, index < passage.setup))
    for default in defaults(world, plural):
        on = Option(-log(default.chance), Rule("axiom", default.text, default.constraint))
        off = Option(-log(1 - default.chance), None)
        cheaper, dearer = sorted((on, off), key=lambda option: option.cost)
        found.append(
            Choice(
                (cheaper._replace(cost=0.0), dearer._replace(cost=dearer.cost - cheaper.cost)),
                default.chance,
            )
        )
    return sorted(found, key=lambda choice: -choice.firmness)


def _names_members(sentence: Analysis, world: World) -> bool:
    """Whether a sentence of the set-up states a fact about some members, as a rule does."""
    if not sentence.candidates:
        return False
    raw = sentence.candidates[0].raw
    named = {m for c in constants(raw) if (m := world.resolve(c.name))}
    sizes = {m.sort: len(world.cast.members(m.sort)) for m in named}
    partly = [sort for sort, size in sizes.items() if sum(m.sort == sort for m in named) < size]
    return any(not world.cast.sorts[sort].ordered for sort in partly) and not any(
        isinstance(n, Iff) for n in subformulas(raw)
    )


def _ground(
    f: Formula, world: World, lenient: bool, plural: set[int] | None
) -> tuple[Constraint, bool]:
    """The constraint, and whether the formula is about the cast at all."""
    if (
        any(isinstance(n, Atom) and n.predicate.name == "tie" for n in subformulas(f))
        and world.times
    ) and any(
        isinstance(n, Not) or (isinstance(n, Quant) and n.count and not n.count.high)
        for n in subformulas(f)
    ):
        return world.untied(), True
    grounder = Grounder(world, lenient)
    constraint = grounder.ground(_demands(f), Bindings({}, {}))
    if plural is not None:
        plural |= grounder.plural
    return constraint, bool(grounder.atoms.touched)


def _demands(f: Formula) -> Formula:
    """A bare permission demands nothing: "Al may also sing"."""
    match f:
        case Modal("can", body) if all(map(_is_plain, subformulas(body))):
            return TRUE
        case And():
            return conjoin(*map(_demands, f.parts))
        case Implies():
            return Implies(f.condition, _demands(f.consequence))
    return f


def _is_plain(node: Formula) -> bool:
    if isinstance(node, Quant):
        return node.kind in ("exists", "the")
    return not isinstance(node, Not | Or)


def _claims(f: Formula, world: World) -> Iterator[Formula]:
    """The parts of a set-up sentence, each of which can stand without the others."""
    match f:
        case And():
            for part in f.parts:
                yield from _claims(part, world)
        case Given():
            yield from _claims(f.aside, world)
            yield from _claims(f.body, world)
        case Modal("must"):
            yield from _claims(f.body, world)
        case Quant("exists" | "the") if len(conjuncts(f.body)) > 1 or isinstance(
            f.body, Given | Modal | Quant
        ):
            described = set(words_of(f.restrictor))
            if any(
                world.cast.sorts_named(w) or world.cast.named(w) or w in world.cast.subtypes
                for w in described
            ):
                yield f
            else:  # scenery, which is the same in each part
                yield from (
                    Quant(f.kind, f.var, f.restrictor, part, None, f.source)
                    for part in _claims(f.body, world)
                )
        case _:
            yield f


def _distinct(sentence: Analysis) -> list[Candidate]:
    """The likeliest candidate of each formula."""
    firsts: dict[Formula, Candidate] = {}
    for candidate in sentence.candidates:
        firsts.setdefault(candidate.raw, candidate)
    return list(firsts.values())


def _setup_choice(sentence: Analysis, world: World, plural: set[int]) -> Choice:
    options: dict[Constraint, Option] = {}
    grounded: dict[Formula, Constraint] = {}  # readings share most of their claims
    for rank, candidate in enumerate(_distinct(sentence)[:_READINGS]):
        parts, lost = [], 0
        for claim in map(renumber, _claims(candidate.raw, world)):
            if claim not in grounded:
                try:
                    grounded[claim], _ = _ground(claim, world, True, None if rank else plural)
                except (Ungrounded, LimitError):
                    grounded[claim] = True
            constraint = grounded[claim]
            lost += constraint is False
            parts += [] if constraint is False else [constraint]
        cost = log(sentence.candidates[0].probability / candidate.probability) * 0.5 + 0.7 * lost
        whole = all_of(parts)
        if whole not in options or cost < options[whole].cost:
            options[whole] = Option(cost, Rule("setup", sentence.text, whole, candidate.raw))
    ranked = sorted(options.values(), key=lambda option: option.cost)[:_READINGS]
    ranked = [option._replace(cost=option.cost - ranked[0].cost) for option in ranked]
    if not any(isinstance(o.meaning, Rule) and o.meaning.constraint is True for o in ranked):
        ranked.append(Option(OMIT_SETUP if ranked else 0.0, None))
    return Choice(tuple(sorted(ranked, key=lambda option: option.cost)), 2)


def _rule_choice(sentence: Analysis, world: World, plural: set[int], in_setup: bool) -> Choice:
    options: dict[Constraint, Option] = {}
    reason = "It cannot be parsed." if not sentence.candidates else ""
    for rank, candidate in enumerate(_distinct(sentence)):
        cost = log(sentence.candidates[0].probability / candidate.probability) * 0.5
        if options and (rank >= 2 * _READINGS or cost > 3.5):
            break
        try:
            constraint, touches = _ground(
                candidate.raw, world, in_setup, None if options else plural
            )
        except Ungrounded as error:
            reason = reason or f'The game gives no meaning to "{error}".'
            continue
        except LimitError as error:
            reason = reason or str(error)
            continue
        if constraint is False:
            reason = reason or "It could never hold."
        elif constraint not in options:
            cost += 3.0 if constraint is True and touches else 0.0  # a rule should say something
            options[constraint] = Option(
                cost, Rule("rule", sentence.text, constraint, candidate.raw)
            )
        if len(options) == _READINGS:
            break
    if not options and _is_aside(sentence, world):
        return Choice((Option(0.0, None),), 3)
    omission = Omission(sentence.text, reason or "It clashes with the other rules.")
    left_out = Option(OMIT_SETUP + 1, None) if in_setup else Option(OMIT_RULE, omission)
    return Choice(tuple(sorted([*options.values(), left_out], key=lambda option: option.cost)), 3)


def _is_aside(sentence: Analysis, world: World) -> bool:
    """Whether a sentence that was read has no word of the cast, no number and no order in it."""
    if not sentence.candidates:
        return False
    raw, cast = sentence.candidates[0].raw, world.cast
    nodes = list(subformulas(raw))
    if any(isinstance(n, Not) or (isinstance(n, Quant) and n.count) for n in nodes):
        return False
    if any(isinstance(n, Atom) and n.predicate.kind in ("order", "rank") for n in nodes):
        return False
    return not any(
        cast.find(w) or cast.sorts_named(w) or key(w) in cast.subtypes for w in words_of(raw)
    )
