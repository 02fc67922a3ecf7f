"""Which word a modifier belongs to."""

from grammar.numbers import cardinal
from grammar.people import may_name_people
from grammar.preferences.base import Phrase, Text, weighs

_TEMPORAL = frozenset(["before", "after", "earlier", "later", "prior", "following", "ahead"])
_BORROWING = (
    "relative_with_elided_verb",
    "relative_with_denied_verb",
    "elided_round_a_gap",
    "elided_with_a_gap",
)
_INTRODUCING = ("", "is", "be", "if", "then", ",", "and", "or", "nor", "neither", "either")
_SPEAKING = ("talk", "speak", "ask", "think", "complain", "worry", "tell", "inform", "warn")
_GETTING = ("buy", "own", "want", "need", "rent", "order", "sell", "wear", "find", "hire", "choose")
_ARRIVING = ("arrive", "come", "get", "land", "return")
_ENDS = ("left", "right", "top", "bottom", "front", "back", "end")
_POINTING = ("the", "some", "any", "a", "an", "no", "each", "every")


@weighs(0.05, "modified")
def _skips_its_host(phrase: Phrase, text: Text) -> bool:
    """Whether an adjunct modifies a verb although a later word has a claim on it."""
    core, adjunct = phrase.children
    inner = list(core.right_edge())[1:]
    if any(p.rule.startswith("reduced_") for p in inner) and inner[-1].category == "VERB":
        return not adjunct.starts_with("on_a_scale")  # "the fair held | on Monday"
    is_relative = any(p.rule == "object_relative" for p in inner) and inner[-1].category == "VERB"
    if is_relative and text.at(adjunct.start) == "during":
        return True  # "the songs that Al wrote | during the war"
    if any(p.category == "Relative" for p in inner) and adjunct.starts_with("prepositional_phrase"):
        if text.is_a("OBJECTLESS", "VERB", inner[-1].lemma) and inner[-1].category == "VERB":
            return True  # "the order in which they arrive | at the inn"
    if text.of(core)[-2:] in (["the", "one"], ["the", "ones"]):
        return True
    if text.of(core)[-3:-1] in (["the", "only"], ["the", "sole"]):
        return True
    if text.of(core)[-1] == "one" and text.of(adjunct)[0] in ("by", "from", "about"):
        return True
    host = next((p for p in reversed(inner) if p.rule == "quantified"), None)
    if host is None or inner[-1].category != "NOUN":
        return False
    noun = inner[-1].lemma
    if adjunct.starts_with("ordered_phrase"):
        return _is_placed_by(host, noun, adjunct, text)
    if core.ends_with("other_noun_phrase", "sequence_verb") and text.of(host)[:-1] == ["the"]:
        like_subject = text.at(0) == "the" and text.at(2) == text.at(adjunct.start)
        return like_subject or any(word.startswith(noun) for word in text.words[: host.start])
    return _suits_a_noun(core, host, adjunct, text)


def _is_placed_by(host: Phrase, noun: str, order: Phrase, text: Text) -> bool:
    """ "The floor | above the gym"."""
    if order.ends_with("other_subject"):
        return False  # "after Bo does" is a clause
    is_place = text.is_a("PLACE", "NOUN", noun) or text.is_a("TIME", "NOUN", noun)
    recurs = text.at(host.end - 1) in text.of(order)
    spatial = _TEMPORAL.isdisjoint(text.words[order.start : order.start + 4])
    located = spatial and text.at(host.start - 1) in ("in", "on", "at")
    is_short = host.end - host.start == 2 or (recurs and host.children[-1].rule == "plain_nominal")
    plain = is_short and text.at(host.start) in _POINTING
    return plain and (is_place or recurs or located)


def _suits_a_noun(core: Phrase, host: Phrase, adjunct: Phrase, text: Text) -> bool:
    """ "Reads a book | by Bo", "rents a van | with two doors", "is on the crew | from Rome"."""
    preposition, verb = text.at(adjunct.start), core.first_lemma
    if preposition == "by":
        return not (core.symbol.startswith("Core[pass") or adjunct.starts_with("gerund_adjunct"))
    if preposition == "with" and not text.is_a("FILLING", "VERB", verb):
        amount = text.at(adjunct.start + 1)
        counted = amount in ("exactly", "at") or cardinal([amount]) is not None
        described = verb in _GETTING and amount in ("a", "an")
        return verb == "have" or described or (counted and text.at(host.start) in ("a", "an"))
    if preposition == "about":
        return verb not in _SPEAKING
    if preposition == "from" and text.at(host.start - 1) == "to":
        return may_name_people(text.at(host.end - 1))
    is_state = core.symbol.startswith("Core[adj") or verb in ("have", "contain", "include")
    return preposition in ("from", "for") and is_state


