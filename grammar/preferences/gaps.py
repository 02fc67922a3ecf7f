"""Lists and shares that could be taken for clauses without their verb."""

from grammar.numbers import cardinal
from grammar.preferences.base import Phrase, Text, weighs

_COUNTING = ("numeral", "numeral_part", "one_part")
_OF_ALL = ("each", "no", "none")
_TWO_WORD_LINKS = frozenset(
    "across-from opposite-from next-to adjacent-to opposite-to left-of right-of ahead-of front-of "
    "east-of west-of north-of south-of earlier-than later-than higher-than lower-than".split()
)


@weighs(0.003, "gapping")
def _makes_subjects_of_parts(phrase: Phrase, text: Text) -> bool:
    """In "Al sells six vans, two in May and the rest in June", no van sells."""
    clause, gaps = phrase.children[0], phrase.children[-1]
    subject = next((p for p in clause.walk() if p.category == "Subject"), clause)
    is_one = subject.symbol.startswith("Subject[sg") and text.at(subject.start) in ("a", "an")
    is_part = gaps.starts_with("headless") or text.of(gaps)[1:3] == ["of", "them"]
    return is_one and (is_part or text.at(gaps.start) in _OF_ALL)


@weighs(0.003, "gapped_object")
def _parts_a_noun_from_its_names(phrase: Phrase, _: Text) -> bool:
    """In "…; one of the two memoirs L and M", no memoir does anything to L."""
    subject, rest = phrase.children[0], phrase.children[-1]
    is_plural = [*subject.right_edge()][-1].symbol == "NOUN[pl]" and subject.end == rest.start
    return is_plural and rest.starts_with("coordinated") and rest.starts_with("proper_name")


@weighs(0.001, "gapped_object")
def _pairs_off_common_nouns(phrase: Phrase, text: Text) -> bool:
    """Whether the "figs, plums" of a longer list is taken to mean that figs do something to plums."""
    subject = phrase.children[0]
    is_listed = text.at(subject.end) == text.at(phrase.start - 1) == ","
    is_bare = subject.end - subject.start == 1 and not subject.starts_with(*_COUNTING)
    are_alike = text.at(subject.start) == text.at(subject.end + 1) in ("a", "an", "one")
    return (is_listed and is_bare) or (are_alike and text.at(subject.end) == ",")


@weighs(0.003, "transitive", "gapped_object")
def _swallows_the_other_subjects(phrase: Phrase, text: Text) -> bool:
    """In "one sells tea, one jam, and one soap", each "one" sells."""
    things = phrase.children[-1]
    subject = phrase.start - (phrase.rule == "transitive")
    if text.at(subject) != "one" or not things.starts_with("coordinated"):
        return False
    return not things.starts_with(*_COUNTING) and "one" in text.of(things)


@weighs(300, "gapped_number", "gapped_number_in_adjunct", "gapped_number_after_adjunct")
def _counts_for_the_rest(phrase: Phrase, text: Text) -> bool:
    """In "…, and each of the others by two", or after "exactly two", the number is said anew."""
    said = text.of(phrase)
    before = text.before(phrase)
    is_bounded = "exactly" in said[1:] and "exactly" in before
    is_parallel = said[0] == "each" and any(
        a == said[-2] and cardinal([b]) for a, b in zip(before, before[1:], strict=False)
    )
    return (
        is_bounded
        or is_parallel
        or not {"other", "others", "rest", "remaining"}.isdisjoint(said[:-1])
    )


@weighs(1e-8, "gapped_landmark")
def _echoes_no_half_of_a_preposition(phrase: Phrase, text: Text) -> bool:
    """In "hut 1 is across from hut 2, and hut 3 from hut 4", hut 3 is across too."""
    link, before = text.at(phrase.children[1].start), text.before(phrase)
    earlier = (f"{a}-{b}" for a, b in zip(before, before[1:], strict=False) if b == link)
    return _TWO_WORD_LINKS.isdisjoint(earlier)


@weighs(30, "gapped_landmark")
def _echoes_half_a_preposition(phrase: Phrase, text: Text) -> bool:
    return not _echoes_no_half_of_a_preposition(phrase, text)


