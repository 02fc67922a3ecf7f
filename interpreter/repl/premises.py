"""Commands that build up a discourse and question it."""

from dataclasses import replace

from grammar.errors import InputError
from interpreter.discourse import Passage, Statement, judge, read_passage
from interpreter.display import verdicts
from interpreter.display.parts import listing, percent, show, stacked, text
from interpreter.display.sentences import formula, problem
from interpreter.escaping import printable
from interpreter.files import write_text
from interpreter.formats import FORMATS, encode_problem
from interpreter.formula import Formula
from interpreter.interpreter import Interpreter
from interpreter.reading import problem_of
from interpreter.repl.registry import Command, path_of
from interpreter.repl.state import State, numbered
from interpreter.results import Problem
from scope.context import Context
from scope.logic import satisfiable
from scope.ranking import merged_readings
from scope.reader import Analysis


def question(interpreter: Interpreter, line: str, context: Context) -> Analysis:
    """A yes-or-no question, or a statement with or without a question mark."""
    asked = interpreter.reader.analyse(line, context, "YesNo")
    return asked if asked.candidates else interpreter.reader.analyse(line.rstrip("? "), context)


def format_named(name: str) -> str:
    if name.lower() not in FORMATS:
        raise InputError(f'There is no format "{name}". The formats are {", ".join(FORMATS)}.')
    return name.lower()


def _picked(state: State) -> Passage:
    """A reading that the user picked has no rivals."""
    statement, index = state.current.statement, state.current.picked
    return (
        replace(statement, readings=statement.readings[index : index + 1]) if index else statement,
    )


def _formulas(passages: tuple[Passage, ...]) -> list[Formula]:
    return [Formula(s.readings[0].candidate.formula) for passage in passages for s in passage]


def _assert(interpreter: Interpreter, state: State, line: str) -> State | None:
    """Add a sentence, or the picked reading, to the premises.

    Later sentences can refer back to the premises, with "she" or "the tractor".
    """
    passage = read_passage(interpreter.reader, line, state.context) if line else _picked(state)
    if isinstance(passage, Problem):
        show(*problem(passage))
        return None
    premises = (*state.premises, *((statement,) for statement in passage))
    after = replace(state, premises=premises, asked=None, read=None if line else state.read)
    consistent = satisfiable([f.term for f in _formulas(after.premises)])
    _list(after, len(state.premises))
    for statement in passage if line else ():
        if len(statement.readings) > 1:
            chance = percent(statement.readings[0].probability)
            said = f"That is the best fit of {len(statement.readings)} readings ({chance})."
            show(text(f"{said} For another, :undo, type the sentence, and :pick.", "dim"))
    if consistent is False:
        show(text("The premises are now inconsistent. :undo takes this back.", "yellow"))
    return after


def ask(interpreter: Interpreter, state: State, line: str) -> State | None:
    """Say whether the premises settle a sentence, or the picked reading.

    A line that ends in a question mark needs no :ask, as in: Does Tom purr?
    """
    if line:
        analysis = question(interpreter, line, state.context)
        if not analysis.candidates:
            show(*problem(problem_of(analysis)))
            return None
        hypothesis: Passage = (Statement(line, tuple(merged_readings(analysis.candidates))),)
    else:
        hypothesis = _picked(state)
    verdict = judge(state.premises, hypothesis)
    show(
        formula(_formulas((hypothesis,))[0], state.format), *verdicts.verdict(verdict, state.format)
    )
    return replace(state, asked=verdict)


def _premises(interpreter: Interpreter, state: State, _: str) -> None:
    """List the premises."""
    if state.premises:
        _list(state, 0)
    else:
        show(text("There are no premises. :assert adds one."))


def _list(state: State, start: int) -> None:
    pairs = zip(state.premises[start:], _formulas(state.premises[start:]), strict=True)
    rows = (
        (
            text(f"Premise {number}", "bold"),
            stacked(text(passage[0].text), formula(f, state.format)),
        )
        for number, (passage, f) in enumerate(pairs, start + 1)
    )
    show(listing(rows))


def _retract(interpreter: Interpreter, state: State, number: str) -> State:
    """Drop a premise. The others keep their formulas."""
    index, premises = numbered(number, len(state.premises), "premise"), state.premises
    show(text(f'Retracted "{premises[index][0].text}"'))
    return replace(state, premises=premises[:index] + premises[index + 1 :], asked=None)


def _export(interpreter: Interpreter, state: State, argument: str) -> None:
    """Print the picked reading or the last question, or save it.

    The formats are unicode, ascii, latex, nltk, tptp and smtlib. Straight after a question it is
    the whole problem, premises and all. With neither a reading nor a question, it is the premises.
    """
    name, _, file = argument.partition(" ")
    format = format_named(name)
    if state.asked:
        what, exported = "the problem", state.asked.export(format)
    elif state.read or not state.premises:
        picked = state.current.sentence.readings[state.current.picked]
        what, exported = f"reading {state.current.picked + 1}", picked.formula.export(format)
    else:
        what, exported = "the premises", encode_problem(_formulas(state.premises), None, format)
    if not file.strip():
        print(printable(exported.rstrip()))  # never wrapped, so that it can be copied
    elif (path := path_of(file.strip())).exists():
        raise InputError(f"{path} exists already. Give another name.")
    else:
        write_text(path, exported.rstrip() + "\n")
        show(text(f"Wrote {what} to {path}."))


COMMANDS = [
    Command("assert", "[SENTENCE]", _assert, undoable=True),
    Command("ask", "[SENTENCE]", ask),
    Command("premises", "", _premises),
    Command("retract", "N", _retract, undoable=True),
    Command("export", "FORMAT [FILE]", _export),
]