@weighs(0.1, "noun_with_adjunct", "fused_and_modified", "everyone_there")
def _skips_a_verb(phrase: Phrase, _: Text) -> bool:
    """Whether an adjunct modifies a noun past that noun's own clause: "cook who works | in Rome"."""
    host, modifier = phrase.children
    is_adjunct = any(p.category in ("Adjunct", "Whereabouts") for p in modifier.left_edge())
    return is_adjunct and any(p.category == "Core" for p in host.right_edge())


@weighs(0.3, "noun_with_relative", "reduced_passive", "reduced_progressive")
def _skips_a_noun(phrase: Phrase, _: Text) -> bool:
    """Whether a clause modifies a noun past a new one: "cook in a van | that leaks"."""
    inner = (p for p in phrase.children[0].right_edge() if p.rule == "quantified")
    return any(p.children[0].rule == "indefinite" for p in inner)


@weighs(0.3, "quantified")
def _strands_what_there_is(phrase: Phrase, text: Text) -> bool:
    """In "there is no room in the inn | that leaks", the clause is about what there is."""
    if text.at(0) != "there" or text.at(phrase.start) != "the":
        return False
    nominal = phrase.children[-1]
    return nominal.rule == "noun_with_relative" and nominal.children[-1].rule.startswith("subject")


@weighs(0.001, "modified")
def _orders_its_goal(phrase: Phrase, _: Text) -> bool:
    """In "arrives at the inn before Bo", what comes before Bo is the arriving."""
    return phrase.first_lemma in _ARRIVING and phrase.ends_with("the_one_after")


@weighs(0.1, "transitive")
def _orders_its_object(phrase: Phrase, _: Text) -> bool:
    """ "Ends the race before Bo" seldom speaks of the race that comes just before Bo."""
    complement = phrase.children[-1]
    return any(p.rule == "the_one_after" and p.end == phrase.end for p in complement.left_edge())


@weighs(0.05, "noun_with_relative")
def _is_who_of_a_thing(phrase: Phrase, text: Text) -> bool:
    host, relative = phrase.children
    noun = next((p.children[0].lemma for p in host.walk() if p.rule == "head_noun"), "")
    compound = any(p.rule.endswith("compound") for p in host.left_edge())
    return text.at(relative.start) in ("who", "whom") and not (compound or may_name_people(noun))


@weighs(0.1, "list_at_end")
def _passes_the_following(phrase: Phrase, text: Text) -> bool:
    """Whether a list goes to its nearest noun, though an earlier one announced it."""
    return "following" not in text.of(phrase) and list(text.words[:2]) == ["the", "following"]


@weighs(0.05, "partitive")
def _picks_from_the_whole(phrase: Phrase, text: Text) -> bool:
    """In "two of the cooks, one of whom sings", the singer is one of the two."""
    if (whole := phrase.children[-1]).rule != "part_of_whom":
        return False
    remark = next(child for child in whole.children if child.category == "OfWhom")
    return whole.children[0].rule == "simple_unit" and text.at(remark.start) not in ("each", "all")


@weighs(0.05, "noun_with_adjunct")
def _hides_the_end_counted_from(phrase: Phrase, text: Text) -> bool:
    """In "the second bead from the right", the end belongs to the rank."""
    adjunct = text.of(phrase.children[1])
    return adjunct[:2] == ["from", "the"] and len(adjunct) == 3 and adjunct[2] in _ENDS


@weighs(0.02, "noun_with_relative", "reduced_passive", "noun_with_adjunct")
def _skips_the_one(phrase: Phrase, text: Text) -> bool:
    """In "a cook other than the one | who sings", "the one" needs what follows."""
    return text.of(phrase.children[0])[-2:] in (["the", "one"], ["the", "ones"])


@weighs(0.003, "noun_with_relative")
def _borrows_an_object_for_a_place(phrase: Phrase, text: Text) -> bool:
    """In "sells pies on each day that Bo does", Bo sells no days."""
    elided = phrase.ends_with(*_BORROWING)
    return elided and any(text.at(phrase.start - n) in ("on", "in", "at", "to") for n in (2, 4))


@weighs(0.003, "possessive", "headless_possessive", "headless_plural_possessive", "first_owner")
def _has_a_long_owner(phrase: Phrase, _: Text) -> bool:
    """In "the seat that faces Al's seat", the owner is only Al."""
    inner = list(phrase.children[0].right_edge())[1:]
    return any(p.category in ("NP", "Clause", "VP", "Core") for p in inner)


@weighs(0.002, "the_one_after")
def _is_next_to_no_like_thing(phrase: Phrase, text: Text) -> bool:
    _, noun, order, other = phrase.children
    return _orders_unlike_things(noun, order, other, text)


