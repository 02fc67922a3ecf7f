"""What the words of an option may point back to."""

from collections.abc import Sequence
from dataclasses import replace

from grammar.terms import TRUE, Quant
from interpreter.games.questions.stems import (
    Test,
    supposed_in,
)
from scope.context import Context, Referent, names_in
from scope.reader import Candidate


def after_supposition(context: Context, found: Sequence[Candidate]) -> Context:
    """What is supposed can be referred to later. What is only asked cannot."""
    return context.after(supposed_in(found[0]), found[0].parse.memory) if found else context


def with_topic(context: Context, test: Test) -> Context:
    """After "true of the last song", an option's "it" is that song."""
    for topic in test.noted("topic"):
        if isinstance(topic, Quant) and topic.kind in ("the", "forall") and topic.source:
            source = replace(topic.source, traits=topic.source.traits | {"subject"})
            referent = Referent(source, replace(topic, body=TRUE))
        elif names := list(names_in(topic)):
            referent = Referent(replace(names[0][1], traits=frozenset({"subject"})), names[0][0])
        else:
            continue
        plurals = (
            each for each in context.referents if each.source.plural > referent.source.plural
        )
        return replace(context, referents=(referent, *plurals))
    return context
