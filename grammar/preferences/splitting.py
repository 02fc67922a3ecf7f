"""Words that belong together, though a tree could part them."""

from grammar.numbers import cardinal
from grammar.preferences.base import Phrase, Text, weighs

_SIDES = frozenset(
    "north south east west front back top bottom middle left right main rear".split()
)
_AUXILIARIES = (
    "copula",
    "progressive",
    "perfect",
    "do_support",
    "necessity",
    "possibility",
    "impossibility",
)
_DETERMINERS = ("a", "an", "the", "some", "any", "each", "every", "no", "that", "exactly")


@weighs(0.05, "contact_relative", "time_with_clause", "time_with_clause_first")
def _takes_that_for_article(phrase: Phrase, text: Text) -> bool:
    """In "the day that stew is served", the "that" starts the clause and points to no stew."""
    return text.at(phrase.children[-1].start) == "that"


@weighs(0.01, "contact_relative")
def _splits_a_label(phrase: Phrase, text: Text) -> bool:
    """Whether the 2 of "route 2" starts a clause about the route."""
    return text.at(phrase.start).isdigit()


@weighs(0.01, "more_than_by_itself")
def _splits_a_bound(phrase: Phrase, text: Text) -> bool:
    """Whether "more than one" is read as an order."""
    return cardinal([text.at(phrase.end + 1)]) is not None


@weighs(0.01, "list_after_comma", "next_unit")
def _splits_a_list(phrase: Phrase, _: Text) -> bool:
    """Whether the list of "the talks by Al, Bo, and Cy" is taken to start at Bo."""
    first, rest = phrase.children[0], phrase.children[-1]
    if phrase.rule == "next_unit" and not rest.starts_with("proper_name"):
        return False
    return first.ends_with("proper_name") and first.ends_with("prepositional_phrase")


@weighs(0.01, "modified")
def _splits_a_measure(phrase: Phrase, _: Text) -> bool:
    """Whether "two days before Bo" is read as two adjuncts."""
    core, adjunct = phrase.children
    times = (p for p in core.right_edge() if p.rule in ("duration", "time_without_preposition"))
    counted = any(p.category == "Amount" for time in times for p in time.left_edge())
    return counted and adjunct.starts_with("ordered_phrase")


@weighs(0.01, "intransitive", "transitive_verb")
def _splits_a_passive(phrase: Phrase, text: Text) -> bool:
    """Whether the "taught" of "is taught" is a past tense."""
    follows_be = text.at(phrase.start - 1) in ("is", "are", "was", "were")
    return follows_be and phrase.symbol.endswith("[fin]")


@weighs(0.01, "nouns_and", "quantified")
def _splits_both_from_and(phrase: Phrase, text: Text) -> bool:
    """ "Both cats and dogs" are not two animals."""
    if phrase.rule == "nouns_and":
        return text.at(phrase.start - 1) == "both"
    return text.at(phrase.start) == "both" and text.at(phrase.end) == "and"


@weighs(0.01, "roster_without_and")
def _cuts_a_list_short(phrase: Phrase, text: Text) -> bool:
    """Whether "a hat, a coat" is taken for a whole list, though ", a scarf, and a belt" follows."""
    rest = text.words[phrase.end : phrase.end + 9]
    return "," in rest[:1] and ("and" in rest[2:] or "or" in rest[1:2])


@weighs(0.01, "either_one")
def _splits_either_from_or(phrase: Phrase, text: Text) -> bool:
    return text.at(phrase.end) == "or"


@weighs(1e-4, "the_following")
def _announces_a_time(phrase: Phrase, text: Text) -> bool:
    """ "The following day" is the next one, and no list follows."""
    noun = text.at(phrase.end)
    return text.is_a("TIME", "NOUN", noun) and ":" not in text.words[phrase.end :]


@weighs(0.001, "directly")
def _splits_an_order(phrase: Phrase, _: Text) -> bool:
    """ "Immediately precedes" is one order."""
    return phrase.children[-1].starts_with("precede", "follow", "ordered_phrase")


