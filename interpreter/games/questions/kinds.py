"""Names the kind of a question, for breaking scores down."""

from grammar.markers import STATEMENT, label_of, marker_name
from grammar.operations import subformulas
from grammar.terms import Modal, Not, Quant
from interpreter.games.questions.judging import collects
from interpreter.games.questions.reading import ReadQuestion

_OF_STATEMENTS = {
    Modal("can", STATEMENT): "could be true",
    Not(Modal("can", STATEMENT)): "cannot be true",
    Modal("must", Not(STATEMENT)): "cannot be true",
    Modal("can", Not(STATEMENT)): "could be false",
    Not(Modal("must", STATEMENT)): "could be false",
}
_OF_LABELS = {
    "determined": "completely determined",
    "extreme": "earliest or latest",
    "most": "minimum or maximum",
    "least": "minimum or maximum",
    "exact": "how many",
}


def kind_of(question: ReadQuestion) -> str:
    test = question.test
    if test is None:
        return "not understood"
    if marker_name(test.formula) == "same_effect":
        return "rule substitution"
    if question.premises[0][1].suspended:
        return "rule suspension"
    for node in subformulas(test.formula):
        if label_of(node) == "listed" and isinstance(node, Quant):
            return "complete list" if collects(test, node) else "acceptability"
        if label_of(node):
            return _OF_LABELS[label_of(node)]
    if question.unfinished:
        return "unfinished sentence"
    if test.takes_statement:
        return _OF_STATEMENTS.get(test.formula, "must be true")
    return "wh-phrase"
