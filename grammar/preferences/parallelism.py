"""Like words tend to have like structures."""

from collections import defaultdict
from math import log

from grammar.numbers import cardinal
from grammar.preferences.base import Phrase, Text, head_of, weighs

_DENIALS = frozenset(["not", "n't", "cannot", "never", "no", "neither"])

_UNLIKE_TWIN = log(0.01)


def cost_of_unlike_twins(tree: Phrase, text: Text) -> float:
    """For each pair of words that recurs with another structure, as "van from" may in two places."""
    uses: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    for phrase in tree.walk():
        if phrase.rule == "prepositional_phrase" and phrase.start:
            pair = text.at(phrase.start - 1).removesuffix("s"), text.at(phrase.start)
            uses[pair].add(phrase.symbol.rstrip("^"))
        elif phrase.rule in ("intransitive", "transitive_verb"):
            uses[phrase.first_lemma,].add(phrase.rule)
            uses["", text.at(phrase.start)].add("verb")
        elif phrase.rule in ("head_noun", "noun_with_label"):
            uses["", text.at(phrase.start)].add("noun")
    return _UNLIKE_TWIN * sum(len(kinds) > 1 for kinds in uses.values())


def _conjuncts_start_alike(phrase: Phrase, text: Text) -> bool:
    first = next(child for child in phrase.children if child.rule)
    return text.at(first.start) == text.at(phrase.children[-1].start)


@weighs(4, "adjuncts_and", "adjuncts_or", "adjuncts_nor", "stacks_and", "stacks_or", "clusters_and")
def _has_like_adjuncts(phrase: Phrase, text: Text) -> bool:
    """ "At some time after Al and at some time before Bo"."""
    return _conjuncts_start_alike(phrase, text)


@weighs(4, "next_absolute", "units_and", "clauses_and")
def _has_each_twice(phrase: Phrase, text: Text) -> bool:
    return text.at(phrase.children[-1].start) == "each" and _conjuncts_start_alike(phrase, text)


@weighs(0.001, "modified")
def _repeats_preposition(phrase: Phrase, text: Text) -> bool:
    """Whether a verb takes "in May and Bo" and then "in June", which a second clause would explain."""
    core, adjunct = phrase.children
    if core.rule not in ("modified", "place_predicate"):
        return False
    earlier = core.children[-1]
    joined = any(p.category == "Coordination" or p.rule == "unit_but" for p in earlier.right_edge())
    return joined and text.at(earlier.start) == text.at(adjunct.start)


@weighs(0.05, "modified")
def _parts_like_conjuncts(phrase: Phrase, text: Text) -> bool:
    """In "has a talk with Al and one with Bo", the second "with" is no more the verb's than the first."""
    core, adjunct = phrase.children
    objects = next((p for p in core.right_edge() if p.rule == "units_and"), None)
    if objects is None or not adjunct.starts_with("prepositional_phrase"):
        return False
    earlier, last = text.of(objects.children[0]), text.of(objects.children[-1])
    return text.at(adjunct.start) in earlier and text.at(adjunct.start) not in last


@weighs(0.05, "bare_absolute")
def _misses_a_gap(phrase: Phrase, text: Text) -> bool:
    """In "Al sings in May, Bo in June", Bo sings too."""
    clause, absolutes = phrase.children[0], phrase.children[-1]
    places = (p.children[-1] for p in absolutes.walk() if p.rule == "verbless_absolute")
    return any(text.at(place.start) in text.of(clause) for place in places)


@weighs(0.1, "units_and", "units_or")
def _has_needless_comma(phrase: Phrase, _: Text) -> bool:
    """A comma seldom parts just two noun phrases: "taller than Al, or else Bo is"."""
    first, mark = phrase.children[:2]
    return first.rule == "first_unit" and mark.lemma == "," and phrase.end - phrase.start <= 5


@weighs(0.002, "transitive")
def _blurs_two_plurals(phrase: Phrase, _: Text) -> bool:
    """To sell "stamps and coins" is to sell some of each, not some things of either kind."""
    opening = [p.rule for p in phrase.children[-1].left_edge()]
    return ("bare_plural", "nouns_and") in zip(opening, opening[1:], strict=False)


@weighs(100, "either_rival")
def _outdoes_each(phrase: Phrase, text: Text) -> bool:
    """To be taller than either Al or Bo is to be taller than each."""
    return not _outdoes_nothing(phrase, text)


@weighs(1e-9, "either_rival")
def _outdoes_nothing(phrase: Phrase, text: Text) -> bool:
    """Elsewhere "either" offers a choice."""
    before = text.before(phrase)
    compared = "than" in before[-2:] and before[-1] not in ("in", "on", "at")
    denied = not _DENIALS.isdisjoint(before[1:]) or "no" in before[:1]
    return not compared or denied or "both" in text.words[phrase.end : phrase.end + 5]


