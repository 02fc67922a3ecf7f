"""Commands on a logic game."""

from dataclasses import replace

from rich.console import RenderableType

from grammar.errors import InputError
from grammar.operations import subformulas
from grammar.terms import Modal, Not
from interpreter.display import games
from interpreter.display.parts import show, text
from interpreter.display.sentences import formula, problem
from interpreter.files import whole_text
from interpreter.formula import Formula
from interpreter.games.claims import rule_of, standing
from interpreter.games.explaining import as_stated, explain_model
from interpreter.games.files import parse_games
from interpreter.games.model import Rule
from interpreter.games.passage import read_passage
from interpreter.games.solving import solve
from interpreter.games.tables import deductions
from interpreter.interpreter import Interpreter
from interpreter.reading import problem_of
from interpreter.repl.premises import question
from interpreter.repl.registry import Command, path_of
from interpreter.repl.state import Loaded, State, numbered
from interpreter.solutions import Answer


def _game(interpreter: Interpreter, state: State, argument: str) -> State:
    """Load a game from a text or JSON file, or its Nth game.

    Questions then go to the game, as in: Could Ann sing first? :ask still goes to the premises.
    """
    name, _, number = argument.rpartition(" ")
    if not (name and number.isdigit()):
        name, number = argument, "1"
    path = path_of(name.strip())
    found = parse_games(whole_text(path), str(path))
    game = found[numbered(number, len(found), "game")]
    solution = solve(interpreter.reader, game)
    if solution.model is None:
        raise InputError(solution.reason)
    context = read_passage(interpreter.reader, game.passage).context
    after = replace(state, loaded=Loaded(solution, solution.model, context))
    _rules(interpreter, after, "")
    if len(found) > 1:
        show(text(f"This is game {number} of {len(found)} in the file.", "dim"))
    return after


def _rules(interpreter: Interpreter, state: State, _: str) -> None:
    """Show the game's cast, rules and assumptions."""
    model = state.game.model
    show(*games.reading(explain_model(model)), *games.omissions(model.omitted))


def _deduce(interpreter: Interpreter, state: State, _: str) -> None:
    """Count the game's arrangements, and show what can go where."""
    model = state.game.model
    show(*games.deductions(deductions(model), sure=not model.omitted))


def _solve(interpreter: Interpreter, state: State, number: str) -> None:
    """Answer the game's own questions, or explain the Nth.

    They are answered as printed, whatever has been supposed since.
    """
    answers = state.game.solution.answers
    if number:
        answers = (answers[numbered(number, len(answers), "question")],)
    if not answers:
        show(text("The game has no questions. :deduce shows what follows from its rules."))
    for solved in answers:
        show(*games.answer(Answer.of(solved, explain=bool(number))))


def _claim(interpreter: Interpreter, state: State, line: str) -> Rule | None:
    analysis = question(interpreter, line, state.game.context)
    if not analysis.candidates:
        show(*problem(problem_of(analysis)))
        return None
    rule = rule_of(analysis, state.game.model)
    assert rule.formula is not None
    show(formula(Formula(as_stated(rule.formula)), state.format))
    return rule


def _suppose(interpreter: Interpreter, state: State, line: str) -> State | None:
    """Add a rule to the game, until :undo."""
    model = state.game.model
    if (rule := _claim(interpreter, state, line)) is None:
        return None
    if not (found := standing(rule.constraint, model).true).arrangement:
        show(*games.evidence(found, text("Nothing is supposed, since that")))
        return None
    show(text("Supposed."))
    model = replace(model, rules=(*model.rules, rule))
    return replace(state, loaded=replace(state.game, model=model))


def ask(interpreter: Interpreter, state: State, line: str, force: str = "") -> None:
    if (rule := _claim(interpreter, state, line)) is None:
        return
    model = state.game.model
    found, force = standing(rule.constraint, model), force or _force(rule)
    can, must = bool(found.true.arrangement), not found.false.arrangement
    parts: list[RenderableType] = []
    if not can or force == "can" or not (force or must):
        parts += games.evidence(found.true, text("It"))
    if can and (must or force != "can"):
        parts += games.evidence(found.false, text("The opposite"))
    said = "must be true" if must else "could be true, but need not be" if can else "cannot be true"
    if can and not must and model.omitted:
        headline = text(f"Unknown. But for the rules that were left out, it {said}.", "bold yellow")
    else:
        reply = {"can": "Yes. " if can else "No. ", "must": "Yes. " if must else "No. "}
        headline = text(f"{reply.get(force, '')}It {said}.", "bold")
    show(headline, *parts)


def _force(rule: Rule) -> str:
    """The modal of a question, where yes and no are a clear reply to it."""
    nodes = list(subformulas(rule.formula)) if rule.formula else []
    forces = {node.force for node in nodes if isinstance(node, Modal)}
    denied = any(isinstance(node, Not) and isinstance(node.body, Modal) for node in nodes)
    return forces.pop() if len(forces) == 1 and not denied else ""


def _could(interpreter: Interpreter, state: State, line: str) -> None:
    """Say whether a sentence could be true in the game."""
    ask(interpreter, state, line, "can")


def _must(interpreter: Interpreter, state: State, line: str) -> None:
    """Say whether a sentence must be true in the game."""
    ask(interpreter, state, line, "must")


COMMANDS = [
    Command("game", "FILE [N]", _game, undoable=True),
    Command("rules", "", _rules),
    Command("could", "SENTENCE", _could),
    Command("must", "SENTENCE", _must),
    Command("suppose", "SENTENCE", _suppose, undoable=True),
    Command("deduce", "", _deduce),
    Command("solve", "[N]", _solve),
]