@weighs(0.01, "noun_with_adjunct")
def _follows_no_like_thing(phrase: Phrase, text: Text) -> bool:
    noun, adjunct = phrase.children
    ordered = next((p for p in adjunct.left_edge() if p.rule == "ordered_noun"), None)
    if ordered is None or text.at(noun.start - 1) != "the" or noun.end - noun.start > 1:
        return False
    order, other = ordered.children
    return not _TEMPORAL.isdisjoint(text.of(order)) and _orders_unlike_things(
        noun, order, other, text
    )


def _orders_unlike_things(host: Phrase, order: Phrase, other: Phrase, text: Text) -> bool:
    """In "leaves the port before noon" or "ends the race ahead of Bo", the doing is ordered."""
    noun, before = host.first_lemma, text.at(host.start - 2)
    if text.is_a("TIME", "NOUN", noun) or before in _INTRODUCING:
        return False
    is_like = {"'s", "that", "one", noun} & set(text.of(other)) and other.rule != "other_subject"
    is_slot = text.is_a("PLACE", "NOUN", noun) and before in ("in", "on", "to", "for", "into")
    spatial = text.at(order.start) in ("above", "below", "behind", "to", "beneath")
    return not (is_like or is_slot or spatial)


@weighs(0.03, "noun_with_relative", "reduced_passive")
def _leaves_its_twin_bare(phrase: Phrase, text: Text) -> bool:
    """In "a year before the year | in which Al left", the second year needs the clause."""
    words = text.of(phrase.children[0])
    return len(words) > 3 and words[-2] == "the" and words[-1] in words[:-2]


@weighs(300, "noun_with_relative")
def _does_the_same_at_a_time(phrase: Phrase, text: Text) -> bool:
    """In "is on duty on any day on which Al is", Al is on duty too."""
    noun, relative = phrase.children
    is_time = text.is_a("TIME", "NOUN", noun.first_lemma) and relative.ends_with("elided_after_be")
    ends = text.at(phrase.end) in (".", ",", ";", "")
    return is_time and ends and text.at(phrase.start - 3) not in ("is", "are", "be", "not", "")


@weighs(0.001, "on_either_side_of", "there_is_on_each_side")
def _has_sides_of_its_own(phrase: Phrase, text: Text) -> bool:
    """What is "on each side of the street" is no neighbour of the street."""
    return text.is_a("TWO_SIDED", "NOUN", text.at(phrase.end - 1))


@weighs(0.03, "that_very_time")
def _is_a_whole_period(phrase: Phrase, text: Text) -> bool:
    """ "That week" is more often the week in which everything happens."""
    return text.at(phrase.end - 1) != "day"


@weighs(0.05, "modified")
def _passes_a_needy_verb(phrase: Phrase, text: Text) -> bool:
    """In "makes soup by adding leeks | to a broth", the adding needs the broth."""
    core, adjunct = phrase.children
    inner = (p for p in core.right_edge() if p.category == "VP")
    link = text.at(adjunct.start)
    needy = {"to": "SENDING", "with": "COMPARING"}.get(link, "")
    verb = next((p for p in inner if text.is_a(needy, "VERB", p.first_lemma)), None)
    return verb is not None and link not in text.of(verb)


@weighs(10, "contact_relative")
def _starts_with_a_pronoun(phrase: Phrase, text: Text) -> bool:
    return text.at(phrase.start) in ("he", "she", "it", "they")


@weighs(0.1, "modified")
def _passes_a_later_verb(phrase: Phrase, _: Text) -> bool:
    """In "decides which songs to put | on a disc", the later verb has the first claim."""
    core, adjunct = phrase.children
    is_asked = any(p.rule in ("asking", "wondering", "deciding_which") for p in core.right_edge())
    return is_asked and adjunct.starts_with("prepositional_phrase")


@weighs(0.03, "modified")
def _leaves_a_pool_vague(phrase: Phrase, text: Text) -> bool:
    """In "picks from among nominees | in four fields", the fields say which nominees."""
    core, adjunct = phrase.children
    is_vague = core.ends_with("pool") and core.ends_with("bare_plural")
    return is_vague and text.at(adjunct.start) in ("in", "from", "at", "with")


@weighs(0.02, "passive_supplement")
def _passes_over_the_object(phrase: Phrase, _: Text) -> bool:
    """In "has five pens, arranged in a line", the pens are arranged."""
    core = phrase.children[0]
    return core.rule == "transitive" and core.children[-1].symbol.startswith("NP[pl")


@weighs(0.02, "gapped_adjunct", "clause")
def _takes_where_for_a_thing(phrase: Phrase, text: Text) -> bool:
    """After a comma, "where" starts a relative clause."""
    return phrase.starts_with("how_clause") and text.at(phrase.start - 1) == ","
