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