@weighs(0.03, "units_and", "units_or")
def _joins_a_name_to_a_description(phrase: Phrase, _: Text) -> bool:
    """In "the marks in art and law", the names go together."""
    first, last = phrase.children[0], phrase.children[-1]
    kind = "bare_singular" if last.starts_with("bare_singular") else "proper_name"
    is_name = last.ends_with(kind) and last.starts_with(kind)
    described = first.ends_with("prepositional_phrase", "noun_of", "reduced_progressive")
    return is_name and first.rule == "first_unit" and described and first.ends_with(kind)


@weighs(30, "gapped_adjunct")
def _echoes_an_adjunct(phrase: Phrase, text: Text) -> bool:
    """In "…must be by Al, and the one on Friday by Bo", both of its phrases have gone before."""
    subject, adjunct = phrase.children[0], phrase.children[-1]
    before = text.before(phrase)
    counted = subject.ends_with("headless") and text.at(0) == text.at(subject.start)
    repeated = (counted or text.at(adjunct.start) in before) and text.at(subject.start) in before
    return (
        repeated
        and subject.end - subject.start > 1
        and text.at(phrase.start - 1) == "and"
        and text.at(phrase.start - 2) == ","
    )


@weighs(0.001, "other_noun_phrase")
def _compares_with_a_comparison(phrase: Phrase, text: Text) -> bool:
    """In "more than Al and more than Bo", the first standard is only Al."""
    joined = phrase.starts_with("coordinated", "unit_but")
    return joined and not {"than", "as", "same"}.isdisjoint(text.of(phrase))


@weighs(300, "the_red")
def _follows_another_color(phrase: Phrase, text: Text) -> bool:
    """In "the green pen comes before the maroon", the maroon is a pen."""
    colors = [text.is_a("COLOR", "ADJ", word) for word in text.words[: phrase.end]]
    return colors[-1] and any(colors[: phrase.start - 1])


@weighs(0.01, "vps_and")
def _makes_a_verb_of_a_plural(phrase: Phrase, text: Text) -> bool:
    """What "holds cups and plates" does not plate."""
    last = phrase.children[-1]
    after_plural = text.at(last.start - 2).endswith("s") and last.start - phrase.start > 2
    return after_plural and last.end - last.start == 1 and text.at(last.start).endswith("s")


@weighs(0.001, "gapped_adjunct", "gapped_object")
def _is_an_appositive(phrase: Phrase, text: Text) -> bool:
    """In "by the editor, Bo, during May", Bo does nothing of his own."""
    start, end = phrase.start, phrase.children[0].end
    return (
        text.at(start - 1) == text.at(end) == ","
        and text.at(start - 3) in ("the", "other", "one")
        and end - start == 1
    )


@weighs(0.01, "share_after_and")
def _echoes_a_noun_phrase(phrase: Phrase, text: Text) -> bool:
    """In "has two talks with Al, and one with each guest", the "one" is a second object."""
    core, share = phrase.children[0], phrase.children[-1]
    described = (p for p in core.right_edge() if p.rule == "noun_with_adjunct")
    return any(text.at(p.children[1].start) in text.of(share) for p in described)


@weighs(1e-4, "gapped_adjunct", "gapped_object")
def _is_the_start_of_a_list(phrase: Phrase, text: Text) -> bool:
    """A colon brings in a list, or a whole clause."""
    is_list = text.at(phrase.start - 1) in ":—" and text.at(phrase.children[0].end) == ","
    return (is_list or text.at(phrase.start - 1) == ":") and phrase.starts_with(
        "proper_name", "modified_mass"
    )


@weighs(0.01, "units_and", "units_or")
def _joins_a_figure_to_a_description(phrase: Phrase, text: Text) -> bool:
    """In "a hut numbered 4, 5, or 6", the figures go together."""
    return phrase.children[-1].starts_with("number_as_name") and text.at(phrase.start) in (
        "a",
        "an",
        "the",
    )


@weighs(0.02, "list_at_end")
def _echoes_an_outer_noun(phrase: Phrase, text: Text) -> bool:
    """In "talks on two topics—one on bees and one on ants", each "one" is a talk."""
    names = phrase.children[-1]
    return names.starts_with("list_of_allotments") and text.at(phrase.start - 1) == text.at(
        names.start + 1
    )


@weighs(0.001, "gapped_object")
def _pairs_off_a_list(phrase: Phrase, text: Text) -> bool:
    """Whether the "Al, Bo" of a longer list is taken to mean that Al does something to Bo."""
    subject = phrase.children[0]
    is_listed = text.at(subject.end) == text.at(phrase.start - 1) == ","
    return is_listed and subject.ends_with("proper_name")


@weighs(0.01, "units_and", "units_or")
def _joins_a_whole_to_its_parts(phrase: Phrase, text: Text) -> bool:
    """ "Two doors, the front door and the back door" are two things, not four."""
    first = [p for p in phrase.left_edge() if p.category == "Units"]
    counts = (p for p in first[-1].right_edge() if p.starts_with("numeral"))
    size = next((cardinal(text.of(p)[:1]) for p in counts), None)
    is_plain = cardinal([text.at(phrase.children[-1].start)]) is None
    return size == len(first) > 1 and is_plain and text.at(first[-1].end) == ","


