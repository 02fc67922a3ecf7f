"""Verbless distributives, remarks on part of a plural, and the pools that things are chosen from."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from grammar.lexicon import Word
from grammar.numbers import cardinal
from grammar.operations import (
    conjoin,
    free_variables,
    map_children,
    rename_bound,
    replace_node,
    subformulas,
    substitute,
)
from grammar.semantics.base import (
    Mismatch,
    Property,
    Scene,
    anything,
    exists,
    forall,
    fresh,
    marked,
    primitive,
)
from grammar.semantics.groups import Group, asides_of, domain, one_of, size_of
from grammar.semantics.nominals import Nominal, restrict, thing
from grammar.semantics.phrases import (
    Determiner,
    Named,
    Phrase,
    Quantified,
    with_asides,
)
from grammar.semantics.predicates import Clause, Role, Roles, Words, be, lemma, themed
from grammar.terms import Compare, Const, Count, Equal, Formula, Source, Term
from grammar.unscoped import Island, Stored

Adjunct = Callable[[Clause], Formula]
_PERIODS = ("hour", "day", "night", "evening", "week", "weekend", "month", "season", "year")
_NO_WORDS = Source("", (0, 0))
_FORMING = ("form", "assemble", "compose", "constitute")
_BODIES = frozenset(
    "team crew committee panel jury delegation squad board council trio quartet quintet ensemble".split()
)
_CHOOSING = frozenset(["select", "choose", "pick", "draw", "hire", "recruit", "appoint", "elect"])


@primitive
def before_noun(source: Source) -> Source:
    """The numeral at the start of "two cooks each", with its bound if it has one."""
    words = source.words.split()
    length = next((i for i, w in enumerate(words, 1) if cardinal([w]) is not None), len(words))
    text = " ".join(words[:length])
    return Source(text, (source.span[0], min(source.span[0] + len(text), source.span[1])))


@primitive
def share(portion: Quantified, link: Words, unit: Nominal, source: Source) -> Adjunct:
    """ "One crate per van". `scope` restates the clause for the two nouns."""
    traits = f"share link:{lemma(link)}"
    each = Determiner("forall", marked(source, traits))(unit)
    numeral = replace(portion.determiner, source=before_noun(portion.determiner.source))
    part = replace(numeral, source=marked(numeral.source, "numeral pinned"))(portion.nominal)
    return lambda clause: each(lambda _: part(lambda _: clause(())))


@primitive
def share_of(portion: Quantified, link: Words, place: Phrase) -> Adjunct:
    """ "One in the morning": the share of one particular place or time."""
    if isinstance(place, Quantified) and place.determiner.kind == "forall":
        raise Mismatch
    unit = Nominal(lambda _, y: place(lambda z: Equal(y, z)))
    return share(portion, link, unit, marked(portion.determiner.source, "particular"))


@primitive
def roles_of(adjuncts: Sequence[Adjunct]) -> Roles:
    return tuple(adjuncts)


@primitive
def last_of(source: Source) -> Source:
    """The last word of a phrase."""
    word = source.words.split()[-1]
    return Source(word, (source.span[1] - len(word), source.span[1]))


@primitive
def per_occasion(source: Source) -> Phrase:
    """ "At a time", which scopes as "per" does."""
    return Determiner("forall", marked(as_per(source), "turn"))(thing())


@primitive
def as_per(source: Source) -> Source:
    """The "a" of "two pies a day", which scopes as "per" does."""
    return Source("per", source.span)


@primitive
def turns(portion: Quantified, source: Source) -> Adjunct:
    """ "One at a time": never more than one on an occasion."""
    count = portion.determiner.count
    if count is None or count.high is None:
        raise Mismatch
    limit = replace(portion, determiner=replace(portion.determiner, count=Count(0, count.high)))
    return share(limit, "occasion", thing(), source)


@primitive
def whole_of(collective: Term) -> Nominal:
    """The members of a crew or a staff."""
    return restrict(replace(thing(), plural=True), lambda x: be((Role("in", collective),), x))


@primitive
def collected(_collective: Word, members: Phrase) -> Phrase:
    """To choose from a group of cooks is to choose from the cooks."""
    return members


def _pooled(pool: Phrase) -> Phrase:
    """The pool with its numerals as asides: "six cooks" says how many there are to choose from."""
    if isinstance(pool, Group):
        return replace(pool, members=tuple(map(_pooled, pool.members)))
    if isinstance(pool, Quantified) and size_of(pool):
        return replace(pool, nominal=domain(pool))
    return pool


@primitive
def drawn_from(pool: Phrase) -> Adjunct:
    """ "From among the cooks": the verb's object is one of them."""
    return _drawn(pool, lambda _: True)


