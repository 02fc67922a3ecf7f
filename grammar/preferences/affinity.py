"""Nouns that draw a phrase to themselves, away from the verb."""

from grammar.people import names_people
from grammar.preferences.base import Phrase, Text, head_of, weighs

_NEARNESS = ("adjacent", "next", "beside", "opposite", "above", "below", "behind", "beneath")
_TIME_PHRASES = ("time_without_preposition", "modified_time", "time_with_article")
_IDIOMS = (
    ["at", "a", "time"],
    ["on", "the", "basis", "of"],
    ["as", "a", "consequence", "of"],
    ["as", "a", "result", "of"],
    ["on", "the", "hour"],
)


def _last_nouns(phrase: Phrase) -> list[str]:
    """The nouns whose phrases end where this one does, outermost first."""
    nominals = (p for p in phrase.right_edge() if p.category in ("Nom", "SharedNoun"))
    return [noun for noun in map(head_of, nominals) if noun]


def _is_a_time(adjunct: Phrase, text: Text) -> bool:
    first = next((p for p in adjunct.walk() if p.category in ("NOUN", "NAME")), adjunct)
    noun = head_of(adjunct) or first.lemma
    return text.is_a("TIME", "NOUN", noun) or text.is_a("WEEKDAY", "NAME", first.lemma)


def _is_plain(adjunct: Phrase, text: Text) -> bool:
    """A phrase with "same" or "different" compares whole clauses, so it stays with the verb."""
    compares = not {"same", "different", "than"}.isdisjoint(text.of(adjunct))
    is_single = adjunct.rule == "single_adjunct"
    return is_single and adjunct.starts_with("prepositional_phrase") and not compares


@weighs(0.05, "modified")
def _robs_a_noun(phrase: Phrase, text: Text) -> bool:
    """ "Books an interview | with Bo", "attends a talk | on bees"."""
    core, adjunct = phrase.children
    nouns, preposition = _last_nouns(core), text.at(adjunct.start)
    if not (nouns and _is_plain(adjunct, text)):
        return False
    if preposition == "on" and not adjunct.ends_with("bare_singular", "bare_plural", "activity"):
        return False
    if preposition == "for" and text.is_a("SCHEDULING", "VERB", core.first_lemma):
        return False
    if preposition == "to" and text.is_a("SENDING", "VERB", core.first_lemma):
        return False
    hosts = nouns if preposition == "in" else nouns[-1:]
    wanted = any(text.is_a(f"{preposition.upper()}_TAKING", "NOUN", noun) for noun in hosts)
    return wanted and (preposition == "for" or not _is_a_time(adjunct, text))


@weighs(0.05, "modified")
def _robs_a_place(phrase: Phrase, text: Text) -> bool:
    """ "Takes a seat | on the bus", "follows the last child | in the row"."""
    core, adjunct = phrase.children
    if text.at(adjunct.start) not in ("in", "on") or not _is_plain(adjunct, text):
        return False
    whole = head_of(adjunct) or text.at(adjunct.start + 1)
    if not text.is_a("CONTAINER", "NOUN", whole):
        return False
    is_ranked = any(
        p.rule == "quantified" and p.children[-1].starts_with("rank_modifier")
        for p in core.right_edge()
    )
    is_place = any(text.is_a("PLACE", "NOUN", noun) for noun in _last_nouns(core))
    return is_place or (is_ranked and not text.is_a("PUTTING", "VERB", core.first_lemma))


@weighs(0.1, "modified")
def _leaves_an_agent_vague(phrase: Phrase, text: Text) -> bool:
    """In "is sold by one of the shops | in Leeds", the place says which shops."""
    core, adjunct = phrase.children
    if core.rule != "modified" or text.at(adjunct.start) != "in" or _is_a_time(adjunct, text):
        return False
    agent = core.children[-1]
    is_part = agent.ends_with("partitive") and text.at(agent.end - 2) == "the"
    return text.at(agent.start) == "by" and is_part and _is_plain(adjunct, text)


@weighs(0.01, "modified", "equated_with_adjunct")
def _is_near_its_own_subject(phrase: Phrase, text: Text) -> bool:
    """In "no hut is as tall as a tree | next to it", no hut is next to itself."""
    core, adjunct = phrase.children
    words = text.of(adjunct)
    is_near = any(word in _NEARNESS for word in words[:2]) and words[-1] in ("it", "them")
    return is_near and bool(_last_nouns(core))


@weighs(0.005, "place_predicate")
def _makes_a_date_of_a_day(phrase: Phrase, _: Text) -> bool:
    """What "is the first day" is a day, and is not on one."""
    return phrase.starts_with(*_TIME_PHRASES)


@weighs(0.005, "fronted_adjunct")
def _takes_a_time_from_its_preposition(phrase: Phrase, text: Text) -> bool:
    """In "before the first day Al sings", the day is the object of "before"."""
    return phrase.starts_with(*_TIME_PHRASES) and text.at(phrase.start - 1) in ("before", "after")


