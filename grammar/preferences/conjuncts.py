"""Which phrases of a rule a conjunction joins."""

from itertools import pairwise

from grammar.numbers import cardinal
from grammar.preferences.base import Phrase, Text, weighs


@weighs(0.02, "adjuncts_and", "adjuncts_or")
def _joins_across_two_pairs(phrase: Phrase, text: Text) -> bool:
    """ "Finishes second | in May and third | in June"."""
    last = phrase.children[-1]
    is_place = phrase.starts_with("prepositional_phrase")
    is_mixed = is_place and text.at(last.start) != text.at(phrase.start)
    return is_mixed and text.at(phrase.end) == text.at(phrase.start)


@weighs(0.03, "gapping")
def _mistakes_an_object_for_a_subject(phrase: Phrase, text: Text) -> bool:
    """In "she visits Rome first and Oslo last", Oslo visits nothing."""
    clause, gap = phrase.children[0], [*phrase.children[-1].left_edge()]
    verb = next((p for p in clause.walk() if p.rule == "transitive"), None)
    if verb is None or not any(p.rule == "gapped_adjunct" for p in gap):
        return False
    subject, thing, remnant = clause, verb.children[-1], gap[0]
    return _shape(remnant, text) == _shape(thing, text) != _shape(subject, text)


def _shape(phrase: Phrase, text: Text) -> str:
    """How a noun phrase begins: with a letter, a name, or some other word."""
    *_, first = phrase.left_edge()
    if first.category != "NAME":
        return text.at(phrase.start)
    return "letter" if len(first.lemma) == 1 else "common" if first.lemma.islower() else "name"


@weighs(0.03, "clusters_and")
def _mistakes_a_subject_for_an_object(phrase: Phrase, text: Text) -> bool:
    """In "Al reads F on Monday and Bo on Friday", no one reads Bo."""
    return {_shape(phrase.children[1], text), _shape(phrase.children[-1], text)} == {
        "letter",
        "name",
    }


@weighs(0.01, "modified")
def _swallows_the_next_conjunct(phrase: Phrase, _: Text) -> bool:
    """ "Visits Rome | before Bern and Oslo | after Riga"."""
    core, adjunct = phrase.children
    if core.rule != "modified" or not adjunct.starts_with("ordered_phrase"):
        return False
    earlier = core.children[-1]
    return earlier.starts_with("ordered_phrase") and earlier.ends_with("units_and")


@weighs(0.2, "those_so_many", "so_many_of_any_kind")
def _is_the_pair_just_named(phrase: Phrase, text: Text) -> bool:
    """ "Al is ahead of Bo, but the two are not adjacent"."""
    is_later = not {"and", "but", "then", ";", "if"}.isdisjoint(text.before(phrase))
    return is_later and text.of(phrase) == ["the", "two"]


@weighs(300, "one_foremost_thing_each")
def _are_places_for_one(phrase: Phrase, _: Text) -> bool:
    """Two who "take the first two seats" take one each; two who attend two talks attend both."""
    last = [*phrase.right_edge()][-1]
    return last.lemma in ("position", "place", "slot", "seat", "spot", "space", "chair", "rank")


@weighs(0.02, "noun_with_relative")
def _swallows_its_twin(phrase: Phrase, text: Text) -> bool:
    """ "Some tea that is green | and some tea that is black"."""
    opening = text.at(phrase.start - 1)
    joined = (p for p in phrase.children[-1].right_edge() if p.rule in ("units_and", "vps_and"))
    twins = (p.children[-1] for p in joined if text.at(p.children[-1].start) == opening)
    return any(twin.ends_with("noun_with_relative") for twin in twins)


@weighs(0.003, "that_of", "those_of")
def _owns_its_twin(phrase: Phrase, text: Text) -> bool:
    """ "That of Al | and that of Bo"."""
    return (text.at(phrase.start), "of") in pairwise(text.of(phrase)[2:])


@weighs(0.001, "vps_and", "unit_but")
def _makes_an_exception(phrase: Phrase, text: Text) -> bool:
    """ "Any color but red" is not red, and "nothing but maps" maps nothing."""
    link = phrase.children[-1].start - 1
    is_total = text.at(phrase.start) == "any" or text.at(link - 1) in (
        "nothing",
        "anything",
        "none",
    )
    return is_total and text.at(link) == "but"


@weighs(0.001, "vps_and", "units_and")
def _counts_anew(phrase: Phrase, text: Text) -> bool:
    """In "two vans are red, and exactly one green", no van is one green."""
    last = text.of(phrase.children[-1])
    is_state = text.at(phrase.start - 1) in ("is", "are", "be")
    is_counted = len(last) > 1 and cardinal(last[-2:-1]) is not None
    return is_state and is_counted and text.is_a("COLOR", "ADJ", last[-1])


@weighs(1e-4, "the_one_after", "noun_with_adjunct")
def _is_a_gapped_clause(phrase: Phrase, text: Text) -> bool:
    """ "The desk is sold before the globe and | the globe before the rug"."""
    words = text.of(phrase)
    start = phrase.start - (phrase.rule == "noun_with_adjunct")
    order = next((word for word in words if word in ("before", "after")), None)
    return (
        text.at(start - 1) == "and" and text.at(start - 4) == order and text.at(start - 2) in words
    )


@weighs(1e-6, "things_in_a_row", "run_of_things")
def _is_any_such_pair(phrase: Phrase, text: Text) -> bool:
    """ "Two songs in a row cannot both be waltzes" speaks of no certain two."""
    return phrase.start == 0 and (text.at(phrase.end), text.at(phrase.end + 1)) == ("can", "not")
