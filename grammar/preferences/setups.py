"""Shares and periods in the long sentences that introduce things."""

from grammar.numbers import cardinal
from grammar.preferences.base import Phrase, Text, weighs

_DISTRIBUTIVE = frozenset(["each", "every"])


@weighs(0.01, "verbless_absolute", "each_in_its_place")
@weighs(100, "absolute_without_its_verb")
def _repeats_a_goal(phrase: Phrase, text: Text) -> bool:
    """In "cooks are sent to inns, each cook to one inn", each cook is sent."""
    link = text.at(phrase.children[-1].start)
    return link in ("to", "into", "onto", "by") and link in text.before(phrase)


@weighs(0.02, "share_to_a")
def _shares_out_unlike_goals(phrase: Phrase, text: Text) -> bool:
    """ "One to a lake and one to a cave" does not go on for every lake."""
    pairs = zip(text.words, text.words[1:], strict=False)
    return sum(a == text.at(phrase.start) and b == "to" for a, b in pairs) > 1


@weighs(0.01, "noun_with_relative")
def _hides_a_share(phrase: Phrase, text: Text) -> bool:
    """In "boats moor along a pier that runs north, one boat to a berth", no pier has a share."""
    share = next((p for p in phrase.right_edge() if p.category == "Share"), None)
    if share is None:
        return False
    nouns = {p.lemma for p in share.walk() if p.category == "NOUN"}
    own = {p.lemma for p in phrase.walk() if p.category == "NOUN" and p.end <= share.start}
    return nouns.isdisjoint(own)


@weighs(1e-5, "so_much_a_day")
def _follows_no_number(phrase: Phrase, text: Text) -> bool:
    """ "Bakes one pie a day"."""
    return not any(cardinal([text.at(phrase.start - back)]) for back in (2, 3))


@weighs(1e-4, "setting_at_the_end")
def _dates_no_whole_list(phrase: Phrase, text: Text) -> bool:
    """Who "sees four guests—…—on a single day" picks a day, and may see them on others too."""
    before = text.before(phrase)
    has_list = not {"—", ":"}.isdisjoint(text.words)
    return not (has_list and _DISTRIBUTIVE.isdisjoint(before))


@weighs(0.01, "time_with_clause_first", "time_with_plain_clause", "time_with_clause")
def _swallows_the_main_clause(phrase: Phrase, text: Text) -> bool:
    """In "every week a radio station ranks six songs", no radio stations."""
    return phrase.start <= 1 and text.at(0) in _DISTRIBUTIVE and text.at(2) in ("a", "an")


@weighs(0.001, "prepositional_phrase")
def _splits_a_range_of_days(phrase: Phrase, text: Text) -> bool:
    ends = (text.at(phrase.start + side).title() for side in (-1, 1))
    link = text.at(phrase.start)
    is_range = link == "through" or (link == "to" and text.at(phrase.start - 2) == "from")
    return is_range and all(text.is_a("WEEKDAY", "NAME", e) for e in ends)


@weighs(0.003, "transitive")
def _has_a_range_for_object(phrase: Phrase, text: Text) -> bool:
    """A fair that "runs Monday through Friday" runs no days."""
    days = phrase.children[-1]
    return days.starts_with("range_unit") and text.is_a("WEEKDAY", "NAME", days.first_lemma)


@weighs(0.01, "partitive_of_names")
def _picks_from_a_whole_and_its_parts(phrase: Phrase, text: Text) -> bool:
    """In "two of the cooks, one baker and one butcher", the cooks alone are picked from."""
    whole = phrase.children[-1]
    is_counted = whole.children[-1].starts_with("numeral")
    return is_counted and text.at(whole.start) == "the" and "," in text.of(whole)


@weighs(0.01, "noun_of")
def _swallows_its_twin(phrase: Phrase, text: Text) -> bool:
    """ "Two boxes of pens and two boxes of pins" are four boxes."""
    noun, whole = phrase.children[0], phrase.children[-1]
    return whole.starts_with("coordinated") and text.at(noun.end - 1) in text.of(whole)


@weighs(0.02, "cast_with_purpose")
def _gives_each_the_whole_task(phrase: Phrase, text: Text) -> bool:
    """In "a row of five pens—…—for keeping nine goats", it is the row that keeps nine."""
    counts = any(p.rule == "numeral" for p in phrase.children[-1].walk())
    return counts and text.at(phrase.start - 1) == "of"


@weighs(0.01, "have_something_done")
def _only_owns_the_place(phrase: Phrase, text: Text) -> bool:
    """What "has lamps placed along its edge" has them."""
    return {"it", "them", "him", "her"}.isdisjoint(text.of(phrase)) and "—" in text.of(phrase)


@weighs(100, "roster_with_noun")
def _ends_in_its_own_noun(phrase: Phrase, text: Text) -> bool:
    """ "Three avenues—Elm, Oak, and Ash avenues"."""
    return text.at(phrase.end - 1) == text.at(phrase.start - 2)


@weighs(1e-6, "one_and_the_other")
def _pairs_off_a_series(phrase: Phrase, text: Text) -> bool:
    """In "one sings, one dances, and one acts", there is no pair."""
    start = text.of(phrase)[:2]
    return sum(list(text.words[i : i + 2]) == start for i in range(len(text.words))) > 2


