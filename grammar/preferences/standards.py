"""Where the thing that a rule compares with ends."""

from grammar.preferences.base import Phrase, Text, weighs

_DESCRIBED = ("quantified", "partitive", "the_ranked_one")
_STANDARDS = ("other_noun_phrase", "sequence_verb", "sequence_passive")

_ONES = ("one", "body", "thing")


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
        return "'s" not in text.before(phrase)
    return other[:2] == ["the", "one"] and text.at(host.start - 1) in other[2:]


@weighs(0.003, "that_of")
def _is_the_number(phrase: Phrase, text: Text) -> bool:
    """ "With a higher number than that of Bo's room" needs no noun."""
    return "number" in text.words[max(phrase.start - 4, 0) : phrase.start]


@weighs(0.05, "modified")
def _parts_a_standard_from_its_like(phrase: Phrase, text: Text) -> bool:
    """ "The fare for route 2 is less than the toll | for route 4"."""
    core, adjunct = phrase.children
    standard = next((p for p in core.right_edge() if p.rule == "other_noun_phrase"), None)
    if standard is None or text.at(standard.start) != "the":
        return False
    link = text.at(adjunct.start)
    is_bare = link not in text.of(standard) and adjunct.starts_with("prepositional_phrase")
    return is_bare and text.at(0) == "the" and link in text.words[2 : min(phrase.start, 4)]


@weighs(0.03, "more_than_another")
def _compares_with_the_things_counted(phrase: Phrase, text: Text) -> bool:
    """In "holds more pears than apples", the apples hold nothing."""
    *_, last = phrase.right_edge()
    is_common = last.symbol == "NAME[any]" and last.lemma.islower()
    return is_common and last.start == phrase.children[-1].start and phrase.start > 0


@weighs(0.03, "comparative_modifier")
def _has_a_standard_before_it(phrase: Phrase, text: Text) -> bool:
    """ "If Al wins a prize, Bo wins a higher prize"."""
    return text.at(phrase.start - 1) in ("a", "an") and text.at(phrase.end) in text.before(phrase)


@weighs(0.02, "other_than")
def _passes_someone(phrase: Phrase, text: Text) -> bool:
    """ "A van driven by someone | other than Al"."""
    word = text.at(phrase.children[0].end - 1)
    return word in (f"{some}{one}" for some in ("some", "any", "every", "no", "") for one in _ONES)


@weighs(0.05, "modified")
def _lies_between_its_like(phrase: Phrase, text: Text) -> bool:
    """ "Is shown in a window | between the windows in which…"."""
    start = phrase.children[-1].start
    return text.words[start : start + 3] == ["between", "the", f"{text.at(start - 1)}s"]


@weighs(0.1, "noun_with_relative")
def _passes_the_place(phrase: Phrase, text: Text) -> bool:
    """ "The driver of the car | in which Al rides"."""
    host, relative = phrase.children
    is_bare = text.of(host)[-3:-1] == ["of", "the"]
    return is_bare and relative.starts_with("pied_piped_relative")
