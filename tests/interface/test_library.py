import json
import pickle
import runpy
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError, fields
from xml.etree import ElementTree

import pytest

from interpreter import Formula, ScopalError, World

GUARDS = "Each guard watches a gate."


@pytest.fixture(scope="module")
def results(scopal, games):
    wide, narrow = (reading.formula for reading in scopal.read(GUARDS).readings)
    game = (games / "groups.txt").read_text("utf-8")
    return [
        scopal.read(GUARDS),
        scopal.read("Gate the of watches."),
        scopal.prove([GUARDS], "Ida is a guard."),
        wide.relate(narrow),
        scopal.solve(game, explain=True),
        scopal.solve(game[: game.index("1. ")]),
    ]


def test_results_pickle_turn_into_json_and_cannot_change(results):
    for result in results:
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, hash(copy)) == (result, hash(result))
        assert json.loads(json.dumps(result.to_json()))["format"] == 1
        with pytest.raises(FrozenInstanceError):
            setattr(result, fields(result)[0].name, None)


def test_threads_may_share_an_interpreter(scopal, games):
    game = (games / "ordering.txt").read_text("utf-8")
    calls = [
        lambda: scopal.read("Exactly two judges taste at least three pies."),
        lambda: scopal.prove(["Every cat purrs.", "Tom is a cat."], "Tom sings."),
        lambda: scopal.solve(game),
    ]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda call: call(), calls * 3))
    assert found == [call() for call in calls] * 3


def test_a_formula_holds_or_fails_in_a_users_world(scopal):
    watch = [("ida", "east"), ("joe", "west")]
    world = World({"guard": ["ida", "joe"], "gate": ["east", "west"], "watch": watch})
    assert [r.formula.holds_in(world) for r in scopal.read(GUARDS).readings] == [True, False]
    assert World(**world.to_json()) == world


def test_the_world_that_parts_two_readings_can_be_pictured(scopal):
    wide, narrow = (reading.formula for reading in scopal.read(GUARDS).readings)
    world = wide.relate(narrow).only_first
    assert wide.holds_in(world)
    assert not narrow.holds_in(world)
    guards, gates = (set(world.relations[noun]) for noun in ("guard", "gate"))
    assert guards and gates and not guards & gates


@pytest.mark.parametrize(
    "call",
    [
        lambda scopal: scopal.read(None),
        lambda scopal: scopal.read(GUARDS, top=0),
        lambda scopal: scopal.read(GUARDS, top="3"),
        lambda scopal: scopal.prove([7], GUARDS),
        lambda scopal: scopal.solve(7),
        lambda scopal: type(scopal)(rules=["absent.rules"]),
        lambda scopal: type(scopal)(rules="absent.rules"),
        lambda scopal: type(scopal)(critic="absent.json"),
        lambda scopal: type(scopal)(weights="absent.json"),
        lambda _: Formula.parse("all x (("),
        lambda _: Formula.parse("p(A)").export("prolog"),
        lambda _: World({"guard": "ida"}),
    ],
)
def test_every_error_is_of_one_family(scopal, call):
    with pytest.raises(ScopalError):
        call(scopal)


def test_notebooks_get_latex_html_and_svg(scopal):
    sentence = scopal.read(GUARDS)
    reading = sentence.readings[0]
    assert reading.formula._repr_latex_().startswith(r"$\forall")
    assert len(ElementTree.fromstring(sentence._repr_html_())) == 2
    drawing = ElementTree.fromstring(reading.tree._repr_svg_())
    leaves = [label.text for label in drawing if label.get("font-weight")]
    assert leaves == ["Each", "guard", "watches", "a", "gate", "."]
    assert "<b>" not in scopal.read("<b>bold</b>")._repr_html_()


def test_the_z3_example(games, capsys):
    runpy.run_path(str(games.parent / "z3_constraints.py"))
    assert capsys.readouterr().out == "Ida watches the West gate.\nJoe watches the East gate.\n"
