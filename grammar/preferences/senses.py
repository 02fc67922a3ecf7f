"""Words of a rule that the grammar could take in a rare sense."""

from itertools import pairwise

from grammar.inflection import known_forms
from grammar.numbers import cardinal
from grammar.preferences.base import Phrase, Text, weighs

_DEEDS = ("job", "task", "chore", "errand", "exercise", "thing", "what", "anything", "everything")
_POINTING_BACK = frozenset(
    "that it same different other next following previous before after".split()
)
_AFTER_A_TIN = ("of", "is", "was", "that", "and", "or", ",", ".", "")


@weighs(0.02, "become")
def _becomes_a_distance(phrase: Phrase, text: Text) -> bool:
    """What "appears one month | before" is no month."""
    return text.at(phrase.end) in ("before", "after", "earlier", "later")


@weighs(0.05, "noun_with_infinitive")
def _is_ranked_in_doing(phrase: Phrase, _: Text) -> bool:
    """ "The last guest to get off" is not got off by anyone."""
    is_ranked = phrase.children[0].starts_with("rank_modifier")
    return is_ranked and not phrase.ends_with("stranded_preposition")


@weighs(0.05, "transitive")
def _hides_a_sequence(phrase: Phrase, _: Text) -> bool:
    return phrase.first_lemma in ("follow", "precede")


@weighs(0.1, "doing_with_gap")
def _stands_for_another_verb(phrase: Phrase, text: Text) -> bool:
    """In "works on no site that Bo does", Bo does no site."""
    return not any(word.startswith(_DEEDS) for word in text.before(phrase))


@weighs(1e-4, "head_noun")
def _is_a_modal(phrase: Phrase, text: Text) -> bool:
    """ "Nor the fourth can carry it" speaks of no fourth can."""
    return text.at(phrase.start) == "can" and text.at(phrase.end) not in _AFTER_A_TIN


@weighs(0.003, "each_weekday", "time_with_article")
def _describes_the_next_noun(phrase: Phrase, text: Text) -> bool:
    """In "the Monday matinee is a comedy", the day is part of the subject."""
    opens = text.at(phrase.start - 1) in ("", "if", "then", "unless", "and", "but", ",")
    return opens and text.at(phrase.start) == "the" and text.at(phrase.end) != ","


@weighs(0.003, "activity_compound")
def _is_a_step(phrase: Phrase, text: Text) -> bool:
    """ "The preceding day" is no day for preceding."""
    return text.at(phrase.start) in ("preceding", "following", "succeeding", "remaining", "coming")


@weighs(0.02, "participle_without_comma")
def _has_an_activity_for_object(phrase: Phrase, text: Text) -> bool:
    """A camp that "offers boating and hiking" does not hike."""
    core, doing = phrase.children
    is_bare = all(word.endswith("ing") or word in (",", "and", "or") for word in text.of(doing))
    return is_bare and core.rule == "intransitive"


@weighs(0.003, "intransitive")
def _lacks_its_object(phrase: Phrase, text: Text) -> bool:
    """In "every shop inspected before Al's passed", no shop inspects."""
    is_past = phrase.symbol.startswith("Core[fin")
    return is_past and text.is_a("NEEDING_OBJECT", "VERB", phrase.first_lemma)


@weighs(0.001, "plain_adjective")
def _is_an_adverb(phrase: Phrase, text: Text) -> bool:
    """No one is well in "is a cook as well"."""
    return (text.at(phrase.start - 1), text.at(phrase.start)) == ("as", "well")


@weighs(0.02, "pied_piped_place")
def _leaves_out_a_participle(phrase: Phrase, text: Text) -> bool:
    """In "is found in every well in which tin is not", tin is not found."""
    is_repeated = text.at(phrase.start - 3) == text.at(phrase.start)
    return is_repeated and text.at(phrase.start - 5) in ("is", "are", "was", "were", "be")


@weighs(0.03, "list_as_subject")
def _is_said_of_some_one_place(phrase: Phrase, text: Text) -> bool:
    """ "Al and Bo are the only cooks in one of the vans" introduces no cast."""
    words = text.of(phrase)
    return "only" in words and ("one", "of") in pairwise(words)


@weighs(0.003, "whichever_time")
def _is_the_time_of_both(phrase: Phrase, text: Text) -> bool:
    """In "on whichever day Al sings, Bo does not", nothing else ties Bo to the day."""
    then = text.of(phrase.children[-1])
    return text.at(phrase.start) == "on" and _POINTING_BACK.isdisjoint(then)


@weighs(1e-5, "more_than_by_itself")
def _bounds_a_number(phrase: Phrase, text: Text) -> bool:
    """Who "wins more than one race" is not compared with a race."""
    number, then = text.at(phrase.end + 1), text.at(phrase.end + 2)
    return number.isalpha() and cardinal([number]) is not None and then.isalpha()


@weighs(0.003, "pied_piped_place")
def _stops_before_its_participle(phrase: Phrase, text: Text) -> bool:
    """ "The day on which the fair is | held"."""
    return "VBN" in dict(known_forms(text.at(phrase.end)))
