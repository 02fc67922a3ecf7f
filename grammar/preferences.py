"""What a PCFG cannot see: how the words of a sentence bear on the choice between its trees."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import log
from typing import NamedTuple

from grammar.english import English
from grammar.expansion import category_of
from grammar.lexicon import Word
from grammar.numbers import cardinal
from grammar.pcfg import Derivation, Edge
from grammar.people import may_name_people

_DISTANCE = 0.02  # per token passed over, so that a modifier takes the nearer of two like hosts
_UNLIKE_TWIN = log(0.01)
_SKIPPED_HOST = log(0.05)
_SKIPPED_VERB = log(0.1)
_SKIPPED_NOUN = log(0.3)
_LIKE_CONJUNCTS = log(4)
_CONJUNCTIONS = ("and", "or", "but", "nor", "or else", ", and")
_TEMPORAL = frozenset(["before", "after", "earlier", "later", "prior", "following"])
_COMPLEMENTS = {"SENDING": ("to",), "PUTTING": ("in", "on", "into", "onto")}
_ARRIVING = ("arrive", "come", "get", "land", "return")
_POINTING = ("the", "some", "any", "a", "an", "no", "each", "every")


class _Phrase(NamedTuple):
    """A node of a derivation. A word has no rule."""

    symbol: str
    rule: str
    start: int
    end: int
    children: tuple[_Phrase, ...] = ()
    lemma: str = ""

    @property
    def category(self) -> str:
        return category_of(self.symbol)

    def walk(self) -> Iterator[_Phrase]:
        pending = [self]
        while pending:
            yield (phrase := pending.pop())
            pending += phrase.children[::-1]

    def right_edge(self) -> Iterator[_Phrase]:
        yield self
        if self.children:
            yield from self.children[-1].right_edge()

    def left_edge(self) -> Iterator[_Phrase]:
        yield self
        if self.children:
            yield from self.children[0].left_edge()


class Preferences:
    """For the trees of one sentence, which share most phrases. `words` are its tokens in lower case."""

    def __init__(self, english: English, words: Sequence[str]) -> None:
        self._english, self._words = english, words
        self._judged: dict[Derivation, tuple[_Phrase, float]] = {}

    def of(self, derivation: Derivation) -> float:
        """The log of a factor on the tree's probability."""
        phrase, score = self._judge(derivation)
        return score + _UNLIKE_TWIN * _unlike_twins(phrase.walk(), self._words)

    def _own(self, phrase: _Phrase) -> float:
        english, words = self._english, self._words
        return (
            -_DISTANCE * (phrase.children[-1].start - phrase.start)
            + _SKIPPED_HOST * _skips_its_host(english, phrase, words)
            + _UNLIKE_TWIN * _repeats_preposition(phrase, words)
            + _SKIPPED_VERB * _skips_a_verb(phrase)
            + _SKIPPED_VERB * _orders_its_object(phrase)
            + _SKIPPED_NOUN * _skips_a_noun(phrase)
            + _SKIPPED_HOST * _takes_that_for_article(phrase, words)
            + _SKIPPED_HOST * _picks_from_the_whole(phrase, words)
            + _SKIPPED_HOST * _is_who_of_a_thing(phrase, words)
            + _SKIPPED_VERB * _passes_the_following(phrase, words)
            + _UNLIKE_TWIN * _has_needless_object(english, phrase)
            + _SKIPPED_HOST * _robs_the_verb(english, phrase, words)
            + _UNLIKE_TWIN * _splits_a_label(phrase, words)
            + _SKIPPED_NOUN * _strands_what_there_is(phrase, words)
            + _SKIPPED_VERB * _has_needless_comma(phrase)
            + _UNLIKE_TWIN * _splits_a_bound(phrase, words)
            + _UNLIKE_TWIN * _is_lone_gerund(phrase)
            + _UNLIKE_TWIN * _splits_a_list(phrase)
            + _SKIPPED_HOST * _parts_like_conjuncts(phrase, words)
            + _UNLIKE_TWIN * _blurs_two_plurals(phrase)
            + _UNLIKE_TWIN * _orders_its_goal(phrase)
            + _SKIPPED_VERB * _ends_in_a_participle(phrase, words)
            + _SKIPPED_HOST * _misses_a_gap(phrase, words)
            + _UNLIKE_TWIN * _splits_a_measure(phrase)
            + _SKIPPED_HOST * _splits_a_compound(phrase)
            + _SKIPPED_VERB * _makes_a_verb_of_its_goal(english, phrase)
            + _UNLIKE_TWIN * _splits_a_passive(phrase, words)
            + _SKIPPED_HOST * _has_a_time_for_object(english, phrase, words)
            + _UNLIKE_TWIN * _splits_both(phrase, words)
            + _LIKE_CONJUNCTS * _has_like_conjuncts(phrase, words)
        )

    def _judge(self, node: Derivation | Edge) -> tuple[_Phrase, float]:
        """The node as a phrase, and the score of all the phrases in it."""
        if isinstance(node, Edge):
            lemma = node.value.lemma if isinstance(node.value, Word) else ""
            return _Phrase(node.terminal, "", node.start, node.end, lemma=lemma), 0.0
        if node not in self._judged:
            children, scores = zip(*map(self._judge, node.children), strict=True)
            phrase, score = children[0], sum(scores)
            if rule := self._english.sources[node.rule]:
                symbol = self._english.pcfg.rules[node.rule].lhs
                phrase = _Phrase(symbol, rule, node.start, node.end, children)
                score += self._own(phrase)
            self._judged[node] = phrase, score
        return self._judged[node]


