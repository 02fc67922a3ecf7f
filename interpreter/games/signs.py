"""What the likeliest readings of a passage suggest about the shape of its game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, starmap
from math import prod
from operator import mul

from grammar.numbers import cardinal
from grammar.operations import conjuncts, constants, subformulas
from grammar.orders import order_of_rank
from grammar.people import names_people
from grammar.terms import Atom, Const, Count, Equal, Formula, Implies, Not, Or, Quant, Term
from interpreter.games.amounts import with_amounts_ordered
from interpreter.games.cast.likeness import are_parallel
from interpreter.games.cast.usage import lemmas_of, words_in
from interpreter.games.cast.wanting import is_meaningless
from interpreter.games.directions import glosses
from interpreter.games.domains import is_placing
from interpreter.games.evidence import description, words_of
from interpreter.games.passage import Passage, best_formulas
from interpreter.games.sorts import Cast, Sort
from interpreter.games.words import (
    ACROSS,
    DENYING,
    FELLOWS,
    GENERAL_NOUNS,
    PLACE_NOUNS,
    SIDES,
    STEPS,
)
from interpreter.games.world import Entity
from scope.places import Place, places, source_of

_IN_TURN: tuple[str, ...] = (
    "at a time",
    "one after",
    "in sequence",
    "sequentially",
    "successively",
    "one by one",
)
_IN_TURN += ("in a row", "one behind", "in turn", "side by side", "in succession")
_CHOOSING = frozenset({"select", "selection", "choose", "choice", "pick", "among", "available"})
_CHOOSING |= {"draw", "candidate", "pool"}
_RANKING = frozenset({"rank", "ranking", "finish", "rate", "standing", "prize"})
_LINES = ("rows", "sides", "opposite", "facing")
_MOST_OVER = 3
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
        self._spelt = [n for word in typed if word.isalpha() and (n := cardinal([word]))]
        said = " ".join(sentence.text for sentence in described).lower()
        self.in_turn = any(phrase in said for phrase in _IN_TURN)
        self.speak_of_choice = not _CHOOSING.isdisjoint(self.typed | self.words)
        self.glosses = glosses(self.setup)
        self._atoms = [n for f in self.rules for n in subformulas(f) if isinstance(n, Atom)]
        predicates = [atom.predicate for atom in self._atoms]
        self.orders = [p.name for p in predicates if p.kind == "order"]
        self.orders += [order_of_rank(p.name) for p in predicates if p.kind == "rank"]
        self.orders_things = bool(self.orders) or any(
            p.name == "adjacent" or (p.name in STEPS and p.kind == "adjective") for p in predicates
        )

        said_in_rules = {w for p in predicates for w in (p.name, *p.roles, *p.modifiers)}
        placings = (a for a in self._atoms if a.predicate.name == "place" and a.role("subj"))
        self.speak_of_ranks = any(a.role("occasion") for a in placings) or bool(
            self.words & _RANKING
        )
        self.take_sides = said_in_rules >= set(SIDES)
        self.speak_of_facing = not ACROSS.isdisjoint(said_in_rules)
        is_plane = {"adjacent", "above"} <= said_in_rules or self.speak_of_facing
        self.speak_of_lines = is_plane or not self.typed.isdisjoint(_LINES)

    def _exact_counts(self) -> Iterator[tuple[Place, Quant, int]]:
        for place in (place for f in self.setup for place in places(f)):
            q = place.node
            if isinstance(q, Quant) and q.count and q.count.low == q.count.high:
                yield place, q, q.count.low

    def chosen(self, cast: Cast, sort: Sort) -> int | None:
        """How many of a sort the set-up picks, if that is fewer than all."""
        for place, q, number in self._exact_counts():
            atoms = (n for n in subformulas(q.body) if isinstance(n, Atom) and q.var in n.args)
            acts = any(a.predicate.kind == "verb" and a.predicate.name != "be" for a in atoms)
            if (
                q.source
                and 2 < number < len(sort.members)
                and not set(_nouns(q)).isdisjoint(sort.nouns)
                and not _each_of(cast, place)
                and not self._is_share(cast, sort, place, number)
                and (acts or self.speak_of_presence(cast, cast.sorts.index(sort)))
            ):
                return number
        return None

    def _is_share(self, cast: Cast, sort: Sort, place: Place, number: int) -> bool:
        """Whether a number tells how many go one way, while the rest go another."""
        q, sentence = place.node, (*place.above, place.node)[0]
        assert isinstance(q, Quant)
        beside = [
            count
            for each, other, count in self._exact_counts()
            if (*each.above, other)[0] is sentence and not set(_nouns(other)).isdisjoint(sort.nouns)
        ]
        if any(len(group.members) * number == len(sort.members) for group in cast.sorts):
            return not self.speak_of_choice
        if len(sort.members) in beside or self.speak_of_choice:  # "four of the six"
            parts = [count for count in beside if count < len(sort.members)]
            return sum(parts) == len(sort.members)
        atoms = (n for n in subformulas(q.body) if isinstance(n, Atom) and q.var in n.args)
        others = {s for atom in atoms for s in _sorts_in(cast, atom, sentence)}
        groups = (cast.sorts[s] for s in others if cast.sorts[s] is not sort)
        return sum(beside) == len(sort.members) or any(
            len(group.members) * number <= len(sort.members) + number for group in groups
        )

    def sizes(self) -> dict[int, float]:
        """The numbers of the set-up, with the cost of taking each for the size of a group."""
        sizes = {number: 1.2 for _, _, number in self._exact_counts()}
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
        return sorted(set(self._spelt))

    def join(self, words: Sequence[str]) -> bool:
        """Whether the set-up uses these words alike: "a starter and a dessert"."""
        return are_parallel(words[:2], self._texts, "")

    def lack_room(self, cast: Cast, hub: int) -> bool:
        """Whether the numbers leave a few members over: seven people, and two teams of three."""
        counts = Counter(self._spelt)
        counts -= Counter(len(s.members) for s in cast.sorts if not s.quality)
        counts -= Counter(map(len, set(cast.subtypes.values())))
        others = (s for n, s in enumerate(cast.sorts) if n != hub and not s.quality)
        groups = [len(sort.members) for sort in others if sort.members[1:]]
        shares = {n for n in counts if n > 1} | ({2} if self.typed & {"pair", "pairs"} else set())
        rooms = {size * n for size in groups for n in shares}
        rooms |= set() if shares else set(starmap(mul, combinations(groups, 2)))
        size = len(cast.sorts[hub].members)
        return size not in rooms and any(size - _MOST_OVER <= room < size for room in rooms)

    def lesser_words(self) -> list[str]:
        """The verbs and adjectives that the rules use less than their commonest."""
        said = (a.predicate for a in self._atoms if a.predicate.kind in ("verb", "adjective"))
        words = Counter(p.name for p in said if p.name not in DENYING)
        return [word for word, _ in words.most_common()[1:] if word != "be"]

    def link_peers(self, cast: Cast, sort: int) -> bool:
        """Whether several rules relate members of a sort to each other: "Al reports to Bo"."""

        own = cast.sorts[sort]
        has_groups = any(other is not own and not other.quality for other in cast.sorts)

        def is_peer(term: Term, f: Formula) -> bool:
            if isinstance(term, Const):
                return any(member.sort == sort for member in cast.named(term.name))
            return any(sort in cast.sorts_named(noun) for noun in description(f, term)[0][:1])

        def links(f: Formula) -> bool:
            atoms = (n for n in subformulas(f) if isinstance(n, Atom) and not is_placing(n))
            verbs = (a for a in atoms if a.predicate.name not in ("be", *FELLOWS, *own.nouns))
            verbs = (a for a in verbs if not (has_groups and {"with", "as"} & {*a.predicate.roles}))
            return any(len({t for t in atom.args if is_peer(t, f)}) > 1 for atom in verbs)

        return sum(map(links, self.rules)) > 1 and not self.orders_things

    def tallies(self, cast: Cast, rows: int) -> Iterator[dict[Entity, int]]:
        """ "Four hens and three ducks": numbers of each kind that add up to all the rows."""
        found: dict[tuple[int, ...], dict[Entity, int]] = {}
        for place, q, number in self._exact_counts():
            nouns, words = description(q.restrictor, q.var)
            kinds = tuple(sorted({m for word in (*nouns, *words) for m in cast.named(word)[:1]}))
            if kinds and not _each_of(cast, place):
                found.setdefault(tuple(kind.sort for kind in kinds), {}).setdefault(kinds, number)
        return (tally for tally in found.values() if len(tally) > 1 and sum(tally.values()) == rows)

    def tell_apart(self, cast: Cast, sort: int) -> bool:
        """Whether the members of a sort have names, or the rules order them or use their numbers."""
        named = (m for atom in self._atoms for c in constants(atom) for m in cast.named(c.name))
        placed = (
            noun
            for f in self.rules
            for atom in subformulas(f)
            if isinstance(atom, Atom) and is_placing(atom)
            for term in atom.args
            for noun in description(f, term)[0]
        )
        return (
            not cast.sorts[sort].anonymous
            or any(member.sort == sort for member in named)
            or any(sort in cast.sorts_named(noun) for noun in placed)
        )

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
        found = ((_nouns(q), _each_of(cast, place)) for place, q in ones)
        return {nouns[0]: sorts[0] for nouns, sorts in found if nouns and len(sorts) == 1}

    def crossed(self, cast: Cast) -> set[tuple[int, ...]]:
        """The pairs of sorts of which each two members have one of a third."""
        found = {_each_of(cast, place) for place, _, number in self._exact_counts() if number == 1}
        found |= set(self._all_with_all(cast))
        described = Counter(self._sorts_describing(cast, q) for q in self._descriptions())
        names = (name.name for f in self.rules for name in constants(f) if " of " in name.name)
        described.update(_sorts_named_in(cast, name) for name in names)
        described.update(self._sorts_timed(cast, f) for f in self.rules)
        found |= {sorts for sorts, uses in described.items() if uses > 1}
        ordered = [s for s, sort in enumerate(cast.sorts) if sort.ordered]
        recurring = {m.sort for q in self._counted() for n in _nouns(q)[:1] for m in cast.named(n)}
        if len(ordered) == 2 and recurring.intersection(ordered):  # "three mornings"
            found.add(tuple(ordered))
        verbs = {atom.predicate.name for atom in self._atoms if len(atom.args) > 1}
        found |= {(0, s) for s, sort in enumerate(cast.sorts) if s and verbs >= set(sort.members)}
        return {sorts for sorts in found if len(sorts) == 2}

    def _all_with_all(self, cast: Cast) -> Iterator[tuple[int, ...]]:
        """ "On each bill, each senator votes yes or no", or "each act has two scenes" of the two."""
        for place in (place for f in self.setup for place in places(f)):
            sorts, node = _each_of(cast, place), place.node
            if isinstance(node, Or):
                yield sorts
            elif isinstance(node, Quant) and node.count and len(sorts) == 1:
                for sort in (s for noun in _nouns(node)[:1] for s in cast.sorts_named(noun)):
                    size = len(cast.sorts[sort].members)
                    if node.count == Count(size, size) and _has_values(cast, {sort, *sorts}):
                        yield tuple(sorted({sort, *sorts}))

    def woven(self, cast: Cast) -> set[tuple[int, ...]]:
        """Each three sorts that one clause relates: "Al cooks lunch on Monday"."""
        found = set()
        for f in (*self.rules, *self.setup):
            for atom in (node for node in subformulas(f) if isinstance(node, Atom)):
                if len(sorts := _sorts_in(cast, atom, f)) == 3:
                    found.add(sorts)
        return found

    def order_by_name(self, cast: Cast, sort: int) -> bool:
        """Whether a rule puts two members in order, so that their numbers cannot be their order."""
        return any(
            len({m for c in constants(f) for m in cast.named(c.name)[:1] if m.sort == sort}) > 1
            and not any(isinstance(n, Or | Not | Implies) for n in subformulas(f))
            and any(isinstance(n, Atom) and n.predicate.kind == "order" for n in subformulas(f))
            for f in self.rules
        )

    def _counted(self) -> Iterator[Quant]:
        """The quantifiers of the rules that allow for several."""
        nodes = (n for f in self.rules for n in subformulas(f) if isinstance(n, Quant))
        return (q for q in nodes if q.count and (q.count.high or q.count.low) > 1)

    def _sorts_timed(self, cast: Cast, f: Formula) -> tuple[int, ...]:
        """Those of the things that come in order together: "Al is third in the relay"."""
        for atom in subformulas(f):
            if isinstance(atom, Atom) and (atom.role("occasion") or atom.predicate.name in FELLOWS):
                return _sorts_in(cast, atom, f)
        return ()

    def grid_totals(self, cast: Cast, pair: tuple[int, ...]) -> bool:
        """Whether the set-up counts the pairs of two sorts: "the six shifts"."""
        size = prod(len(cast.sorts[sort].members) for sort in pair)
        counts = {number for _, _, number in self._exact_counts()}
        return size in counts and all(len(sort.members) != size for sort in cast.sorts)

    def for_pairs(self, cast: Cast, pair: tuple[int, ...]) -> set[str]:
        """The nouns of one sort that count the pairs: "the eight scenes" of four acts with two each."""
        size = Count(*[prod(len(cast.sorts[sort].members) for sort in pair)] * 2)
        nodes = (n for f in (*self.setup, *self.rules) for n in subformulas(f))
        totals = (q for q in nodes if isinstance(q, Quant) and q.count == size)
        nouns = {noun for sort in pair for noun in cast.sorts[sort].nouns}
        return {noun for q in totals for noun in _nouns(q)[:1] if noun in nouns}

    def _descriptions(self) -> Iterator[Quant]:
        nodes = (node for f in self.rules for node in subformulas(f))
        return (q for q in nodes if isinstance(q, Quant) and "definite" in source_of(q).traits)

    def _sorts_describing(self, cast: Cast, q: Quant) -> tuple[int, ...]:
        """Those whose members pick a thing out with no verb: "the desk in office 2"."""
        atoms = (node for node in subformulas(q.restrictor) if isinstance(node, Atom))
        if any(a.predicate.kind == "verb" and a.predicate.name != "be" for a in atoms):
            return ()
        return tuple(
            sorted({m.sort for word in words_of(q.restrictor) for m in cast.named(word)[:1]})
        )

    def unlisted_ranks(self, cast: Cast) -> list[str]:
        """The nouns that the rules count off, "the first call", though no sort has them."""
        ranked = Counter(
            noun
            for q in self._descriptions()
            if any(
                isinstance(a, Atom) and a.predicate.kind == "rank" for a in conjuncts(q.restrictor)
            )
            for noun in _nouns(q)[:1]
            if not (
                cast.sorts_named(noun) or noun in {*cast.subtypes, *GENERAL_NOUNS, *PLACE_NOUNS}
            )
        )
        return [noun for noun, uses in ranked.most_common(1) if uses > 1]

    def fill(self, cast: Cast, sort: int) -> bool:
        """Whether each member of a sort is said to have something, or is what a rule counts."""
        counted = (
            n for f in self.rules for n in subformulas(f) if isinstance(n, Quant) and n.count
        )
        return any(_each_of(cast, place) == (sort,) for place, _, _ in self._exact_counts()) or any(
            sort in cast.sorts_named(noun) for q in counted for noun in _nouns(q)
        )

    def unlisted(self, cast: Cast) -> list[str]:
        """The nouns of what the rules count though no sort lists it."""
        nouns = (noun for q in self._counted() for noun in _nouns(q)[:1])
        return [
            noun
            for noun in dict.fromkeys(nouns)
            if is_meaningless(cast, noun) and not names_people(noun)
        ]

    def speak_of_presence(self, cast: Cast, sort: int) -> int:
        """How often the rules say of a member only that it is chosen, or present, or the like."""
        return sum(
            atom.predicate.kind == "verb"
            and not (cast.named(atom.predicate.participle) or cast.named(atom.predicate.name))
            and not cast.doing(atom.predicate.name)
            and not any(map(cast.find, atom.predicate.modifiers))
            and isinstance(atom.args[0], Const)
            and any(member.sort == sort for member in cast.find(atom.args[0].name))
            for atom in self._atoms
            if len(atom.args) == 1
        )


def _nouns(q: Quant) -> list[str]:
    """Those of "five of them" are those of the things that they are among."""
    whole = q.restrictor
    if isinstance(whole, Quant) and isinstance(whole.body, Equal):
        return _nouns(whole)
    return description(q.restrictor, q.var)[0]


def _sorts_in(cast: Cast, atom: Atom, f: Formula) -> tuple[int, ...]:
    words = [term.name for term in atom.args if isinstance(term, Const)]
    words += [noun for term in atom.args for noun in description(f, term)[0][:1]]
    found = {s for w in words for s in (cast.sorts_named(w) or [m.sort for m in cast.named(w)])[:1]}
    return tuple(sorted(found | {member.sort for member in cast.doing(atom.predicate.name)}))


def _sorts_named_in(cast: Cast, name: str) -> tuple[int, ...]:
    return tuple(sorted({m.sort for part in name.split(" of ") for m in cast.named(part)[:1]}))


def _has_values(cast: Cast, pair: set[int]) -> bool:
    """Whether the other sorts are too small to fill the pairs, and so only describe them."""
    others = [len(sort.members) for s, sort in enumerate(cast.sorts) if s not in pair]
    return bool(others) and max(others) < prod(len(cast.sorts[s].members) for s in pair)


def _each_of(cast: Cast, place: Place) -> tuple[int, ...]:
    """The sorts over all of which something is said."""
    above: Iterator[Formula] = (
        n for n, child in place.steps() if child is getattr(n, "body", None)
    )
    every = (n for n in above if isinstance(n, Quant) and n.kind == "forall")
    return tuple(
        sorted({s for q in every for noun in _nouns(q)[:1] for s in cast.sorts_named(noun)})
    )
