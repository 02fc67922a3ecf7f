"""Words that only look like a remark on the parts of a plural."""

from grammar.numbers import cardinal
from grammar.preferences.base import Phrase, Text, weighs


@weighs(1e-4, "counted_fraction", "vague_fraction", "no_fraction", "no_two_alike")
@weighs(1e-4, "last_so_many_fraction", "last_fraction", "each_described")
def _parts_a_numeral_from_its_noun(phrase: Phrase, text: Text) -> bool:
    """In "five pets, two cats and three dogs", the numerals count cats and dogs."""
    trait = next(child for child in phrase.children if child.category == "Trait")
    is_noun = trait.starts_with("nominal_predicate", "material_predicate")
    return is_noun and text.at(trait.start) not in ("a", "an", "either", "one", "the")


@weighs(0.01, "broken_down")
def _stops_short_of_the_rest(phrase: Phrase, text: Text) -> bool:
    """ "Six vans, two of them red | and the rest blue"."""
    rest = [word for word in text.words[phrase.end : phrase.end + 4] if word != ","]
    return rest[:2] == ["and", "the"] and rest[2:3] in (["rest"], ["others"], ["remainder"])


@weighs(0.001, "broken_down")
def _is_rather_a_list(phrase: Phrase, text: Text) -> bool:
    """Parts with names of their own are a list, as are "one on art and the other on law"."""
    parts = phrase.children[2]
    is_allotment = text.at(parts.start) == "one" and parts.ends_with("proper_name", "bare_singular")
    has_names = any(p.rule == "list_at_end" for p in parts.walk())
    return has_names or (is_allotment and text.at(parts.start + 1) == "of")


@weighs(0.01, "each_described")
def _speaks_of_one_cast_of_two(phrase: Phrase, text: Text) -> bool:
    """In "two vans—V and W—and two cars—C and D—each washed once", the vans are washed too."""
    return text.before(phrase)[-2:] == ["—", "and"] and phrase.starts_with("cast")


@weighs(0.003, "no_two_alike", "counted_fraction", "vague_fraction", "no_fraction")
def _parts_a_numeral_from_its_of(phrase: Phrase, text: Text) -> bool:
    """ "No two of the vans"."""
    trait = phrase.children[-1]
    return text.at(trait.start) == "of" and text.at(trait.start + 1) in ("the", "these", "them")


@weighs(0.001, "each_described")
def _parts_each_from_its_of(phrase: Phrase, text: Text) -> bool:
    """ "Each of three editors—…—and each of three writers"."""
    start = phrase.children[2].start
    is_whole = text.at(start + 1) in ("the", "these") or cardinal([text.at(start + 1)]) is not None
    is_joined = text.at(start - 2) == "and" and text.at(start + 2) != "same"
    return (text.at(start) == "of" and is_whole and is_joined) or phrase.starts_with("range_unit")


@weighs(0.02, "each_described")
def _counts_off_a_bare_plural(phrase: Phrase, _: Text) -> bool:
    """In "two cooks go on errands, each taking a van", "each" needs things that are known."""
    return phrase.starts_with("bare_plural") and phrase.start > 0