def _unlike_twins(phrases: Iterable[_Phrase], words: Sequence[str]) -> int:
    """How many pairs of words recur with another structure, as "van from" may in two places."""
    uses: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    for phrase in phrases:
        if phrase.rule == "prepositional_phrase" and phrase.start:
            uses[tuple(words[phrase.start - 1 : phrase.start + 1])].add(phrase.symbol.rstrip("^"))
        elif phrase.rule in ("intransitive", "transitive_verb"):
            uses[phrase.children[0].lemma,].add(phrase.rule)
    return sum(len(kinds) > 1 for kinds in uses.values())


def _skips_its_host(english: English, phrase: _Phrase, words: Sequence[str]) -> bool:
    """Whether an adjunct modifies a verb although a later word has a claim on it."""
    if phrase.rule != "modified":
        return False
    core, adjunct = phrase.children
    opening = {p.rule for p in adjunct.left_edge()}
    inner = list(core.right_edge())[1:]
    if any(p.rule.startswith("reduced_") for p in inner) and inner[-1].category == "VERB":
        return True  # "the fair held | on Monday"
    if words[max(0, core.end - 2) : core.end] in (["the", "one"], ["the", "ones"]):
        return True
    host = next((p for p in reversed(inner) if p.rule == "quantified"), None)
    if host is None or inner[-1].category != "NOUN":
        return False
    noun, first = inner[-1].lemma, words[adjunct.start]
    if "ordered_phrase" in opening:
        if any(p.rule == "other_subject" for p in adjunct.right_edge()):
            return False  # "after Bo does" is a clause
        places = {"PLACE", "TIME"} & _classes(english, "NOUN", noun)
        recurs = words[host.end - 1] in words[host.end :]
        spatial = not _TEMPORAL.intersection(words[adjunct.start : adjunct.start + 4])
        located = spatial and words[host.start - 1] in ("in", "on", "at")
        plain = host.end - host.start == 2 and words[host.start] in _POINTING
        return plain and bool(places or recurs or located)
    is_standard = any(p.rule in ("other_noun_phrase", "sequence_verb") for p in core.right_edge())
    if is_standard and words[host.start : host.end - 1] == ["the"]:
        return any(word.startswith(noun) for word in words[: host.start])
    verb = next(p for p in core.walk() if not p.children).lemma
    is_copular = core.symbol.startswith("Core[adj")
    if first == "by":
        return not core.symbol.startswith("Core[pass") and "gerund_adjunct" not in opening
    if first == "with":
        amount = words[adjunct.start + 1]
        counted = amount in ("exactly", "at") or cardinal([amount]) is not None
        return verb == "have" or (counted and words[host.start] in ("a", "an"))
    return first in ("from", "for") and (is_copular or verb in ("have", "contain"))