@primitive
def some_from(pool: Phrase) -> Phrase:
    """What is chosen, where the verb has no object to say so."""
    pooled = _pooled(pool)
    return lambda body: with_asides(asides_of(pooled), exists(lambda x: one_of(pooled, x), body))


@primitive
def chosen_from(pool: Phrase) -> Adjunct:
    """A plain "from" does the same after a verb of choosing."""
    return _drawn(pool, lambda verb: verb in _CHOOSING or verb in _FORMING)


def _drawn(pool: Phrase, allows: Callable[[str], bool]) -> Adjunct:
    pooled = _pooled(pool)

    def is_member(verb: str, _subject: Term, x: Term | None) -> Formula:
        if x is None or not allows(verb):
            raise Mismatch
        if verb in _FORMING:
            return forall(whole_of(x).of, lambda member: one_of(pooled, member))
        return one_of(pooled, x)

    return lambda clause: with_asides(asides_of(pooled), clause((themed(is_member),)))


@primitive
def text_below(source: Source) -> Named:
    return Named(Const("following", proper=False, position=source.span[0]))


@primitive
def spread_over(times: Phrase, link: str = "during") -> Adjunct:
    """ "Over six days": each of the things done is done on one of them."""
    if not (isinstance(times, Quantified) and (size_of(times) or times.has("definite"))):
        raise Mismatch
    if times.nominal.part:
        raise Mismatch  # "during two of the weeks" counts them
    nominal = domain(times)

    def on_one(clause: Clause) -> Formula:
        return exists(nominal.of, lambda y: clause((Role(link, y),)))

    return lambda clause: with_asides(nominal.asides, clause((on_one,)))


@primitive
def of_times(phrase: Phrase) -> Phrase:
    if not (isinstance(phrase, Quantified) and phrase.nominal.head in _PERIODS):
        raise Mismatch
    return phrase


@primitive
def jointly(members: Phrase, body: Property) -> Formula:
    """ "Al and Bo together bake five pies": what is counted is done by any of them."""
    x = fresh()
    said = body(x)
    counts = (n for n in subformulas(said) if isinstance(n, Stored | Compare))
    count = next(
        (
            n
            for n in counts
            if isinstance(n, Compare) or "numeral" in (n.quant.source or _NO_WORDS).traits
        ),
        None,
    )
    if count is None:
        raise Mismatch
    if not isinstance(members, Group):
        either: Phrase = some_from(members)
    elif isinstance(count, Stored) and count.quant.count == Count(1, 1):
        either = replace(members, source=marked(members.source, "pinned"))  # they share the one
    else:
        either = any_of_them(members)

    def by_any(part: Formula) -> Formula:
        return either(lambda y: substitute(part, {x: y})) if x in free_variables(part) else part

    joint = replace_node(said, count, map_children(count, by_any))
    if x in free_variables(joint):
        raise Mismatch
    return joint


@primitive
def any_of_them(members: Group) -> Group:
    """ "As many pies as Al and Bo combined"."""
    if members.connective != "and":
        raise Mismatch
    return replace(members, connective="or", source=marked(members.source, "pinned"))


@primitive
def each_in_order(
    portions: Sequence[Quantified], places: Sequence[Adjunct], clause: Clause
) -> Formula:
    """ "…two games, one before Al's and one after Bo's": the clause counted again for each place."""
    said = clause(())
    stored = (node for node in subformulas(said) if isinstance(node, Stored))
    count = next((s for s in stored if s.quant.count and s.quant.count.low > 1), None)
    if count is None:
        raise Mismatch
    q = count.quant

    def part(portion: Quantified, place: Adjunct) -> Formula:
        there = conjoin(q.body, Island(place(lambda items: be(items, q.var))))
        some = replace(q, body=there, count=portion.determiner.count)
        return rename_bound(replace_node(said, count, Stored(some)), fresh)

    return conjoin(said, *map(part, portions, places))


@primitive
def made_up_from(body: Phrase, pool: Phrase) -> Phrase:
    """To choose a team from some players is to choose its members from them."""
    if not (isinstance(body, Quantified) and body.nominal.head in _BODIES):
        raise Mismatch
    pooled = _pooled(pool)

    def has_its_members(x: Term) -> Formula:
        return forall(whole_of(x).of, lambda member: one_of(pooled, member))

    return lambda said: with_asides(
        asides_of(pooled), body(lambda x: conjoin(said(x), has_its_members(x)))
    )


@primitive
def so_many_at(amount: Count, nominal: Nominal, source: Source) -> Quantified:
    """A portion whose number is only implied."""
    return Determiner("count", marked(source, "numeral"), amount)(nominal)


@primitive
def done_by_anyone(scene: Scene, items: Roles, done: Term) -> Formula:
    """The sentence's last verb with an object, said of another object."""
    if not (verbs := scene.of_this_sentence("Transitive")):
        raise Mismatch
    return exists(anything, lambda doer: verbs[0](items, doer, done))
