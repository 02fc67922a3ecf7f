"""What the likeliest readings of a passage suggest about the shape of its game."""

from collections import Counter
from collections.abc import Iterator, Sequence

from grammar.numbers import cardinal
from grammar.operations import constants, subformulas
from grammar.orders import order_of_rank
from grammar.terms import Atom, Const, Count, Equal, Formula, Quant
from interpreter.games.amounts import with_amounts_ordered
from interpreter.games.cast.gathering import CHOOSING
from interpreter.games.cast.likeness import are_parallel
from interpreter.games.cast.usage import lemmas_of, words_in
from interpreter.games.cast.verbs import sorts_of
from interpreter.games.directions import glosses
from interpreter.games.domains import is_placing
from interpreter.games.evidence import description, words_of
from interpreter.games.passage import Passage, best_formulas
from interpreter.games.sorts import Cast
from interpreter.games.words import (
    ACROSS,
    CLOSING,
    DENYING,
    OPENING,
    SIDES,
    STEPS,
)
from interpreter.games.world import Entity
from scope.places import Place, places, source_of

_IN_TURN: tuple[str, ...] = (
    "one after",
    "in sequence",
    "sequentially",
    "successively",
    "one by one",
)
_IN_TURN += ("in a row", "one behind", "in turn", "side by side", "in succession")
_AT_ONCE = ("at the same time", "at once", "simultaneously", "concurrently")
_OF_CHOICE = CHOOSING | {"selection", "choice", "among", "available", "draw", "candidate", "pool"}
_RANKING = frozenset({"rank", "ranking", "finish", "rate", "standing", "prize"})
_LINES = ("rows", "sides", "opposite", "facing")
_MEMBER_NOUNS = ("person", "member", "man", "woman", "player")


