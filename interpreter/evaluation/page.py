"""A report as one HTML page that loads nothing and runs no script."""

from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from grammar.drawing import svg
from interpreter.escaping import printable
from interpreter.evaluation.report import Report
from interpreter.evaluation.scores import Score


def page(report: Report) -> str:
    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    jinja.filters["svg"] = svg
    jinja.tests["score"] = lambda cell: isinstance(cell, Score)
    template = files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    return printable(jinja.from_string(template).render(report=report))
