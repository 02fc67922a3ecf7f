"""Commands on the last sentence."""

from dataclasses import replace

from grammar.composition import Node
from grammar.errors import InputError
from grammar.printing import STYLES
from interpreter.discourse import Statement
from interpreter.display import verdicts, workings
from interpreter.display.parts import percent, show, text
from interpreter.display.sentences import formula, readings
from interpreter.interpreter import Interpreter
from interpreter.reading import read_sentence
from interpreter.repl.registry import Command
from interpreter.repl.state import Current, State
from scope.critic import Critic, explain


def read(interpreter: Interpreter, state: State, line: str) -> State:
    sentence, merged = read_sentence(interpreter.reader, line, state.top, state.context)
    show(*readings(sentence, state.format))
    current = Current(sentence, Statement(line, tuple(merged))) if merged else None
    return replace(state, read=current, asked=None)


def _tree(interpreter: Interpreter, state: State, number: str) -> None:
    """Show the parse tree of a reading, or "all" the trees.

    Beside each phrase stands the name of the rule that made it.
    """
    current = state.current
    indices = range(len(current.sentence.readings)) if number == "all" else [current.index(number)]
    trees: dict[Node, list[str]] = {}
    for index in indices:
        trees.setdefault(current.sentence.readings[index].tree, []).append(str(index + 1))
    for tree, numbers in trees.items():
        title = f"Tree of reading{'s' * (len(numbers) > 1)} {', '.join(numbers)}"
        show(text(title, "dim"), workings.tree(tree))


def _store(interpreter: Interpreter, state: State, number: str) -> None:
    """Show the meaning before scoping: the core and the store.

    A scoping takes the stored quantifiers in some order, and wraps the core in them.
    """
    style = state.format if state.format in STYLES else "ascii"
    candidate = state.current.candidate(number)
    show(*workings.store(candidate.resolved, state.current.sentence.text, style))


def _why(interpreter: Interpreter, state: State, number: str) -> None:
    """Show the critic's reasons for a reading's scope.

    Each weight is in log odds: positive for the order, and negative against it.
    """
    scorer = interpreter.reader.scorer
    found = explain(state.current.candidate(number), scorer if isinstance(scorer, Critic) else None)
    show(*workings.reasons(found))


def _compare(interpreter: Interpreter, state: State, numbers: str) -> None:
    """Say how two readings relate, with a world that tells them apart.

    Without numbers, it compares readings 1 and 2.
    """
    current, given = state.current, numbers.replace(",", " ").split() or ["1", "2"]
    if len(given) != 2:
        raise InputError("Give two readings, as in :compare 1 2")
    first, second = map(current.index, given)
    found = current.sentence.readings
    relation = found[first].formula.relate(found[second].formula)
    show(*verdicts.relation(relation, first + 1, second + 1))


def _pick(interpreter: Interpreter, state: State, number: str) -> State:
    """Take this reading in place of the first.

    :assert, :ask, :export, :tree, :store and :why then work on it.
    """
    index = state.current.index(number)
    reading = state.current.sentence.readings[index]
    said = f"Picked reading {index + 1} ({percent(reading.probability)})."
    show(text(said), formula(reading.formula, state.format))
    return replace(state, read=replace(state.current, picked=index), asked=None)


COMMANDS = [
    Command("tree", "[N]", _tree),
    Command("store", "[N]", _store),
    Command("why", "[N]", _why),
    Command("compare", "[N M]", _compare),
    Command("pick", "N", _pick, undoable=True),
]
