"""What commas and dashes say of where a phrase ends."""

from collections.abc import Sequence

from grammar.preferences.base import Phrase, Text, weighs

_MARKS = frozenset([",", "—", ":", ";", ".", "(", ")", ""])
_SET_OFF = (
    "nonrestrictive_relative",
    "reduced_remark",
    "progressive_remark",
    "each_described",
    "broken_down",
    "part_of_whom",
    "members_of_whom",
    "labels_after_comma",
    "participial_clause",
    "passive_supplement",
    "each_with_adjunct",
    "consisting_of",
)
_GOING_ON = frozenset(["and", "but", "according", "subject", "consistent"])


@weighs(0.02, *_SET_OFF)
def _is_left_open(phrase: Phrase, text: Text) -> bool:
    """What a comma opens, a mark closes: "two huts, which stand in a row | along a lane"."""
    if text.at(phrase.end - 1) in _MARKS or text.at(phrase.end) in _MARKS | _GOING_ON:
        return False
    return not _is_announcement(text.words[phrase.end :])


def _is_announcement(rest: Sequence[str]) -> bool:
    return len(rest) < 12 and not {"following", "follows", "below"}.isdisjoint(rest)


@weighs(0.003, "one_at_end")
def _opens_with_a_closing_dash(phrase: Phrase, text: Text) -> bool:
    """In "gives each of two cooks—Al and Bo—a hat", no cook is a hat."""
    host, mark = phrase.children[:2]
    return text.at(mark.start) == "—" and host.ends_with("list_at_end") and "—" in text.of(host)


@weighs(0.001, "each_described")
def _is_not_set_off(phrase: Phrase, text: Text) -> bool:
    """In "sends teams of two cooks each to three fairs", the "each" starts no remark."""
    _, each, trait = phrase.children[:3]
    is_bare = each.end - each.start == 1 and text.at(each.start - 1) not in _MARKS
    return is_bare and trait.rule == "predicative_trait"


@weighs(0.01, "modified", "trailing_adjunct")
def _takes_a_list_for_a_scale(phrase: Phrase, text: Text) -> bool:
    """In "maps from four centuries, the sixteenth through the nineteenth", those are centuries."""
    scale = phrase.children[-1]
    is_set_off = text.at(scale.start - 1) in _MARKS and text.at(scale.start - 2).endswith("s")
    return is_set_off and scale.starts_with("scale_without_from") and "(" not in text.of(scale)


@weighs(0.01, "next_unit")
def _lists_a_plural_with_its_first(phrase: Phrase, _: Text) -> bool:
    """In "leave at intervals, the first at noon and the last at six", the first leaves."""
    earlier, last = phrase.children[0], phrase.children[-1]
    is_plural = [*earlier.right_edge()][-1].symbol == "NOUN[pl]"
    return is_plural and last.starts_with("the_ranked_one_there")