@weighs(0.05, "units_and")
def _parts_a_pair_of_like_things(phrase: Phrase, text: Text) -> bool:
    """In "a van that has a front door and a back door", the doors go together."""
    first, last = phrase.children[0], phrase.children[-1]
    is_like = text.at(first.end - 1) == text.at(last.end - 1) and not last.ends_with(
        "noun_with_relative"
    )
    return is_like and first.ends_with("subject_relative") and last.end - last.start <= 3


@weighs(1e-5, "the_greater_one", "compared_with_earlier")
def _is_paired_with_upper(phrase: Phrase, text: Text) -> bool:
    """Beside "the upper deck", "the lower deck" is a name and no comparison."""
    return text.at(phrase.start + 1) == "lower" and "upper" in text.words


@weighs(100, "fronted_over_both")
def _holds_of_both_clauses(phrase: Phrase, text: Text) -> bool:
    """In "on each day, one cook sings and one waiter dances", the waiter dances each day too."""
    adjunct, *_, last = phrase.children
    said = text.of(last)
    is_general = not {"each", "every"}.isdisjoint(text.of(adjunct)[:2])
    has_own = text.at(last.start) in ("no", "each", "every", "none", text.at(phrase.start))
    has_own = has_own or any(text.is_a("TIME", "NOUN", word) for word in said[-1:])
    return is_general and not has_own and not last.starts_with("fronted_adjunct")


@weighs(0.01, "units_and")
def _takes_a_one_from_its_phrase(phrase: Phrase, text: Text) -> bool:
    """In "a cook for the lunch and one | for the dinner", the "one" starts the second half."""
    last = phrase.children[-1]
    is_bare = last.ends_with("headless") or last.starts_with("one_such")
    return is_bare and text.at(last.start + 1) == text.at(phrase.start - 1) != ""


@weighs(2, "units_and")
def _has_an_article_twice(phrase: Phrase, text: Text) -> bool:
    return {text.at(phrase.start), text.at(phrase.children[-1].start)} <= {"a", "an"}


@weighs(0.02, "verbless_absolute")
@weighs(100, "absolute_without_its_verb", "absolute_that_adds_a_time")
def _times_the_main_verb(phrase: Phrase, text: Text) -> bool:
    """In "five vans arrive, each once and no two at the same time", the times are of arriving."""
    adjunct = phrase.children[-1]
    is_clock = text.of(adjunct)[-1] in ("time", "a.m.", "p.m.") and text.at(adjunct.start) == "at"
    return adjunct.starts_with("so_many_times") or is_clock


@weighs(10_000, "compared_over_its_object")
def _has_an_object_for_each_side(phrase: Phrase, text: Text) -> bool:
    """Who "rents a room on the same floor as Bo" does not rent Bo's room."""
    core, link, compared = phrase.children
    if text.at(link.start) == "of" or core.ends_with("reduced_passive"):
        return False
    last = next((p for p in core.right_edge() if p.category == "Simple"), core)
    is_new = last.rule == "bare_plural" or (
        last.rule == "quantified" and last.starts_with("indefinite")
    )
    said = text.of(compared)
    return is_new and said[1:2] in (["same"], ["different"]) and "the" not in said[2:]


def _likeness(first: Phrase, second: Phrase) -> int:
    """How alike two noun phrases are in their determiner and their noun."""
    kinds = [_determiner_kind(phrase) for phrase in (first, second)]
    nouns = [head_of(phrase) for phrase in (first, second)]
    return (kinds[0] == kinds[1] != "") + 2 * (nouns[0] == nouns[1] != "")


def _determiner_kind(phrase: Phrase) -> str:
    if phrase.starts_with("numeral", "numeral_part", "one_part"):
        return "numeral"
    kinds = ("indefinite", "definite", "each", "bare_plural", "proper_name", "noun_with_label")
    return next((kind for kind in kinds if phrase.starts_with(kind)), "")


@weighs(0.05, "units_and", "units_or", "units_either", "next_unit")
def _passes_a_liker_conjunct(phrase: Phrase, _: Text) -> bool:
    """In "a meal consisting of one soup and one pie", the pie goes with the soup."""
    units = next(child for child in phrase.children if child.category == "Units")
    if units.rule != "first_unit":
        return False
    second = phrase.children[-1]
    inner = [p for p in units.right_edge() if p.category == "Simple" and p.start > units.start]
    # A comma that could go on with a list seldom closes a remark instead.
    outer = _likeness(units, second) - units.ends_with("reduced_remark", "nonrestrictive_relative")
    outer = max(outer, 0)
    return any(_likeness(p, second) > outer for p in inner)
