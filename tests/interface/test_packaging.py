import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_wheel_gets_every_data_file():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    shipped = [*settings["package-data"]["*"], "*.py", "*.pyc", "README.md"]
    files = [f for name in ("grammar", "scope", "interpreter") for f in (ROOT / name).rglob("*.*")]
    assert [file for file in files if not any(map(file.match, shipped))] == []
