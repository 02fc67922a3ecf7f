"""How a sentence's readings look in Jupyter."""

from html import escape

from interpreter.escaping import printable
lazy from interpreter.results import Sentence


def sentence_html(sentence: Sentence) -> str:
    if sentence.problem:
        return f"<pre>{_text(sentence.problem)}</pre>"
    rows = (
        f'<tr><td>{reading.probability:.1%}</td><td style="text-align: left">'
        f"<code>{_text(reading.formula)}</code><br/>{_text(reading.formula.paraphrase())}</td></tr>"
        for reading in sentence.readings
    )
    return f"<table>{''.join(rows)}</table>"


def _text(words: object) -> str:
    # A notebook would set what stands between dollar signs as mathematics.
    return escape(printable(str(words))).replace("$", "<span>$</span>")