@weighs(100, "gapped_adjunct")
def _echoes_a_counted_subject(phrase: Phrase, text: Text) -> bool:
    """In "one talk is given in the hall and one in the annex", the second "one" is given too."""
    subject, adjunct = phrase.children[0], phrase.children[-1]
    before = text.before(phrase)
    is_number = subject.ends_with("headless") and subject.starts_with("numeral_part", "one_part")
    if not (is_number and before[-1] == "and" and before[-2] != ","):
        return False
    counts = [i for i, word in enumerate(before) if cardinal([word])]
    return len(counts) == 1 and counts[0] <= 4 and text.at(adjunct.start) in before[counts[0] + 3 :]


@weighs(0.001, "gapped_object")
def _halves_a_name(phrase: Phrase, text: Text) -> bool:
    """The "Acme Mills" after a dash is one firm."""
    subject, rest = phrase.children[:2]
    are_names = subject.ends_with("proper_name") and rest.starts_with("proper_name")
    return are_names and not {"—", ":"}.isdisjoint(text.before(phrase))


@weighs(0.001, "gapped_object_and_adjunct", "gapped_adjunct")
def _makes_a_clause_of_a_share(phrase: Phrase, text: Text) -> bool:
    """ "One talk per day" is a share, and a colon after a number starts the sorts that it counts."""
    is_counted = cardinal([text.at(phrase.start)]) is not None
    adjunct = phrase.children[-1]
    return is_counted and (adjunct.starts_with("per") or text.at(phrase.start - 1) == ":")


@weighs(0.01, "gapping", "gapping_under_a_bare_adjunct", "gapping_under_adjunct")
def _makes_a_subject_of_an_object(phrase: Phrase, text: Text) -> bool:
    """In "each day Al sells one pie in Rome and one cake in Oslo", no cake sells."""
    clause, gaps = phrase.children[-3], phrase.children[-1]
    objects = (p.children[-1] for p in clause.walk() if p.rule == "transitive")
    is_placed = gaps.starts_with("gapped_adjunct") and text.at(gaps.start) != text.at(clause.start)
    return is_placed and any(text.at(p.start) == text.at(gaps.start) for p in objects)


@weighs(30, "gapped_adjunct")
def _speaks_of_the_rest(phrase: Phrase, text: Text) -> bool:
    """ "Two vote for the plan, and the rest against it"."""
    is_rest = text.of(phrase)[:2] in (["the", "rest"], ["the", "others"], ["the", "remainder"])
    return is_rest and text.at(phrase.start - 1) == "and"


@weighs(0.01, "units_and")
def _takes_the_subject_of_a_gap(phrase: Phrase, text: Text) -> bool:
    """In "two vote for the plan, and the rest against it", no one votes for the rest."""
    last = phrase.children[-1]
    is_rest = text.at(last.start + 1) in ("rest", "others", "remainder")
    return is_rest and text.at(last.start - 2) == "," and phrase.children[0].rule == "first_unit"


@weighs(1e-4, "gapping")
def _makes_clauses_of_a_list(phrase: Phrase, text: Text) -> bool:
    """After a colon, a gapped clause says a preposition of the first again. A list need not."""
    clause, mark, gaps = phrase.children
    if text.at(mark.start) != ":":
        return False
    links = (text.at(p.start) for p in gaps.walk() if p.category in ("Prep", "Order"))
    return set(text.of(clause)).isdisjoint(links)


@weighs(1e-4, "gapped_number", "gapped_count")
def _counts_with_a_label(phrase: Phrase, text: Text) -> bool:
    """ "Depot 2" has no two of anything."""
    return text.at(phrase.end - 1).isdigit() and phrase.end - phrase.start == 2


@weighs(0.01, "gapped_part")
def _takes_a_floating_each_for_a_part(phrase: Phrase, text: Text) -> bool:
    """ "Three rows, of two seats each"."""
    return text.at(phrase.end - 1) == "each"


@weighs(1e-4, "gapped_number_in_adjunct")
def _counts_with_a_year(phrase: Phrase, text: Text) -> bool:
    return len(figure := text.at(phrase.end - 1)) == 4 and figure.isdigit()


@weighs(0.01, "cluster")
def _makes_an_object_of_a_part(phrase: Phrase, text: Text) -> bool:
    """In "sells six vans this year, some in May and the rest in June", no more vans are sold."""
    return text.of(phrase.children[0]) in (["some"], ["each"], ["all"], ["no", "two"])