@weighs(0.02, "reduced_passive")
def _takes_the_scale_of_a_ranking(phrase: Phrase, text: Text) -> bool:
    """In "ranks the wines tasted | from best to worst", the scale is that of the ranking."""
    return phrase.ends_with("on_a_scale") and any(
        word.startswith(("rank", "order", "rate", "sort")) for word in text.before(phrase)
    )


@weighs(0.02, "noun_with_relative")
def _leaves_the_order_bare(phrase: Phrase, text: Text) -> bool:
    host, relative = phrase.children
    is_bare = text.of(host)[-2:] in (["the", "order"], ["the", "way"], ["the", "sequence"])
    return is_bare and relative.rule == "pied_piped_relative"


@weighs(1e-4, "prepositional_phrase")
def _splits_an_idiom(phrase: Phrase, text: Text) -> bool:
    rest = list(text.words[phrase.start :])
    is_cut = phrase.children[0].end == phrase.start + 1
    return is_cut and any(rest[: len(words)] == words for words in _IDIOMS)


@weighs(0.01, "cast_with_participle")
def _takes_what_the_subject_does(phrase: Phrase, text: Text) -> bool:
    """In "visits three towns—A, B, and C—buying a map in each", no town buys."""
    is_subject = text.at(phrase.start - 1) in ("", ",", "of", "and", "are")
    is_last = text.at(phrase.end) in (".", ":") and text.at(phrase.start - 1) != "are"
    return phrase.children[-1].symbol.startswith("VP[ing") and (is_last or not is_subject)


@weighs(0.01, "reduced_progressive")
def _makes_a_thing_use_a_tool(phrase: Phrase, text: Text) -> bool:
    """In "paints a wall using two brushes", the painter uses them."""
    return text.at(phrase.children[-1].start) == "using" and text.at(phrase.end) in (".", ",", ":")


@weighs(150, "kind_of_owner")
def _names_a_kind_of_job(phrase: Phrase, text: Text) -> bool:
    """Who works "as a baker's apprentice" serves no certain baker."""
    before = text.words[max(phrase.start - 2, 0) : phrase.start]
    return list(before) in (["as", "a"], ["as", "an"]) or "one" in before[-1:]


@weighs(50, "equated_with_adjunct")
def _dates_a_relation(phrase: Phrase, text: Text) -> bool:
    """Who "is her partner in week 2" is not in the week."""
    equated, adjunct = phrase.children
    is_owned = text.at(equated.start) in ("its", "his", "her", "their")
    return is_owned and text.at(adjunct.start) in ("in", "on") and _is_a_time(adjunct, text)


@weighs(0.02, "cast_with_infinitive", "noun_with_infinitive")
def _makes_a_task_of_a_worker(phrase: Phrase, text: Text) -> bool:
    """Who "hires two cooks to help" does not help them."""
    verbs = (word.removesuffix("s") for word in text.before(phrase))
    directs = any(
        text.is_a("DIRECTING", "VERB", stem)
        for word in verbs
        for stem in (word, word.removesuffix("d"), word.removesuffix("ed"))
    )
    return directs and names_people(head_of(phrase))


@weighs(0.01, "fronted_adjunct")
def _cuts_a_fronted_phrase(phrase: Phrase, text: Text) -> bool:
    """In "on a trip | to Rome, Al sings", the comma shows where the phrase ends."""
    adjunct, rest = phrase.children[:2]
    links = ("of",) if _is_a_time(adjunct, text) else ("to", "of", "from")
    needs_more = adjunct.ends_with("bare_singular") and text.at(rest.start) == "for"
    return rest.category == "Clause" and (needs_more or text.at(rest.start) in links)


@weighs(0.01, "ordered_clause")
def _stands_beside_an_event(phrase: Phrase, text: Text) -> bool:
    return not {"beside", "above", "below", "behind"}.isdisjoint(text.of(phrase.children[0]))


@weighs(0.02, "modified")
def _has_it_for_a_use(phrase: Phrase, text: Text) -> bool:
    """In "has two cages | for housing birds", the use is that of the cages."""
    core, adjunct = phrase.children
    is_use = text.at(adjunct.start) == "for" and adjunct.starts_with("gerund_adjunct")
    return is_use and core.first_lemma in ("have", "contain", "own")


@weighs(0.1, "reduced_remark")
def _skips_a_counted_noun(phrase: Phrase, _: Text) -> bool:
    """In "a show with four songs, sung in turn", the songs are sung."""
    host = phrase.children[0]
    inner = list(host.right_edge())[1:]
    return any(p.symbol.startswith("Simple[pl") and p.starts_with("numeral") for p in inner)


@weighs(0.02, "modified")
def _takes_the_dates_of_a_period(phrase: Phrase, text: Text) -> bool:
    """ "During the period | from May through July"."""
    core, adjunct = phrase.children
    return adjunct.starts_with("stretch_of_time") and text.at(core.end - 1) == "period"


@weighs(0.02, "noun_with_adjunct")
def _takes_a_means(phrase: Phrase, text: Text) -> bool:
    """Who "goes to a fair by tram" goes by tram."""
    adjunct = phrase.children[-1]
    is_short = adjunct.end - adjunct.start == 2 and adjunct.ends_with("bare_singular")
    return is_short and text.at(adjunct.start) == "by"