def _skips_a_verb(phrase: _Phrase) -> bool:
    """Whether an adjunct modifies a noun past that noun's own clause: "cook who works | in Rome"."""
    if phrase.rule not in ("noun_with_adjunct", "fused_and_modified", "everyone_there"):
        return False
    host, modifier = phrase.children
    is_adjunct = any(p.category in ("Adjunct", "Whereabouts") for p in modifier.left_edge())
    return is_adjunct and any(p.category == "Core" for p in host.right_edge())


def _skips_a_noun(phrase: _Phrase) -> bool:
    """Whether a clause modifies a noun past a new one: "cook in a van | that leaks"."""
    if phrase.rule not in ("noun_with_relative", "reduced_passive", "reduced_progressive"):
        return False
    inner = (p for p in phrase.children[0].right_edge() if p.rule == "quantified")
    return any(p.children[0].rule == "indefinite" for p in inner)


def _strands_what_there_is(phrase: _Phrase, words: Sequence[str]) -> bool:
    """In "there is no room in the inn | that leaks", the clause is about what there is."""
    if words[0] != "there" or phrase.rule != "quantified" or words[phrase.start] != "the":
        return False
    nominal = phrase.children[-1]
    return nominal.rule == "noun_with_relative" and nominal.children[-1].rule.startswith("subject")


def _blurs_two_plurals(phrase: _Phrase) -> bool:
    """To sell "stamps and coins" is to sell some of each, not some things of either kind."""
    if phrase.rule != "transitive":
        return False
    opening = [p.rule for p in phrase.children[-1].left_edge()]
    return ("bare_plural", "nouns_and") in zip(opening, opening[1:], strict=False)


def _orders_its_goal(phrase: _Phrase) -> bool:
    """In "arrives at the inn before Bo", what comes before Bo is the arriving."""
    if phrase.rule != "modified" or [*phrase.left_edge()][-1].lemma not in _ARRIVING:
        return False
    return any(p.rule == "the_one_after" for p in phrase.right_edge())


def _is_who_of_a_thing(phrase: _Phrase, words: Sequence[str]) -> bool:
    if phrase.rule != "noun_with_relative":
        return False
    host, relative = phrase.children
    noun = next((p.children[0].lemma for p in host.walk() if p.rule == "head_noun"), "")
    compound = any(p.rule.endswith("compound") for p in host.left_edge())
    return words[relative.start] in ("who", "whom") and not (compound or may_name_people(noun))


def _passes_the_following(phrase: _Phrase, words: Sequence[str]) -> bool:
    """Whether a list goes to its nearest noun, though an earlier one announced it."""
    if phrase.rule != "list_at_end" or "following" in words[phrase.start : phrase.end]:
        return False
    return list(words[:2]) == ["the", "following"]


def _orders_its_object(phrase: _Phrase) -> bool:
    """ "Ends the race before Bo" seldom speaks of the race that comes just before Bo."""
    if phrase.rule != "transitive":
        return False
    complement = phrase.children[-1]
    return any(p.rule == "the_one_after" and p.end == phrase.end for p in complement.left_edge())


def _has_like_conjuncts(phrase: _Phrase, words: Sequence[str]) -> bool:
    """Whether what stands before "and" starts as what follows it does."""
    if len(phrase.children) < 3 or phrase.children[-2].lemma not in _CONJUNCTIONS:
        return False
    first = next((child for child in phrase.children[:-2] if child.rule), None)
    last = phrase.children[-1]
    if first is None or words[first.start] != words[last.start]:
        return False
    return last.category in ("Single", "Stacked", "Cluster") or words[last.start] == "each"