@weighs(0.001, "prepositional_passive", "switch_state")
def _strands_its_preposition(phrase: Phrase, text: Text) -> bool:
    """In "is given on some day", the day is the preposition's."""
    return text.at(phrase.end) in _DETERMINERS or cardinal([text.at(phrase.end)]) is not None


@weighs(0.01, "headless")
def _counts_with_a_figure(phrase: Phrase, text: Text) -> bool:
    """The 6 of "sings at 6" counts nothing."""
    return text.at(phrase.start).isdigit()


@weighs(0.01, "adjunct_before_object")
def _splits_a_name_from_its_noun(phrase: Phrase, _: Text) -> bool:
    """Who "lectures on Greek poets" lectures no poets."""
    return phrase.children[-1].starts_with("bare_plural", "bare_singular", "bare_stuff")


@weighs(0.01, "gerund_adjunct")
def _is_an_activity(phrase: Phrase, text: Text) -> bool:
    """Who is "trained in welding" need not weld, and a film "for screening today" screens nothing."""
    doing = phrase.children[-1]
    has_no_object = text.at(phrase.start) == "for" and doing.starts_with("intransitive")
    return has_no_object or phrase.end - doing.start == 1


@weighs(0.03, "clause", "clause_of_either_number")
def _ends_its_subject_in_a_modifier(phrase: Phrase, text: Text) -> bool:
    """In "the lifts in the east wing stop", the wing is no verb."""
    subject, predicate = phrase.children
    is_plain = not predicate.starts_with(*_AUXILIARIES)
    return is_plain and text.at(subject.end - 1) in _SIDES and subject.end - subject.start > 2


@weighs(0.001, "about_an_inquiry")
def _takes_a_state_for_a_preposition(phrase: Phrase, text: Text) -> bool:
    """A lamp that "is on when it rains" is about no question."""
    return (
        text.at(phrase.start - 1) in ("is", "are", "be", "not")
        and text.at(phrase.start + 1) == "when"
    )


@weighs(0.01, "equative")
def _splits_as_well_as(phrase: Phrase, text: Text) -> bool:
    return (
        text.of(phrase) == ["as", "well", "as"]
        and text.at(phrase.start - 1).endswith("s")
        and phrase.start > 2
    )


@weighs(0.01, "the_red", "the_ranked_one")
def _is_a_final(phrase: Phrase, text: Text) -> bool:
    """ "The final" is a match, and not the last of something."""
    return text.of(phrase) == ["the", "final"]


@weighs(0.001, "modified")
def _splits_a_share(phrase: Phrase, text: Text) -> bool:
    """Whether "with two cooks per kitchen" is read as two adjuncts."""
    core, adjunct = phrase.children
    if not (adjunct.starts_with("per") and core.rule == "modified"):
        return False
    return (
        text.at(core.children[-1].start) == "with" and text.at(core.children[-1].start - 1) in "—,"
    )


@weighs(0.01, "labels_as_predicate")
def _parts_labels_from_their_noun(phrase: Phrase, text: Text) -> bool:
    return list(text.words[max(phrase.start - 2, 0) : phrase.start]) == ["that", "are"]


@weighs(0.01, "quantified")
def _counts_a_forbidden_run(phrase: Phrase, text: Text) -> bool:
    """Who never works "on two consecutive days" may still work on two days."""
    words = text.of(phrase)
    is_run = words[0] in ("two", "three") and words[1] in ("consecutive", "successive")
    return is_run and not {"no", "not", "never", "none"}.isdisjoint(text.before(phrase))


@weighs(0.0005, "double_object")
def _cuts_the_last_of_a_list(phrase: Phrase, _: Text) -> bool:
    """Who "sells tea, milk, and apple pies" sells nothing to the tea."""
    return phrase.children[1].ends_with("common_names") and phrase.ends_with("bare_plural")


@weighs(0.0005, "proper_name")
def _takes_a_title_into_a_name(phrase: Phrase, text: Text) -> bool:
    """ "Oboists Al and Bo are the only oboists"."""
    first = text.at(0)
    is_title = first.endswith("s") and first in text.words[phrase.end :]
    return (phrase.start, phrase.end) == (0, 2) and is_title and text.at(2) in (",", "and")


