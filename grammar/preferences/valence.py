"""What a verb usually takes."""

from grammar.people import may_name_people, names_people
from grammar.preferences.base import PAST_AUXILIARIES, Phrase, Text, weighs

_COMPLEMENTS = {
    "SENDING": ("to",),
    "PUTTING": ("in", "on", "into", "onto"),
    "SCHEDULING": ("for",),
    "FILLING": ("with",),
}
_JOBS = frozenset("drive navigate steer teach supervise serve lead sing speak perform".split())
_PRESENT = frozenset(["is", "are", "has", "must", "will", "can"])


@weighs(0.01, "transitive_verb")
def _has_needless_object(phrase: Phrase, text: Text) -> bool:
    return text.is_a("OBJECTLESS", "VERB", phrase.first_lemma)


@weighs(0.05, "transitive")
def _has_a_time_for_object(phrase: Phrase, text: Text) -> bool:
    """Who "cooks each week" cooks no weeks."""
    match text.of(phrase.children[-1]):
        case ["each" | "every", noun]:
            return text.is_a("TIME", "NOUN", noun)
    return False


@weighs(0.05, "transitive")
def _robs_the_verb(phrase: Phrase, text: Text) -> bool:
    """In "assigns each call to a van", the verb needs the phrase that the noun could take."""
    classes = (name for name in _COMPLEMENTS if text.is_a(name, "VERB", phrase.first_lemma))
    needed = {word for name in classes for word in _COMPLEMENTS[name]}
    if text.at(phrase.end) in needed:
        return False
    modified = (p for p in phrase.right_edge() if p.rule in ("noun_with_adjunct", "journey_to"))
    return any(text.at(p.children[1].start) in needed for p in modified)


@weighs(0.02, "directed_passive", "purpose")
def _makes_a_verb_of_its_goal(phrase: Phrase, text: Text) -> bool:
    """Who is "assigned to front seats" need not front any."""
    before_to = [*phrase.children[0].right_edge()][-1]
    kinds = ("SENDING", "ANSWERING")
    if text.of(phrase.children[-1])[0] in _JOBS:
        return False
    return before_to.category == "VERB" and any(
        text.is_a(k, "VERB", before_to.lemma) for k in kinds
    )


@weighs(100, "participle_without_comma")
def _says_what_goes_on_meanwhile(phrase: Phrase, text: Text) -> bool:
    """ "Sits facing the door", "leaves the yard carrying a crate", "spends a day sorting mail"."""
    core = phrase.children[0]
    if core.rule == "intransitive":
        return text.is_a("POSING", "VERB", core.first_lemma)
    return core.rule == "transitive" and core.first_lemma in ("leave", "enter", "spend")


@weighs(0.01, "how_clause")
def _makes_a_thing_of_a_condition(phrase: Phrase, text: Text) -> bool:
    """A "when" after a verb seldom starts its object."""
    return text.at(phrase.start) == "when" and text.at(phrase.start - 1) not in ("", "of", "about")


@weighs(0.01, "ordered_gerund")
def _is_lone_gerund(phrase: Phrase, _: Text) -> bool:
    """In "after rowing", the rowing is more likely a thing than something the subject does."""
    return phrase.end - phrase.children[-1].start == 1


@weighs(0.01, "intransitive", "transitive_verb")
def _is_a_lone_past(phrase: Phrase, text: Text) -> bool:
    """Among present tenses, the "shown" or "screened" after a noun is a participle."""
    if not (phrase.symbol.rstrip("^").endswith("[fin]") and text.at(phrase.start).endswith("ed")):
        return False
    is_relative = text.at(phrase.start - 1) in ("who", "that", "which")
    return (
        not is_relative
        and PAST_AUXILIARIES.isdisjoint(text.words)
        and not _PRESENT.isdisjoint(text.words)
    )


@weighs(0.03, "intransitive")
def _has_an_agent(phrase: Phrase, text: Text) -> bool:
    """ "One introduced by Al" introduces nothing."""
    return text.at(phrase.end) == "by" and text.at(phrase.start).endswith("ed")


@weighs(0.01, "share_without_comma")
def _shares_out_a_time(phrase: Phrase, text: Text) -> bool:
    """What is "open five days each week" opens no days."""
    portion = phrase.children[-1].children[0]
    return text.is_a("TIME", "NOUN", [*portion.right_edge()][-1].lemma)


@weighs(50, "merely_exempt")
def _is_under_must(phrase: Phrase, text: Text) -> bool:
    return "must" in text.before(phrase)


@weighs(0.02, "purpose")
def _does_the_job_itself(phrase: Phrase, text: Text) -> bool:
    """Who "hires two cooks to bake" does not mean to bake."""
    core = phrase.children[0]
    if core.rule != "transitive" or not text.is_a("DIRECTING", "VERB", core.first_lemma):
        return False
    heads = (p.first_lemma for p in core.walk() if p.rule == "head_noun")
    noun = next(heads, "")
    if core.first_lemma in ("use", "need", "schedule", "select", "choose", "pick"):
        return core.first_lemma not in ("use", "need") and names_people(noun)
    return may_name_people(noun)


@weighs(0.01, "modified")
def _orders_a_past_by_a_present(phrase: Phrase, _: Text) -> bool:
    """In "the van washed before Al's leaks", the washing is no main verb."""
    core, adjunct = phrase.children
    if not (core.rule == "intransitive" and core.symbol.startswith("Core[fin")):
        return False
    verbs = (p.symbol for p in adjunct.walk() if p.category == "VERB")
    return adjunct.starts_with("ordered_clause") and next(verbs, "") in ("VERB[sg]", "VERB[pl]")


@weighs(0.03, "modified")
def _takes_a_late_of(phrase: Phrase, text: Text) -> bool:
    """An "of" after a noun belongs to the noun."""
    core, adjunct = phrase.children
    last = [*core.right_edge()][-1]
    is_after_noun = last.category in ("NOUN", "NAME") or text.at(core.end - 1) in (",", "—")
    return text.at(adjunct.start) == "of" and is_after_noun


@weighs(0.05, "modified")
def _passes_an_infinitive(phrase: Phrase, _: Text) -> bool:
    """In "has two parcels to leave | at the desk", the place is that of the leaving."""
    core = phrase.children[0]
    is_task = core.ends_with("cast_with_infinitive", "noun_with_infinitive")
    return is_task and core.first_lemma == "have"


@weighs(0.02, "purpose")
def _has_on_purpose(phrase: Phrase, _: Text) -> bool:
    """Who "has two bills to pay" does not have them in order to pay."""
    return phrase.first_lemma in ("have", "contain", "own")


@weighs(0.02, "share_without_comma")
def _shares_out_its_object(phrase: Phrase, _: Text) -> bool:
    """In "needs one cook for lunch and one for dinner", the cooks are the object."""
    core, share = phrase.children
    return core.rule == "intransitive" and share.rule == "placed_shares"


@weighs(0.1, "recipient_passive")
def _loses_its_agent(phrase: Phrase, text: Text) -> bool:
    """Who "is told a tale by Bo" is told it by Bo."""
    modified = (p for p in phrase.right_edge() if p.rule == "noun_with_adjunct")
    return any(text.at(p.children[1].start) == "by" for p in modified)