def _repeats_preposition(phrase: _Phrase, words: Sequence[str]) -> bool:
    """Whether a verb takes "in May and Bo" and then "in June", which a second clause would explain."""
    if phrase.rule != "modified" or phrase.children[0].rule not in ("modified", "place_predicate"):
        return False
    earlier, adjunct = phrase.children[0].children[-1], phrase.children[1]
    coordinated = any(
        p.category == "Coordination" or p.rule == "unit_but" for p in earlier.right_edge()
    )
    return coordinated and words[earlier.start] == words[adjunct.start]


def _takes_that_for_article(phrase: _Phrase, words: Sequence[str]) -> bool:
    """In "the day that stew is served", the "that" starts the clause and points to no stew."""
    if phrase.rule not in ("contact_relative", "time_with_clause", "time_with_clause_first"):
        return False
    return words[phrase.children[-1].start] == "that"


def _picks_from_the_whole(phrase: _Phrase, words: Sequence[str]) -> bool:
    """In "two of the cooks, one of whom sings", the singer is one of the two."""
    if phrase.rule != "partitive" or (whole := phrase.children[-1]).rule != "part_of_whom":
        return False
    remark = next(child for child in whole.children if child.category == "OfWhom")
    return whole.children[0].rule == "simple_unit" and words[remark.start] not in ("each", "all")


def _classes(english: English, category: str, lemma: str) -> set[str]:
    return set(english.lexicon.classes.get(f"{category} {lemma}", ()))


def _has_needless_object(english: English, phrase: _Phrase) -> bool:
    if phrase.rule != "transitive_verb":
        return False
    return "OBJECTLESS" in _classes(english, "VERB", phrase.children[0].lemma)


def _robs_the_verb(english: English, phrase: _Phrase, words: Sequence[str]) -> bool:
    """In "assigns each call to a van", the verb needs the phrase that the noun could take."""
    if phrase.rule != "transitive":
        return False
    classes = _classes(english, "VERB", next(p for p in phrase.walk() if not p.children).lemma)
    needed = {word for name in classes for word in _COMPLEMENTS.get(name, ())}
    if needed.intersection(words[phrase.end : phrase.end + 1]):
        return False
    modified = (p for p in phrase.right_edge() if p.rule in ("noun_with_adjunct", "journey_to"))
    return any(words[p.children[1].start] in needed for p in modified)


def _splits_a_label(phrase: _Phrase, words: Sequence[str]) -> bool:
    """Whether the 2 of "route 2" starts a clause about the route."""
    return phrase.rule == "contact_relative" and words[phrase.start].isdigit()


def _has_needless_comma(phrase: _Phrase) -> bool:
    """A comma seldom parts just two noun phrases: "taller than Al, or else Bo is"."""
    if phrase.rule not in ("units_and", "units_or") or phrase.children[0].rule != "first_unit":
        return False
    return phrase.children[1].lemma == "," and phrase.end - phrase.start <= 5


def _splits_a_bound(phrase: _Phrase, words: Sequence[str]) -> bool:
    """Whether "more than one" is read as an order."""
    after = words[phrase.end + 1 : phrase.end + 2]
    return phrase.rule == "more_than_by_itself" and cardinal(after) is not None


def _is_lone_gerund(phrase: _Phrase) -> bool:
    """In "after rowing", the rowing is more likely a thing than something the subject does."""
    return phrase.rule == "ordered_gerund" and phrase.end - phrase.children[-1].start == 1


def _splits_a_list(phrase: _Phrase) -> bool:
    """Whether the list of "the talks by Al, Bo, and Cy" is taken to start at Bo."""
    if phrase.rule not in ("list_after_comma", "next_unit"):
        return False
    first, rest = phrase.children[0], phrase.children[-1]
    inner = {p.rule for p in first.right_edge()}
    if phrase.rule == "next_unit" and not any(p.rule == "proper_name" for p in rest.left_edge()):
        return False
    return {"proper_name", "prepositional_phrase"} <= inner


