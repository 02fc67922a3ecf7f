GAME = """Four barges—Ada, Bix, Cyd, and Eli—pass through a lock one at a time, each exactly once.
The following conditions apply:
Ada passes before Bix. Bix passes before Cyd.
Every barge that passes before Eli does not pass after Ada.

1. If Eli passes first, which one of the following must be true?
(A) Ada passes third.
(B) Bix passes third.
(C) Cyd passes third.
Answer: {}
"""


def train(run, file, tmp_path, key):
    outputs = ("--new-weights", tmp_path / "w.json", "--new-critic", tmp_path / "c.json")
    return run("train", "games", file(GAME.format(key)), *outputs)


def test_a_solved_game_makes_its_chosen_reading_likelier(run, file, tmp_path):
    def chance(*setup):
        rule = "Every barge that passes before Eli does not pass after Ada."
        readings = run("read", rule, "--json", *setup).records[0]["readings"]
        return sum(r["probability"] for r in readings if r["formula"].startswith("∀"))

    assert "1 of 1 games" in train(run, file, tmp_path, "B").out
    assert chance("--weights", tmp_path / "w.json", "--critic", tmp_path / "c.json") > chance()


def test_a_game_that_misses_its_key_teaches_nothing(run, file, tmp_path):
    ran = train(run, file, tmp_path, "A")
    assert ran.status == 2
    assert "nothing to learn" in ran.err
    assert not (tmp_path / "w.json").exists()