@weighs(0.005, "named_term")
def _takes_a_word_into_a_name(phrase: Phrase, text: Text) -> bool:
    """The last of "two streets—Elm and Oak streets" is Oak, and a name ends in no verb."""
    last = text.at(phrase.end - 1)
    return last.endswith("ed") or (last.endswith("s") and last in text.before(phrase))


@weighs(0.001, "headless")
def _parts_each_from_its_time(phrase: Phrase, text: Text) -> bool:
    return text.of(phrase) == ["each"] and text.is_a("TIME", "NOUN", text.at(phrase.end))


@weighs(0.05, "nouns_or")
def _describes_one_by_two_nouns(phrase: Phrase, text: Text) -> bool:
    """ "The cook or waiter" is one of two people."""
    return text.at(phrase.start - 1) == "the" and phrase.symbol.startswith("Nom[sg")


@weighs(0.01, "with_no")
def _takes_an_absolute_for_a_lack(phrase: Phrase, text: Text) -> bool:
    """In "…, with no cook hired twice", a clause follows."""
    return text.at(phrase.start - 1) in (",", "—") and phrase.ends_with("reduced_passive")


@weighs(0.01, "head_noun")
def _makes_a_noun_of_a_color(phrase: Phrase, text: Text) -> bool:
    """In "the red pen and the maroon", the maroon is a pen."""
    colors = [text.is_a("COLOR", "ADJ", word) for word in text.words[: phrase.end]]
    return colors[-1] and text.at(phrase.start - 1) == "the" and any(colors[:-1])


@weighs(0.001, "contact_relative")
def _follows_a_comma(phrase: Phrase, text: Text) -> bool:
    """A clause that is set off needs its "which"."""
    return text.at(phrase.start - 1) == ","


@weighs(0.001, "appositive")
def _renames_a_bare_possessive(phrase: Phrase, _: Text) -> bool:
    return phrase.children[0].rule == "headless_possessive"


@weighs(0.01, "list_of_subjects")
def _cuts_the_first_of_a_list(phrase: Phrase, text: Text) -> bool:
    """The first of "running water, heat, and light" is running water."""
    return text.at(phrase.start - 1) == ":" and "respectively" not in text.of(phrase)


@weighs(0.001, "unplaced")
def _parts_be_from_its_participle(phrase: Phrase, text: Text) -> bool:
    return text.at(phrase.end).endswith("ed") and phrase.end - phrase.start <= 3


@weighs(0.001, "the_following_listed")
def _lists_the_subject_of_a_clause(phrase: Phrase, text: Text) -> bool:
    """In "the following: Al and Bo sing", a clause follows the colon."""
    return text.at(phrase.end - 1) != "—" and text.at(phrase.end).isalpha()


@weighs(0.01, "too")
def _takes_half_of_as_well_as(phrase: Phrase, text: Text) -> bool:
    return text.at(phrase.end - 1) == "well" and text.at(phrase.end) == "as"


@weighs(0.05, "vps_and")
def _has_its_own_subject(phrase: Phrase, text: Text) -> bool:
    """In "…, and so has Bo", it is Bo who has."""
    last = phrase.children[-1]
    return text.at(last.start - 1) == "so" and text.at(last.start) in ("has", "have", "is", "does")


@weighs(1e-5, "quantified")
def _splits_neither_from_nor(phrase: Phrase, text: Text) -> bool:
    return text.at(phrase.start) == "neither" and text.at(phrase.end) == "nor"


@weighs(0.02, "head_noun", "compound")
def _makes_a_noun_of_a_common_verb(phrase: Phrase, text: Text) -> bool:
    """In "two hold tools" and "none of the tours goes", there is no hold and no go."""
    is_marked = text.at(phrase.start - 1) in _DETERMINERS
    return text.is_a("CHIEFLY_A_VERB", "NOUN", phrase.first_lemma) and not is_marked


@weighs(0.003, "headless")
def _parts_another_from_its_one(phrase: Phrase, text: Text) -> bool:
    return list(text.words[max(phrase.start - 2, 0) : phrase.end]) == ["one", "after", "another"]