def _parts_like_conjuncts(phrase: _Phrase, words: Sequence[str]) -> bool:
    """In "has a talk with Al and one with Bo", the second "with" is no more the verb's than the first."""
    if phrase.rule != "modified":
        return False
    core, adjunct = phrase.children
    objects = next((p for p in core.right_edge() if p.rule == "units_and"), None)
    if objects is None or not any(p.rule == "prepositional_phrase" for p in adjunct.left_edge()):
        return False
    earlier, last = objects.children[0], objects.children[-1]
    preposition = words[adjunct.start]
    return preposition in words[earlier.start : earlier.end] and (
        preposition not in words[last.start : last.end]
    )


def _ends_in_a_participle(phrase: _Phrase, words: Sequence[str]) -> bool:
    """In "a member serving as chair" there is no member serving."""
    if phrase.rule != "compound" or not words[phrase.end - 1].endswith("ing"):
        return False
    return any(word in ("as", "from", "the", "a") for word in words[phrase.end : phrase.end + 1])


def _misses_a_gap(phrase: _Phrase, words: Sequence[str]) -> bool:
    """In "Al sings in May, Bo in June", Bo sings too."""
    if phrase.rule != "bare_absolute":
        return False
    clause, absolutes = phrase.children[0], phrase.children[-1]
    places = (p.children[-1] for p in absolutes.walk() if p.rule == "verbless_absolute")
    return any(words[place.start] in words[clause.start : clause.end] for place in places)


def _splits_a_measure(phrase: _Phrase) -> bool:
    """Whether "two days before Bo" is read as two adjuncts."""
    if phrase.rule != "modified":
        return False
    core, adjunct = phrase.children
    times = (p for p in core.right_edge() if p.rule in ("duration", "time_without_preposition"))
    counted = any(p.category == "Amount" for time in times for p in time.left_edge())
    return counted and any(p.rule == "ordered_phrase" for p in adjunct.left_edge())


def _splits_a_compound(phrase: _Phrase) -> bool:
    """Whether the second noun of "the opening credits" starts a clause about the first."""
    is_bare = any(p.rule in ("bare_plural", "bare_singular") for p in phrase.left_edge())
    return phrase.rule == "contact_relative" and is_bare


def _makes_a_verb_of_its_goal(english: English, phrase: _Phrase) -> bool:
    """Who is "assigned to front seats" need not front any."""
    if phrase.rule == "purpose" and phrase.children[0].rule != "passive":
        return False
    verb = next(p for p in phrase.left_edge() if not p.children).lemma
    return phrase.rule in ("directed_passive", "purpose") and (
        "SENDING" in _classes(english, "VERB", verb)
    )


def _splits_a_passive(phrase: _Phrase, words: Sequence[str]) -> bool:
    """Whether the "taught" of "is taught" is a past tense."""
    is_past = phrase.symbol in ("Core[fin]", "Transitive[fin]") and not phrase.children[0].rule
    return is_past and phrase.start > 0 and words[phrase.start - 1] in ("is", "are", "was", "were")


def _has_a_time_for_object(english: English, phrase: _Phrase, words: Sequence[str]) -> bool:
    """Who "cooks each week" cooks no weeks."""
    if phrase.rule != "transitive" or (thing := phrase.children[-1]).end - thing.start != 2:
        return False
    is_time = "TIME" in _classes(english, "NOUN", words[thing.end - 1])
    return is_time and words[thing.start] in ("each", "every")


def _splits_both(phrase: _Phrase, words: Sequence[str]) -> bool:
    """ "Both cats and dogs" are not two animals."""
    return phrase.rule == "nouns_and" and phrase.start > 0 and words[phrase.start - 1] == "both"
