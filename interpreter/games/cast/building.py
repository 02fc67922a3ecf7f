"""Builds the casts that a passage could have."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import itemgetter

from grammar.errors import LimitError
from interpreter.games.cast import (
    alternatives,
    contrasting,
    counting,
    facts,
    naming,
    numbering,
    offers,
    strays,
    subtypes,
    times,
    tokens,
    verbs,
    wanting,
)
from interpreter.games.cast.gathering import Evidence
from interpreter.games.cast.listings import Listing
from interpreter.games.cast.merging import has_roles, merge
from interpreter.games.cast.sizes import TIMES
from interpreter.games.series import are_opposed
from interpreter.games.sorts import MAX_MEMBERS, Cast, Sort, key
from interpreter.games.words import DENYING

MAX_CASTS = 5


def casts(evidence: Evidence, as_read: Evidence | None = None) -> tuple[Cast, ...]:
    """Likeliest first. `as_read` is the evidence of the readings alone, which is mostly worse."""
    unite = not has_roles(evidence.listings)
    draft = _Draft(evidence, unite)
    ranked = [draft.cast, _Draft(evidence, not unite).cast, *draft.variants()]
    if whole := alternatives.filling_scale(ranked) or draft.undivided() or draft.with_tokens():
        ranked.insert(0, whole)
    if as_read and as_read.listings != evidence.listings:
        other = _Draft(as_read, not has_roles(as_read.listings)).cast
        if _merit(other, evidence) > _merit(ranked[0], evidence):
            ranked.insert(0 if _tally(other, evidence) >= _tally(ranked[0], evidence) else 1, other)
    judged = sorted(((_misfit(cast, evidence), cast) for cast in ranked), key=itemgetter(0))
    found: dict[frozenset[tuple[bool, str, str]], Cast] = {}
    for misfit, cast in judged:
        outline = frozenset(
            (sort.ordered, sort.name, ",".join(sort.members)) for sort in cast.sorts
        )
        found.setdefault(outline, replace(cast, misfits=misfit > judged[0][0]))
    return tuple(found.values())[:MAX_CASTS]


def _misfit(cast: Cast, evidence: Evidence) -> tuple[bool, bool, bool]:
    """Whether the rules name others than its members, relate those of one sort, or treat two as one."""
    frames = evidence.frames
    sizes = [{len(cast.sorts[sort].members) for sort in pool} for pool in frames.pools(cast)]
    is_split = any(len(some) > 1 or not (evidence.orders or evidence.joins) for some in sizes)
    return bool(strays.strays(cast, evidence)), frames.clashes(cast) > 1, is_split


def _merit(cast: Cast, evidence: Evidence) -> int:
    """The numbers of the set-up that its lists bear out, and the names of the rules that it has."""
    nameless = [sort for sort in cast.sorts if not (sort.anonymous or sort.nouns)]
    unused = sum(not _is_used(sort, evidence) for sort in nameless)
    names = sum(bool(cast.named(word)) for word in evidence.used if not word.isdecimal())
    spelt_out = {noun for each in evidence.listings if _is_sure(each) for noun in each.nouns}
    lost = sum(not cast.sorts_named(noun) and noun not in cast.subtypes for noun in spelt_out)
    return _tally(cast, evidence) + names - unused - lost


def _is_sure(listing: Listing) -> bool:
    return listing.closed or not (listing.inferred or len(listing.members) < 3)


def _tally(cast: Cast, evidence: Evidence) -> int:
    listed = [sort for sort in cast.sorts if not sort.anonymous]
    sizes = {(noun, len(sort.members)) for sort in listed for noun in sort.nouns}
    sizes |= {(word, len(members)) for word, members in cast.subtypes.items()}
    return len(sizes & {(size.nouns[0], size.number) for size in evidence.sizes})


class _Draft:
    """A cast, built from the surest evidence to the least sure.

    `doubtful` are those of its sorts that may be none, as, less probably, may the `unsure`. `spare`
    are those that it may lack. No rule names a member of the `unused`.
    """

    def __init__(self, evidence: Evidence, unite: bool) -> None:
        self.evidence = evidence
        self.wholes, self.parts = merge(evidence.listings, evidence.sizes, unite)
        self.parts += subtypes.further_parts(evidence, self.wholes, self.parts)
        self.sorts, self.spare, self.unused = _listed(self.wholes, evidence)
        self.doubtful: list[Sort] = []
        guesses = {name for whole in self.wholes if whole.inferred for name in whole.members}
        self.unsure = [s for s in self.sorts if not s.ordered and guesses.issuperset(s.members)]
        numbering.add_amounts(self.sorts, evidence)
        listed = len(self.sorts)
        times.add_times(self.sorts, evidence)
        if not evidence.orders:  # two times may be named in passing
            self.doubtful += [sort for sort in self.sorts[listed:] if len(sort.members) == 2]
        kinds = self._take_kinds()
        self._add_named(kinds)
        self.sorts += kinds
        self._add_known()
        self._add_counted()
        self._add_wanted()
        naming.name_scales(self.sorts, evidence)
        naming.name_values(self.sorts, evidence)
        naming.name_people(self.sorts, evidence)
        naming.name_by_role(self.cast, evidence)
        offers.mark_pickers(self.sorts, evidence)
        if any(len(sort.members) > MAX_MEMBERS for sort in self.sorts):
            raise LimitError(f"A sort may have at most {MAX_MEMBERS} members.")

    @property
    def cast(self) -> Cast:
        return self._cast_of(self.sorts)

    def variants(self) -> Iterator[Cast]:
        """The cast with one decision taken the other way."""
        evidence, cast = self.evidence, self.cast
        yield from self._without_each(self.doubtful)
        yield from map(self._cast_of, alternatives.as_scales(self.sorts, evidence))
        for sort in (*self.spare, *verbs.rival_deeds(cast, evidence)):
            yield self._cast_of([*self.sorts, sort])
        yield from (self._cast_of(*united) for united in alternatives.pooled(cast, evidence))
        yield from (self._cast_of(*united) for united in alternatives.as_one(cast, evidence))
        yield from map(self._cast_of, alternatives.as_synonyms(self.sorts))
        yield from self._without_each(self.unsure)

    def undivided(self) -> Cast | None:
        united = alternatives.all_as_one(self.cast, self.evidence)
        return self._cast_of(*united) if united else None

    def with_tokens(self) -> Cast | None:
        sorts = tokens.with_tokens(self.sorts, self.evidence)
        return self._cast_of(sorts) if sorts else None

    def _without_each(self, sorts: list[Sort]) -> Iterator[Cast]:
        for sort in sorts:
            rest = [other for other in self.sorts if other is not sort]
            if not all(other.quality for other in rest):
                yield self._cast_of(rest)

    def _cast_of(self, sorts: list[Sort], parts: Sequence[Listing] = ()) -> Cast:
        cast = subtypes.with_subtypes(sorts, [*self.parts, *parts], self.evidence.scenery)
        return replace(cast, said=self.evidence.said)

    def _take_kinds(self) -> list[Sort]:
        """The subtypes that go by names, in place of a list of those names."""
        kinds = subtypes.named_kinds(self.cast, self.parts, self.evidence)
        named = [set(kind.members) for kind in kinds]
        self.sorts = [sort for sort in self.sorts if set(map(key, sort.members)) not in named]
        return kinds

    def _add_named(self, kinds: list[Sort]) -> None:
        """The sorts whose members are named here and there."""
        evidence = self.evidence
        parallels = list(wanting.parallel_lists(self._cast_of([*self.sorts, *kinds]), evidence))
        guessed = [naming.sort_of(p, [*self.wholes, *parallels], evidence) for p in parallels]
        self.sorts += guessed
        self.doubtful += guessed
        names = strays.strays(self._cast_of([*self.sorts, *kinds]), evidence)
        self.doubtful += _add_unlisted(self.sorts, names, evidence)
        strays.add_kindred(self._cast_of([*self.sorts, *kinds]), evidence)
        strays.add_odd_one(self.sorts, evidence)

    def _add_known(self) -> None:
        """What is told of every member is fixed, and takes the place of a sort guessed from it."""
        for parts, kinds in list(facts.known_kinds(self.cast, self.evidence)):
            words = {word for part in parts for word in part.words}
            guessed = [sort for sort in self.sorts if words.issuperset(map(key, sort.members))]
            if any(
                not words.isdisjoint(map(key, s.members)) for s in self.sorts if s not in guessed
            ):
                continue
            self.sorts = [sort for sort in self.sorts if sort not in guessed]
            self.doubtful = [sort for sort in self.doubtful if sort not in guessed]
            self.parts += parts
            if kinds:
                kinds.nouns += [noun for sort in guessed for noun in sort.nouns]
                self.sorts.append(kinds)

    def _add_counted(self) -> None:
        numbering.add_labelled(self.sorts, self.evidence)
        cast = self.cast
        self.spare += counting.add_counted(cast, self.evidence)
        if not self.evidence.orders:  # "four grants" may be only a count of those who get one
            self.doubtful += [s for s in cast.sorts[len(self.sorts) :] if TIMES.isdisjoint(s.nouns)]
        elif any(sort.ordered for sort in self.sorts):
            self.unsure += cast.sorts[len(self.sorts) :]
        self.sorts = cast.sorts

    def _add_wanted(self) -> None:
        """A cast of one sort is likelier to lack another than one that has several."""
        values = list(contrasting.told_apart(self.cast, self.evidence))
        self.sorts += values
        self.doubtful += values
        cast = self.cast
        places = wanting.whereabouts(cast, self.evidence)
        if len(self.sorts) == 1:
            self.sorts += places
            self.doubtful += places
        else:
            self.spare += places
        self.spare += wanting.unnumbered_groups(cast, self.evidence)
        shared = [noun for noun, _ in wanting.shared_nouns(cast, self.evidence).most_common(1)]
        unnamed = [sort for sort in (*self.unused, *self.spare) if not sort.nouns]
        unnamed = [sort for sort in unnamed if set(shared).isdisjoint(sort.members)]
        if shared and unnamed and TIMES.isdisjoint(shared):  # "the same colour" is red or blue
            self.spare = [sort for sort in self.spare if sort is not unnamed[0]]
            self.sorts.append(replace(unnamed[0], nouns=shared))
            self.doubtful.append(self.sorts[-1])


def _listed(wholes: list[Listing], evidence: Evidence) -> tuple[list[Sort], ...]:
    """The lists that are sorts, those that may be, and the rest."""
    sorts: list[Sort] = []
    spare: list[Sort] = []
    unused: list[Sort] = []
    for whole in wholes:
        if len(whole.members) < 2 or (whole.inferred and _is_chance(whole, wholes, evidence)):
            continue
        sort = naming.sort_of(whole, wholes, evidence)
        if whole.dubious:
            spare += [sort] * _is_used(sort, evidence)
            continue
        is_sure = not whole.inferred and (whole.nouns or len(whole.members) > 2)
        is_scale = sort.ordered and (evidence.orders or not evidence.used.isdisjoint(sort.nouns))
        is_plan = are_opposed(sort.members) and not evidence.used.isdisjoint(sort.nouns)
        if (
            is_sure
            or is_plan
            or _is_used(sort, evidence)
            or (is_scale and sort.members[2:])
            or not evidence.wording
        ):
            sorts.append(sort)
        elif len(whole.members) > 2 or not whole.inferred or whole.roles:
            spare.append(sort)
        else:
            unused.append(sort)
    return sorts, spare, unused


def _is_chance(whole: Listing, wholes: list[Listing], evidence: Evidence) -> bool:
    """Whether words that were set side by side are too unlike to be the members of a sort."""
    counted = {noun for size in evidence.sizes if size.number > 2 for noun in size.nouns}
    counted |= {noun for other in wholes if not other.inferred for noun in other.nouns}
    if len(whole.members) == 2 and not (whole.is_even and DENYING.isdisjoint(whole.members)):
        return True  # "off" is only "not on"
    others = (other for other in wholes if other is not whole and not other.inferred)
    if whole.nouns and any(
        whole.keys <= other.keys_beside(whole) and whole.nouns[0] in " ".join(other.members)
        for other in others
    ):
        return True  # "plots 1 through 4 and plots 5 through 8" sets 1 beside 5
    nouns = (counted | TIMES).intersection(whole.members)
    if whole.quality:  # all may be counted: "three hens and four ducks"
        return len(nouns & TIMES) == 1 and "evening" not in whole.members
    return bool(nouns)


def _is_used(sort: Sort, evidence: Evidence) -> bool:
    """Whether the rules have a word that tells one member from the others."""
    names = [set(key(name).split()) for name in sort.members]
    shared = set.intersection(*names)
    return any(name > shared and name - shared <= evidence.used for name in names)


def _add_unlisted(sorts: list[Sort], names: list[str], evidence: Evidence) -> list[Sort]:
    """Finds a place for the members that only the rules name. Returns the new sort, if in doubt."""
    if not any(len(s.members) > 2 and not (s.ordered or s.quality) for s in sorts):
        things = strays.compared(evidence)
        words = {word for name in things for word in name.split()}
        others = [sort for sort in sorts if not (sort.quality and words >= set(sort.members))]
        known = Cast([sort for sort in others if sort.ordered or sort.quality or sort.nouns])
        things = [n for n in things if not (known.find(n) or known.sorts_named(n.split()[-1]))]
        if len(things) > 2:
            sorts[:] = [Sort(things), *known.sorts]
            return []
    if strays.complete(sorts, names, evidence) or len(names) < 2:
        return []
    sorts.append(Sort(names))
    return sorts[-1:]