@weighs(1e-6, "by_means")
def _follows_no_passive(phrase: Phrase, text: Text) -> bool:
    """Only after a passive could "by hand" be taken for the agent."""
    return {"is", "are", "be", "was", "were", "been"}.isdisjoint(text.before(phrase))


@weighs(1e-6, "on_a_date")
def _is_no_date(phrase: Phrase, text: Text) -> bool:
    return not text.at(phrase.end - 1)[0].isdigit() or text.at(phrase.end) == "of"


@weighs(1e-5, "clause")
def _makes_things_of_a_title(phrase: Phrase, text: Text) -> bool:
    """In "Orchids is immediately before Dawn", several things could not all stand there."""
    subject, predicate = phrase.children
    if (subject.start, subject.end) != (0, 1) or not subject.starts_with("bare_plural"):
        return False
    said = text.of(predicate)
    is_next = "immediately" in said and {"not", "can"}.isdisjoint(said)
    return is_next and predicate.ends_with("proper_name")


@weighs(0.001, "compared_with_earlier")
def _is_one_of_two_opposites(phrase: Phrase, text: Text) -> bool:
    """ "A lower-ranked team beats a higher-ranked team" compares the two with no third."""
    degrees = {word.partition("-")[0] for word in text.words if "-" in word}
    return "-" in text.at(phrase.start + 1) and {"higher", "lower"} <= degrees


@weighs(0.02, "reduced_progressive")
def _reaches_over_a_list(phrase: Phrase, text: Text) -> bool:
    """In "drives a route through two towns—A and B—stopping twice", the driver stops."""
    return text.at(phrase.children[-1].start - 1) == "—"


@weighs(0.01, "prepositional_phrase")
def _takes_half_of_an_absolute(phrase: Phrase, text: Text) -> bool:
    """In "…, with a different herb in each bed", it is the herb that is in each."""
    if text.at(phrase.start) != "with" or text.at(phrase.start - 1) not in (",", "—"):
        return False
    return text.at(phrase.end + 1) in _DISTRIBUTIVE


@weighs(0.02, "infinitive_after_noun")
def _takes_the_purpose_of_a_use(phrase: Phrase, text: Text) -> bool:
    """Who "uses ribbon to tie a box" ties it."""
    return not {"use", "uses", "used", "using"}.isdisjoint(text.before(phrase))


@weighs(0.02, "over_a_number")
def _counts_a_period(phrase: Phrase, text: Text) -> bool:
    """What is shown "over two days" is shown during them."""
    nouns = (text.at(phrase.end + ahead).removesuffix("s") for ahead in (0, 1))
    is_set = text.at(phrase.start - 1) not in ("for", "takes", "lasts", "took", "lasted", "is")
    return is_set and any(text.is_a("TIME", "NOUN", noun) for noun in nouns)


@weighs(0.001, "range_after_noun", "list_after_comma", "list_after_clause")
def _names_things_after_days(phrase: Phrase, text: Text) -> bool:
    """In "four dinners on consecutive evenings, Monday through Thursday", no dinner is Monday."""
    host = phrase.children[0]
    nouns = [p.lemma for p in host.walk() if p.category == "NOUN"]
    is_dated = text.is_a("WEEKDAY", "NAME", text.at(host.end + 1).title())
    times = [text.is_a("TIME", "NOUN", noun) for noun in nouns]
    return is_dated and host.category == "Simple" and times[-1:] == [True] and not times[0]


@weighs(0.01, "share_to_a")
def _shares_out_the_rest(phrase: Phrase, text: Text) -> bool:
    """Who sends "the other three to a fair" sends them to one fair."""
    return text.at(phrase.start) == "the"


@weighs(0.003, "each_in_its_place")
def _places_a_new_noun(phrase: Phrase, text: Text) -> bool:
    """In "five clubs, each meeting on a different day", nothing has spoken of meetings."""
    noun = phrase.children[2]
    word = text.at(noun.end - 1)
    return word.endswith("ing") and f"{word}s" not in text.before(noun)


@weighs(0.003, "placed_share")
def _shares_out_a_description(phrase: Phrase, text: Text) -> bool:
    """In "picks six songs, two by Al and four by Bo", Al picks nothing."""
    link, place = text.at(phrase.children[1].start), phrase.children[-1]
    if link == "by":
        return {"is", "are", "be", "was", "were", "been"}.isdisjoint(text.before(phrase))
    return link in ("about", "of") or (link == "on" and place.starts_with("bare_singular"))


@weighs(1e-5, "numbered_consecutively")
def _leaves_its_labels_behind(phrase: Phrase, text: Text) -> bool:
    """ "Lanes numbered consecutively | 1 through 5"."""
    following = text.at(phrase.end + (text.at(phrase.end) in (",", "from")))
    return following.isdigit() or "from" in text.words[phrase.end : phrase.end + 2]


@weighs(1e-5, "which_ones_are_asked")
def _follows_no_question(phrase: Phrase, text: Text) -> bool:
    """ "Which of the cooks sing and which dance"."""
    return text.at(phrase.start - 1) not in ("and", "or") or "which" not in text.before(phrase)
