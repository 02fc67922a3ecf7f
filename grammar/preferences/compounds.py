"""Where a compound noun starts and ends."""

from grammar.numbers import ordinal
from grammar.preferences.base import Phrase, Text, weighs

_NOUNS_IN_ING = (
    "morning",
    "evening",
    "building",
    "painting",
    "meeting",
    "ring",
    "wing",
    "recording",
)


@weighs(0.05, "contact_relative")
def _splits_a_compound(phrase: Phrase, _: Text) -> bool:
    """Whether the second noun of "the opening credits" starts a clause about the first."""
    return phrase.starts_with("bare_plural", "bare_singular")


@weighs(0.1, "compound", "premodified")
def _ends_in_a_participle(phrase: Phrase, text: Text) -> bool:
    """In "a member serving as chair" there is no member serving."""
    goes_on = text.at(phrase.end) in ("as", "from", "the", "a", "in", "on", "near", "with", "at")
    last = text.at(phrase.end - 1)
    is_short = phrase.end - phrase.start == 2 and last not in _NOUNS_IN_ING
    return goes_on and last.endswith("ing") and (phrase.rule == "compound" or is_short)


@weighs(0.1, "verbless_absolute")
def _takes_participle_for_noun(phrase: Phrase, text: Text) -> bool:
    """In "with one shop opening in each town", what is in each town is the shop."""
    word = text.of(phrase.children[0])[-1]
    return word.endswith("ing") and word not in _NOUNS_IN_ING


@weighs(0.01, "quantified")
def _takes_a_floating_each(phrase: Phrase, text: Text) -> bool:
    """In "with each working one day" or ", each bound for Rome", no noun follows the "each"."""
    opens = text.at(phrase.start - 1) in ("with", ",", "and") and text.at(phrase.start) in (
        "each",
        "one",
    )
    word = text.at(phrase.start + 1)
    is_participle = word == "bound" or (word.endswith("ing") and word not in _NOUNS_IN_ING)
    if opens and word.endswith("ing") and text.at(phrase.start) == "each":
        is_participle |= f"{word}s" not in text.words and "each" in text.before(phrase)
    return opens and is_participle and phrase.children[-1].starts_with("plain_head")


@weighs(0.001, "compound", "plural_compound")
def _ends_in_an_adverb(phrase: Phrase, text: Text) -> bool:
    return text.at(phrase.end - 1) in (
        "today",
        "tomorrow",
        "yesterday",
        "tonight",
        "upstairs",
        "downstairs",
    )


@weighs(0.005, "quantified")
def _ranks_a_participle(phrase: Phrase, text: Text) -> bool:
    """In "two talks, the first starting at noon", there is no first starting."""
    match text.words[phrase.start - 1 : phrase.end]:
        case ["," | "with", "the", rank, word] if word.endswith("ing"):
            return bool(ordinal(rank)) and word not in _NOUNS_IN_ING
    return False


@weighs(0.02, "reduced_progressive")
def _splits_a_long_compound(phrase: Phrase, text: Text) -> bool:
    """A "window cleaning firm" is no window."""
    noun = [*phrase.right_edge()][-1].lemma
    return phrase.ends_with("bare_singular") and text.is_a("SERVING", "NOUN", noun)


@weighs(0.01, "reduced_progressive")
def _makes_a_verb_of_a_noun_in_ing(phrase: Phrase, text: Text) -> bool:
    """An "office building" builds nothing."""
    verb = phrase.children[-1]
    return verb.rule == "intransitive" and text.at(verb.start) in _NOUNS_IN_ING


@weighs(0.003, "premodified")
def _makes_a_quality_of_a_first_part(phrase: Phrase, text: Text) -> bool:
    """An "animal shelter" is no animal, and a "working day" does not work."""
    modifier, rest = phrase.children
    if modifier.rule == "gerund_modifier":
        return text.is_a("TIME", "NOUN", rest.first_lemma) and text.at(modifier.start) == "working"
    is_noun = text.is_a("CHIEFLY_A_NOUN", "ADJ", modifier.first_lemma)
    return is_noun and rest.rule == "plain_head"


@weighs(0.003, "modifying_attribute", "modified_time")
def _makes_a_quality_of_a_shared_first_part(phrase: Phrase, text: Text) -> bool:
    word = next(p for p in phrase.children if p.category == "Modifier")
    return text.is_a("CHIEFLY_A_NOUN", "ADJ", word.first_lemma) or text.of(word) == ["working"]


@weighs(0.01, "labelled_compound")
def _labels_with_a_numeral(phrase: Phrase, _: Text) -> bool:
    """Who is "to carry seven people" carries them."""
    return phrase.children[1].rule == "word_label"


@weighs(0.001, "compound")
def _makes_a_noun_of_taking_place(phrase: Phrase, text: Text) -> bool:
    return text.of(phrase) in (["take", "place"], ["take", "part"])


@weighs(0.1, "reduced_progressive")
def _cuts_a_compound_short(phrase: Phrase, text: Text) -> bool:
    """An "evening showing" is no evening."""
    noun, verb = phrase.children
    is_lone = verb.end - verb.start == 1 and noun.symbol.startswith("Nom[sg")
    return is_lone and text.is_a("TIME", "NOUN", text.at(noun.end - 1))


@weighs(0.003, "name_compound", "name_attribute")
def _makes_a_name_of_an_article(phrase: Phrase, text: Text) -> bool:
    return phrase.start == 0 and text.at(0) == "a"


@weighs(0.01, "plural_compound")
def _swallows_a_participle(phrase: Phrase, _: Text) -> bool:
    """ "Customers using plants" are no kind of plant."""
    return phrase.children[-1].rule == "activity_compound"


@weighs(0.01, "electing")
def _takes_half_a_compound_for_an_office(phrase: Phrase, text: Text) -> bool:
    """In "appoints Al to a search committee", Al is not made committee."""
    return text.at(phrase.children[-1].start - 2) in ("a", "an", "the")


@weighs(0.02, "contact_relative")
def _starts_with_a_bare_noun(phrase: Phrase, _: Text) -> bool:
    """Whether "a law firm hired Al" speaks of a law that "firm" hired."""
    return phrase.starts_with("bare_singular", "activity", "activity_with_object", "modified_mass")
