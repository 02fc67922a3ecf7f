"""Trees whose meanings would be far-fetched, though nothing in their build shows it."""

from grammar.people import may_name_people
from grammar.preferences.base import Phrase, Text, weighs

_STUDIES = frozenset("statistics economics physics mathematics ethics politics genetics".split())
_QUALITIES = frozenset("color colour size style shape flavor".split())


def _is_opening_plural(phrase: Phrase) -> bool:
    """One word, whose capital may be the sentence's or a name's."""
    return phrase.start == 0 and phrase.end == 1 and phrase.starts_with("bare_plural")


@weighs(0.01, "bare_plural")
def _counts_a_study(phrase: Phrase, text: Text) -> bool:
    return phrase.end - phrase.start == 1 and text.at(phrase.start) in _STUDIES


@weighs(0.01, "units_and")
def _joins_a_title_to_a_name(phrase: Phrase, _text: Text) -> bool:
    """In "Tulips and Ada are adjacent", both are names."""
    first, last = phrase.children[0], phrase.children[-1]
    return _is_opening_plural(first) and last.starts_with("proper_name")


@weighs(0.02, "clause")
def _orders_a_title_against_a_name(phrase: Phrase, text: Text) -> bool:
    """So they are in "Tulips must be shown earlier than Ada"."""
    subject, said = phrase.children
    is_ordered = text.at(phrase.end - 2) in ("than", "before", "after")
    is_passive = any(part.rule == "passive" for part in said.walk())
    return (
        _is_opening_plural(subject) and is_ordered and is_passive and said.ends_with("proper_name")
    )


@weighs(0.03, "modified", "compared_over_its_object")
def _colors_a_deed(phrase: Phrase, text: Text) -> bool:
    """In "wears a cap in a different color from his coat", it is the cap that has the color."""
    core = phrase.children[0]
    link, *words = text.words[core.end : core.end + 4] or [""]
    is_compared = words[:2] in (["a", "different"], ["the", "same"])
    is_quality = link == "in" and is_compared and words[-1] in _QUALITIES
    return is_quality and core.rule == "transitive" and core.children[-1].starts_with("indefinite")


@weighs(0.05, "noun_with_relative")
def _passes_over_a_bare_definite(phrase: Phrase, text: Text) -> bool:
    """In "a cap of a different color from the coat he wears", it is the coat that he wears."""
    noun, relative = phrase.children
    is_standard = text.at(noun.end - 3) in ("from", "than", "as") and text.at(noun.end - 2) == "the"
    return relative.rule == "contact_relative" and is_standard and noun.start < noun.end - 3


@weighs(1e-3, "run_of_things_done")
def _runs_into_a_reciprocal(phrase: Phrase, text: Text) -> bool:
    """In "with consecutively numbered seats next to each other", it is any two that are so."""
    following = text.words[phrase.end : phrase.end + 4]
    return list(following[-2:]) in (["each", "other"], ["one", "another"])


@weighs(0.01, "premodified")
def _makes_a_noun_of_an_absolute(phrase: Phrase, text: Text) -> bool:
    """In "…, the first beginning at noon", the first begins."""
    modifier, _ = phrase.children
    opens = text.at(phrase.start - 2) == "," and text.at(phrase.start - 1) == "the"
    is_doing = text.at(modifier.end) in ("beginning", "ending", "opening", "closing", "starting")
    return (
        opens
        and modifier.rule == "rank_modifier"
        and is_doing
        and text.at(modifier.end + 1) == "at"
    )


@weighs(1e-5, "numbered_consecutively")
def _leaves_the_numbers_behind(phrase: Phrase, text: Text) -> bool:
    """ "Lanes numbered consecutively 1 through 5" gives the lanes their names."""
    return text.at(phrase.end).isdigit() or text.at(phrase.end) == "from"


@weighs(0.02, "units_and")
def _hides_a_second_cluster(phrase: Phrase, text: Text) -> bool:
    """In "sends a map to the cook and a key to the maid", the key is sent to her."""
    first, last = phrase.children[0], phrase.children[-1]
    link = text.at(phrase.start - 1)
    later = [*text.of(last)[1:-1], text.at(phrase.end)]
    is_repeated = link in ("to", "from") and link in later and link not in text.of(first)
    is_unlike = text.at(first.start) != text.at(last.start) or last.starts_with(
        "the_ranked_one_there"
    )
    return is_repeated and is_unlike


@weighs(0.05, "modified")
def _parts_an_agent_from_its_home(phrase: Phrase, text: Text) -> bool:
    """In "is mended by a glazier from York", the glazier is from York."""
    core, adjunct = phrase.children
    is_home = text.at(adjunct.start) == "from" and adjunct.ends_with("proper_name")
    noun = [*core.right_edge()][-1].lemma
    return (
        is_home
        and "by" in text.words[max(core.start, core.end - 4) : core.end]
        and may_name_people(noun)
    )


@weighs(1e-3, "so_much_a_day")
def _shares_out_nothing(phrase: Phrase, text: Text) -> bool:
    """What "is a year" is not so each year."""
    return text.at(phrase.start - 1) in ("is", "was", "be", "not")


@weighs(0.01, "things_of_the_same")
def _compares_the_things_themselves(phrase: Phrase, text: Text) -> bool:
    """In "wears socks of the same color as those of Bo", the standard is socks, not a wearer."""
    return "those" in text.of(phrase)
