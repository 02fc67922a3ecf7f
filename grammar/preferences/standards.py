"""Where the thing that a rule compares with ends."""

from grammar.preferences.base import Phrase, Text, weighs

_DESCRIBED = ("quantified", "partitive", "the_ranked_one")
_DEEDS = ("job", "task", "chore", "errand", "exercise", "thing", "what", "anything", "everything")
_STANDARDS = ("other_noun_phrase", "sequence_verb", "sequence_passive")


@weighs(0.05, "modified")
def _leaves_a_standard_bare(phrase: Phrase, text: Text) -> bool:
    """In "is given before any talk | in French", it is those talks that are in French."""
    core, adjunct = phrase.children
    edge = list(core.right_edge())
    standard = next((p for p in reversed(edge) if p.rule in _STANDARDS), None)
    if standard is None or not adjunct.starts_with("prepositional_phrase"):
        return False
    inner = list(standard.right_edge())[1:]
    host = next((p for p in inner if p.rule in _DESCRIBED), None)
    if host is None or any(p.category in ("Core", "Adjunct") for p in inner):
        return False
    words = text.of(host)
    is_known = words[0] == "the" and host.rule == "quantified"
    return not (is_known or "other" in words or text.at(adjunct.start + 1) in ("each", "both"))


@weighs(0.02, "become")
def _becomes_a_distance(phrase: Phrase, text: Text) -> bool:
    """What "appears one month | before" is no month."""
    return text.at(phrase.end) in ("before", "after", "earlier", "later")


@weighs(0.05, "noun_with_infinitive")
def _is_ranked_in_doing(phrase: Phrase, _: Text) -> bool:
    """ "The last guest to get off" is not got off by anyone."""
    is_ranked = phrase.children[0].starts_with("rank_modifier")
    return is_ranked and not phrase.ends_with("stranded_preposition")


@weighs(0.02, "adjuncts_and", "adjuncts_or")
def _joins_a_place_to_a_rank(phrase: Phrase, text: Text) -> bool:
    """ "Finishes second | in May and third | in June"."""
    last = phrase.children[-1]
    is_mixed = last.rule == "ranked" and phrase.starts_with("prepositional_phrase")
    return is_mixed and text.at(phrase.end) == text.at(phrase.start)


@weighs(0.03, "modified")
def _takes_the_order_from_a_noun(phrase: Phrase, text: Text) -> bool:
    """ "Is baked in the batch | after the one in which…", "is given an office | next to Bo's"."""
    core, adjunct = phrase.children
    *_, last = core.right_edge()
    host = next((p for p in core.right_edge() if p.rule in ("quantified", "bare_plural")), None)
    ordered = next((p for p in adjunct.left_edge() if p.rule == "ordered_phrase"), None)
    if host is None or ordered is None or last.category != "NOUN" or host.end - host.start > 2:
        return False
    other = text.of(ordered.children[-1])
    if other[-1] == "'s":
        return "'s" not in text.words[: phrase.start]
    return other[:2] == ["the", "one"] and text.at(host.start - 1) in other[2:]


@weighs(0.05, "transitive")
def _hides_a_sequence(phrase: Phrase, _: Text) -> bool:
    return phrase.first_lemma in ("follow", "precede")


@weighs(0.03, "gapping")
def _mistakes_an_object_for_a_subject(phrase: Phrase, text: Text) -> bool:
    """In "she visits Rome first and Oslo last", Oslo visits nothing."""
    clause, gap = phrase.children[0], [*phrase.children[-1].left_edge()]
    verb = next((p for p in clause.walk() if p.rule == "transitive"), None)
    if verb is None or not any(p.rule == "gapped_adjunct" for p in gap):
        return False
    subject, thing, remnant = clause, verb.children[-1], gap[0]
    return _shape(remnant, text) == _shape(thing, text) != _shape(subject, text)


def _shape(phrase: Phrase, text: Text) -> str:
    """How a noun phrase begins: with a letter, a name, or some other word."""
    *_, first = phrase.left_edge()
    if first.category != "NAME":
        return text.at(phrase.start)
    return "letter" if len(first.lemma) == 1 else "common" if first.lemma.islower() else "name"


@weighs(0.03, "clusters_and")
def _mistakes_a_subject_for_an_object(phrase: Phrase, text: Text) -> bool:
    """In "Al reads F on Monday and Bo on Friday", no one reads Bo."""
    return {_shape(phrase.children[1], text), _shape(phrase.children[-1], text)} == {
        "letter",
        "name",
    }


@weighs(0.01, "modified")
def _swallows_the_next_conjunct(phrase: Phrase, _: Text) -> bool:
    """ "Visits Rome | before Bern and Oslo | after Riga"."""
    core, adjunct = phrase.children
    if core.rule != "modified" or not adjunct.starts_with("ordered_phrase"):
        return False
    earlier = core.children[-1]
    return earlier.starts_with("ordered_phrase") and earlier.ends_with("units_and")


@weighs(0.003, "that_of")
def _is_the_number(phrase: Phrase, text: Text) -> bool:
    """ "With a higher number than that of Bo's room" needs no noun."""
    return text.at(phrase.start - 2) == "number"


@weighs(0.1, "doing_with_gap")
def _stands_for_another_verb(phrase: Phrase, text: Text) -> bool:
    """In "works on no site that Bo does", Bo does no site."""
    return not any(word.startswith(_DEEDS) for word in text.words[: phrase.start])