class Signs:
    def __init__(self, passage: Passage) -> None:
        described, ruled = passage.sentences[: passage.setup], passage.sentences[passage.setup :]
        self.setup = [f for sentence in described for f in best_formulas(sentence)]
        self.rules = [c.raw for s in ruled for c in s.candidates[:1] or s.pieces]
        self.rules = [with_amounts_ordered(f, passage.casts[0]) for f in self.rules]
        self.words = {word for f in (*self.setup, *self.rules) for word in words_of(f)}
        typed = [word.lower() for sentence in described for word in words_in(sentence.text)]
        self.typed = set(typed)
        self._texts = [sentence.text for sentence in described]
        self.lemmas = {lemma for word in self.typed for lemma in lemmas_of(word)}
        self.spelt = [n for word in typed if word.isalpha() and (n := cardinal([word]))]
        said = " ".join(sentence.text for sentence in described).lower()
        has_no_ties = "no two" in said and any(phrase in said for phrase in _AT_ONCE)
        self.in_turn = has_no_ties or _is_one_at_a_time(typed) or any(p in said for p in _IN_TURN)
        self.speak_of_choice = not _OF_CHOICE.isdisjoint(self.typed | self.words)
        self.glosses = glosses(self.setup)
        self.atoms = [n for f in self.rules for n in subformulas(f) if isinstance(n, Atom)]
        predicates = [atom.predicate for atom in self.atoms]
        self.orders = [p.name for p in predicates if p.kind == "order"]
        self.orders += [order_of_rank(p.name) for p in predicates if p.kind == "rank"]
        self.orders_things = bool(self.orders) or any(
            p.name == "adjacent" or (p.name in STEPS and p.kind == "adjective") for p in predicates
        )

        ends = (p for p in predicates if p.name in OPENING | CLOSING)
        has_ends = any(
            "with" in p.roles or {"subj", "obj"} <= {*p.roles} for p in ends
        )  # "the fugue opens a concert"
        self.orders_things |= has_ends
        self.in_turn |= has_ends

        said_in_rules = {w for p in predicates for w in (p.name, *p.roles, *p.modifiers)}
        placings = (a for a in self.atoms if a.predicate.name == "place" and a.role("subj"))
        self.speak_of_ranks = any(a.role("occasion") for a in placings) or bool(
            self.words & _RANKING
        )
        self.take_sides = said_in_rules >= set(SIDES)
        self.speak_of_facing = not ACROSS.isdisjoint(said_in_rules)
        is_plane = {"adjacent", "above"} <= said_in_rules or self.speak_of_facing
        self.speak_of_lines = is_plane or not self.typed.isdisjoint(_LINES)

    def exact_counts(self) -> Iterator[tuple[Place, Quant, int]]:
        for place in (place for f in self.setup for place in places(f)):
            q = place.node
            if isinstance(q, Quant) and q.count and q.count.low == q.count.high:
                yield place, q, q.count.low

    def sizes(self) -> dict[int, float]:
        """The numbers of the set-up, with the cost of taking each for the size of a group."""
        sizes = {number: 1.2 for _, _, number in self.exact_counts()}
        for word in sorted(self.words):  # "a five-person committee"
            number, _, noun = word.partition(" ")
            if number.isdecimal() and noun in _MEMBER_NOUNS:
                sizes[int(number)] = -1.0
            elif number.isdecimal() and noun in ("day", "week", "hour") and 1 < int(number) < 4:
                sizes.setdefault(int(number), 0.5)  # "two-day courses"
        if not self.typed.isdisjoint(("pair", "pairs")):
            sizes[2] = min(sizes.get(2, 0.0), 0.0)
        return sizes

    @property
    def numbers(self) -> list[int]:
        """Those that the set-up spells out."""
        return sorted(set(self.spelt))

    def join(self, words: Sequence[str]) -> bool:
        """Whether the set-up uses these words alike: "a starter and a dessert"."""
        return are_parallel(words[:2], self._texts, "")

    def lesser_words(self) -> list[str]:
        """The verbs and adjectives that the rules use less than their commonest."""
        said = (a.predicate for a in self.atoms if a.predicate.kind in ("verb", "adjective"))
        words = Counter(p.name for p in said if p.name not in DENYING)
        return [word for word, _ in words.most_common()[1:] if word != "be"]

    def tallies(self, cast: Cast, rows: int) -> Iterator[dict[Entity, int]]:
        """ "Four hens and three ducks": numbers of each kind that add up to all the rows."""
        found: dict[tuple[int, ...], dict[Entity, int]] = {}
        for place, q, number in self.exact_counts():
            nouns, words = description(q.restrictor, q.var)
            kinds = tuple(sorted({m for word in (*nouns, *words) for m in cast.named(word)[:1]}))
            if kinds and not each_of(cast, place):
                found.setdefault(tuple(kind.sort for kind in kinds), {}).setdefault(kinds, number)
        return (tally for tally in found.values() if len(tally) > 1 and sum(tally.values()) == rows)

    def tell_apart(self, cast: Cast, sort: int) -> bool:
        """Whether the members of a sort have names, or the rules order them or use their numbers."""
        named = (m for atom in self.atoms for c in constants(atom) for m in cast.named(c.name))
        return (
            not cast.sorts[sort].anonymous
            or any(member.sort == sort for member in named)
            or any(sort in sorts for sorts in self.placed(cast))
        )

    def placed(self, cast: Cast) -> Iterator[list[int]]:
        """The sort of each thing that the rules put in order; for an event, those that take part."""
        for f in self.rules:
            atoms = [node for node in subformulas(f) if isinstance(node, Atom)]
            events = {atom.role("occasion"): atom.args for atom in atoms}
            for term in (term for atom in atoms if is_placing(atom) for term in atom.args):
                yield [s for thing in events.get(term, [term]) for s in sorts_of(cast, thing, f)]

    def are_alike(self, cast: Cast, hub: tuple[int, ...]) -> bool:
        """Whether nothing but their kinds tells the rows apart."""
        has_scale = any(sort.ordered for s, sort in enumerate(cast.sorts) if s not in hub)
        in_order = (self.orders_things and not has_scale) or self.in_turn
        return len(hub) == 1 and not (in_order or self.tell_apart(cast, hub[0]))

    def owners(self, cast: Cast) -> dict[str, int]:
        """For each noun, the sort whose members are said to have one each."""
        ones = (
            (place, q)
            for f in self.setup
            for place in places(f)
            if isinstance(q := place.node, Quant)
            if q.count == Count(1, 1) or (q.kind == "exists" and not source_of(q).plural)
        )
        found = ((nouns_of(q), each_of(cast, place)) for place, q in ones)
        return {nouns[0]: sorts[0] for nouns, sorts in found if nouns and len(sorts) == 1}

    def counted(self) -> Iterator[Quant]:
        """The quantifiers of the rules that allow for several."""
        nodes = (n for f in self.rules for n in subformulas(f) if isinstance(n, Quant))
        return (q for q in nodes if q.count and (q.count.high or q.count.low) > 1)

    def descriptions(self) -> Iterator[Quant]:
        nodes = (node for f in self.rules for node in subformulas(f))
        return (q for q in nodes if isinstance(q, Quant) and "definite" in source_of(q).traits)


def _is_one_at_a_time(words: list[str]) -> bool:
    """Unlike "four weeks at a time"."""
    ends = (n for n in range(len(words)) if words[n : n + 3] == ["at", "a", "time"])
    return any({"one", "single"} & set(words[max(0, end - 4) : end]) for end in ends)


def nouns_of(q: Quant) -> list[str]:
    """Those of "five of them" are those of the things that they are among."""
    whole = q.restrictor
    if isinstance(whole, Quant) and isinstance(whole.body, Equal):
        return nouns_of(whole)
    return description(q.restrictor, q.var)[0]


def sorts_in(cast: Cast, atom: Atom, f: Formula) -> tuple[int, ...]:
    words = [term.name for term in atom.args if isinstance(term, Const)]
    words += [noun for term in atom.args for noun in description(f, term)[0][:1]]
    found = {s for w in words for s in (cast.sorts_named(w) or [m.sort for m in cast.named(w)])[:1]}
    p = atom.predicate
    said = cast.named(p.participle) or cast.named(p.name) * (p.kind != "noun") or cast.doing(p.name)
    return tuple(sorted(found | {member.sort for member in said[:1]}))


def each_of(cast: Cast, place: Place) -> tuple[int, ...]:
    """The sorts over all of which something is said."""
    above: Iterator[Formula] = (
        n for n, child in place.steps() if child is getattr(n, "body", None)
    )
    every = (n for n in above if isinstance(n, Quant) and n.kind == "forall")
    return tuple(
        sorted({s for q in every for noun in nouns_of(q)[:1] for s in cast.sorts_named(noun)})
    )
