"""Wrong turns that the rules of a game invite."""

from grammar.numbers import WEEKDAYS
from grammar.preferences.base import PAST_AUXILIARIES, Phrase, Text, weighs

_AUXILIARIES_NOW = frozenset(["is", "are", "must", "can", "will", "does", "do", "may"])
_DIRECTIONS = frozenset(["left", "right", "north", "south", "east", "west"])
_UPRIGHT = frozenset(["above", "below", "behind", "beside", "next", "adjacent", "beneath"])


@weighs(0.01, "intransitive", "transitive_verb")
def _is_a_lone_irregular_past(phrase: Phrase, text: Text) -> bool:
    """Among present tenses, the "made" or "held" after a noun is a participle."""
    word = text.at(phrase.start)
    if not phrase.symbol.rstrip("^").endswith("[fin]") or word.endswith("ed"):
        return False
    if text.at(phrase.start - 1) in ("who", "that", "which"):
        return False
    is_now = PAST_AUXILIARIES.isdisjoint(text.words) and _AUXILIARIES_NOW & set(text.words)
    return bool(is_now) and text.at(phrase.end) in ("by", "on", "in", "at", "to", "for")


@weighs(0.02, "prepositional_phrase")
def _is_a_direction(phrase: Phrase, text: Text) -> bool:
    """ "To the east of the barn" is an order, and goes to no east."""
    words = text.of(phrase)
    return words[:2] == ["to", "the"] and words[3:4] == ["of"] and words[2] in _DIRECTIONS


@weighs(0.003, "next_in_turn")
def _is_next_to(phrase: Phrase, text: Text) -> bool:
    return text.at(phrase.end) == "to"


@weighs(0.001, "which_subject")
def _is_an_object_pronoun(phrase: Phrase, text: Text) -> bool:
    return text.at(phrase.start) == "whom"


@weighs(0.03, "modified")
def _takes_an_author_away(phrase: Phrase, text: Text) -> bool:
    """In "is hung beside a work | by Al", Al hangs nothing."""
    core, adjunct = phrase.children
    last = [*core.right_edge()][-1]
    is_authored = last.category == "NOUN" and text.is_a("AUTHORED", "NOUN", last.lemma)
    return (
        is_authored and text.at(adjunct.start) == "by" and not core.starts_with("recipient_passive")
    )


@weighs(0.03, "modified")
def _takes_an_order_from_places(phrase: Phrase, text: Text) -> bool:
    """ "Lives on floors | below Bo's"."""
    core, adjunct = phrase.children
    last = [*core.right_edge()][-1]
    are_places = core.ends_with("bare_plural") and text.is_a("PLACE", "NOUN", last.lemma)
    return are_places and not _UPRIGHT.isdisjoint(text.of(adjunct)[:2])


@weighs(0.001, "labels_and", "labels_or", "labelled_and_joined")
def _mixes_figures_and_letters(phrase: Phrase, text: Text) -> bool:
    """In "Q is on floor 3, and R is not", there is no floor R."""
    labels = next(child for child in phrase.children if child.category == "LabelList")
    first, last = text.at(labels.start), text.at(phrase.end - 1)
    return first[0].isdigit() != last[0].isdigit() and 1 in (len(first), len(last))


@weighs(0.003, "transitive_verb")
def _is_a_labelled_noun(phrase: Phrase, text: Text) -> bool:
    """In "assigned to room 1", no one is to room anything."""
    is_place = text.is_a("PLACE", "NOUN", text.at(phrase.start))
    return is_place and text.at(phrase.end).isdecimal() and len(text.at(phrase.end)) < 3


@weighs(0.001, "state_modifier")
def _is_a_preposition(phrase: Phrase, text: Text) -> bool:
    """There is no Monday that is on."""
    return text.at(phrase.end).capitalize() in WEEKDAYS


@weighs(0.001, "twice", "at_least_twice", "more_than_twice", "counted_times")
def _multiplies(phrase: Phrase, text: Text) -> bool:
    """ "Twice as many" counts no occasions."""
    return text.at(phrase.end) == "as" and text.at(phrase.end + 1) in ("many", "often")


@weighs(1e-6, "any_but_these")
def _is_denied(phrase: Phrase, text: Text) -> bool:
    """Who "cannot sing on any day but Monday" is given no choice of days."""
    return not {"not", "never", "no", "none", "neither"}.isdisjoint(text.words[: phrase.start + 2])


@weighs(0.003, "equative")
def _joins(phrase: Phrase, text: Text) -> bool:
    """ "As well as" seldom compares."""
    return text.of(phrase) == ["as", "well", "as"]


@weighs(300, "quality_before_noun")
def _is_compared(phrase: Phrase, text: Text) -> bool:
    """ "The same color scarf" is a color, as "the same kind of scarf" is a kind."""
    return text.at(phrase.start - 1) in ("same", "different")


@weighs(0.02, "reduced_passive")
def _is_a_noun_too(phrase: Phrase, text: Text) -> bool:
    """ "The jazz set" is no jazz that is set."""
    return text.of(phrase.children[-1]) in (["set"], ["cast"], ["run"], ["cut"], ["shot"], ["hit"])


@weighs(0.01, "each_in_its_place")
def _floats(phrase: Phrase, text: Text) -> bool:
    """In "the cooks sent to Rome all travel by air", there is no travel."""
    return text.at(phrase.children[1].end - 1) == "all"


@weighs(1e-4, "prepositional_phrase")
def _ends_as_well_as(phrase: Phrase, text: Text) -> bool:
    return text.at(phrase.start) == "as" and text.at(phrase.start - 1) == "well"


@weighs(0.003, "intransitive")
def _is_made_of(phrase: Phrase, text: Text) -> bool:
    """ "Two items made of maple" make nothing."""
    return text.at(phrase.start) == "made" and text.at(phrase.end) in ("of", "from", "up")


@weighs(0.003, "vps_and")
def _hides_an_inversion(phrase: Phrase, text: Text) -> bool:
    """In "Al has sung, and so has Bo", Al does not have Bo."""
    start = phrase.children[-1].start
    return text.at(start - 1) == "so" and text.at(start) in (
        "has",
        "have",
        "had",
        "does",
        "do",
        "is",
    )


@weighs(50, "more_of_the_named")
def _follows_a_choice_of_names(phrase: Phrase, text: Text) -> bool:
    """The rule itself is light: most of its trees have no meaning, and would crowd out the rest."""
    return "of" in text.before(phrase)
