"""How a reading came about: its tree, its store and the critic's reasons."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.tree import Tree

from grammar import terms
from grammar.composition import Node
from grammar.operations import children, map_children
from grammar.printing import show_with, symbols_for
from grammar.unscoped import Stored
from interpreter.display.parts import FORMULA, indented, listing, percent, text
from scope.critic import Verdict

_REASONS_SHOWN = 6


def tree(node: Node) -> Tree:
    """A chain of only children shares a line, so that the tree fits a narrow terminal."""
    chain = [node]
    while len(node.children) == 1:
        chain.append(node := node.children[0])
    label = text(" > ".join(link.category for link in chain if link.category), "bold")
    gap = " " if label else ""
    label.append(text(gap + node.word, "not bold green") if node.word else "")
    label.append(text(f"  {node.rule}", "not bold dim") if node.rule else "")
    branch = Tree(label, guide_style="dim")
    branch.children = [tree(child) for child in node.children]
    return branch


def store(unscoped: terms.Formula, sentence: str, style: str) -> Iterator[RenderableType]:
    """The core, and under it each stored quantifier with those nested in it."""
    symbols = symbols_for([unscoped], style)

    def entries(f: terms.Formula) -> Iterator[Tree]:
        if not isinstance(f, Stored):
            for child in children(f):
                yield from entries(child)
            return
        quant = f.quant
        words = sentence[slice(*quant.source.span)] if quant.source else quant.kind
        label = text(f'"{words}" {symbols.term(quant.var)}: ', "bold")
        label.append(
            text(show_with(_core(quant.restrictor), symbols, style), f"not bold {FORMULA}")
        )
        entry = Tree(label, guide_style="dim")
        entry.children = list(entries(quant.restrictor))
        yield entry
        yield from entries(quant.body)

    stored = Tree(text("Store", "bold"), guide_style="dim")
    stored.children = list(entries(unscoped))
    core = text(show_with(_core(unscoped), symbols, style), FORMULA)
    yield listing([(text("Core", "bold"), core)])
    yield stored if stored.children else text("The store is empty.")


def _core(f: terms.Formula) -> terms.Formula:
    return _core(f.quant.body) if isinstance(f, Stored) else map_children(f, _core)


def reasons(verdicts: Sequence[Verdict]) -> Iterator[RenderableType]:
    if not verdicts:
        yield text("The sentence left the critic no choice of scope.")
    for verdict in verdicts:
        yield text(f"{verdict.statement}: {percent(verdict.probability)}", "bold")
        shown, rest = verdict.reasons[:_REASONS_SHOWN], verdict.reasons[_REASONS_SHOWN:]
        weights = [(reason.weight, reason.feature) for reason in shown]
        if rest:
            weights.append((sum(reason.weight for reason in rest), f"{len(rest)} more, together"))
        rows = ((text(f"{w:+.2f}", "green" if w > 0 else "red"), text(name)) for w, name in weights)
        yield indented(listing(rows))
