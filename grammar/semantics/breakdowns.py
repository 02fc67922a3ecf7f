"""What is said in passing of some or all of a plural."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from grammar.operations import conjoin, subformulas
from grammar.semantics.base import Mismatch, Property, Scene, fresh, marked, primitive
from grammar.semantics.groups import Group, domain, how_many, members_of, size_of
from grammar.semantics.nominals import Nominal
from grammar.semantics.phrases import Determiner, Phrase, Quantified, bare, narrowed, with_aside
from grammar.semantics.predicatives import remarked
from grammar.semantics.supplements import last_of
from grammar.terms import Formula, Not, Quant, Source
from grammar.unscoped import Island, Stored


@dataclass(frozen=True, slots=True)
class _Parted:
    """Some things, with what is said of some of those of which the clause holds."""

    whole: Quantified
    parts: tuple[tuple[Callable[[Nominal], Phrase], Property], ...]

    def __call__(self, body: Property) -> Formula:
        is_one = self.whole.nominal.of
        those = Nominal(lambda _, x: conjoin(is_one(x), Island(body(x))), plural=True)
        return conjoin(self.whole(body), *(part(those)(remark) for part, remark in self.parts))


@primitive
def of_whom(whole: Phrase, part: Callable[[Nominal], Phrase], remark: Property) -> Phrase:
    """ "Six cooks, each of whom bakes a pie"."""
    if isinstance(whole, _Parted):
        return replace(whole, parts=(*whole.parts, (part, remark)))
    if not isinstance(whole, Quantified | Group):
        raise Mismatch
    known = members_of(whole) or _compares_them(remark)
    if known or isinstance(whole, Group) or whole.determiner.kind == "forall":
        nominal = whole.nominal if isinstance(whole, Quantified) else domain(whole)
        aside = part(replace(nominal, asides=(), part=True))(remark)
        if isinstance(whole, Group):
            return replace(whole, asides=(*whole.asides, aside))
        return replace(whole, nominal=replace(nominal, asides=(*nominal.asides, aside)))
    if isinstance(part, Determiner) and part.kind == "forall":
        return narrowed(whole, lambda x: Island(remark(x)))
    return _Parted(whole, ((part, remark),))


def _compares_them(remark: Property) -> bool:
    """ "Each on a different day" cannot be said of one by itself."""
    sources = (n.quant.source for n in subformulas(remark(fresh())) if isinstance(n, Stored))
    return any(source and "peers" in source.traits for source in sources)


@primitive
def said_in_passing(phrase: Phrase, remark: Property) -> Phrase:
    """In "exactly two talks, which are long", the remark leaves no other talks uncounted."""
    if isinstance(phrase, Quantified) and size_of(phrase) and not phrase.nominal.members:
        if phrase.determiner.source.words.startswith(("exactly", "only", "just", "one and only")):
            traits = "definite two" if size_of(phrase) == 2 else "definite"
            each = Determiner("forall", marked(last_of(phrase.determiner.source), traits))
            return _Parted(phrase, ((each, remark),))
    return remarked(phrase, remark)


@primitive
def beside_the_point(phrase: Phrase, _remark: object) -> Phrase:
    """To say that something need not be so rules nothing out."""
    return phrase


@primitive
@dataclass(frozen=True, slots=True)
class Fraction:
    """ "Three on art". With no `part`, it is the rest."""

    part: Callable[[Nominal], Phrase] | None
    trait: Property

    @property
    def size(self) -> int:
        """Or 0 if it is not exact."""
        count = self.part.count if isinstance(self.part, Determiner) else None
        return count.low if count and count.low == count.high else 0


@primitive
def implied(source: Source) -> Source:
    """Of a quantifier that has no scope of its own to settle."""
    return marked(replace(source, words=""), "pinned")


@primitive
def broken_down(scene: Scene, whole: Phrase, fractions: Sequence[Fraction]) -> Phrase:
    """ "Three vans, one red and two blue"."""
    sizes = [fraction.size for fraction in fractions]
    if not isinstance(whole, Quantified):
        raise Mismatch
    if not (total := how_many(whole)) or sum(sizes) > total:
        raise Mismatch
    *firsts, last = fractions
    if any(fraction.part is None for fraction in firsts):
        raise Mismatch
    if firsts and all(sizes) and sum(sizes) < total:
        raise Mismatch
    if last.part is None:
        fractions = [*firsts, _the_rest(whole, firsts, last.trait)]
    elif all(sizes) and sum(sizes) == total and not _leaves_others(scene, whole):
        return with_aside(whole, *(_counted_among(whole.nominal, f) for f in fractions))
    described: Phrase = whole
    for fraction in fractions:
        assert fraction.part is not None
        described = of_whom(described, fraction.part, fraction.trait)
    return described


@primitive
def counted_out(nominal: Nominal, source: Source, fractions: Sequence[Fraction]) -> Phrase:
    """ "Roses (one pink, one red)", whose number only its fractions give."""
    if not all(fraction.size for fraction in fractions):
        raise Mismatch
    return with_aside(bare(nominal, source), *(_counted_among(nominal, f) for f in fractions))


@primitive
def said_of_the_last_plural(scene: Scene, fractions: Sequence[Fraction]) -> Formula:
    """Fractions that stand apart from the counted plural that they divide."""
    first, last = fractions
    start = first.part.source.span[0] if isinstance(first.part, Determiner) else 0
    phrases = (p for p in scene.of_this_sentence("Simple") if isinstance(p, Quantified))
    wholes = (p for p in phrases if p.determiner.source.span[0] < start and how_many(p) > 1)
    whole = next(wholes, None)
    if (
        whole is None
        or _leaves_others(scene, whole)
        or last.size not in (0, how_many(whole) - first.size)
    ):
        raise Mismatch
    if last.part is None:
        last = _the_rest(whole, [first], last.trait)
    nominal = replace(whole.nominal, asides=(), part=True)
    return conjoin(*(f.part(nominal)(f.trait) for f in (first, last) if f.part))


def _the_rest(whole: Quantified, others: Sequence[Fraction], trait: Property) -> Fraction:
    def those_left(nominal: Nominal) -> Phrase:
        each = Determiner("forall", implied(Source("", whole.determiner.source.span)))
        return narrowed(
            each(nominal), lambda x: conjoin(*(Not(Island(f.trait(x))) for f in others))
        )

    return Fraction(those_left, trait)


def _leaves_others(scene: Scene, whole: Quantified) -> bool:
    """Whether more things may fit its noun: "two of the rooms", "each inn has two rooms"."""
    earlier = (
        meaning for category, meaning in scene.phrases[: scene.first_own] if category == "Head"
    )
    is_known = any(noun.head == whole.nominal.head for noun in earlier)
    is_picked = whole.nominal.part and not whole.nominal.elided
    if is_picked or (is_known and not whole.has("definite")):
        return True
    start = whole.determiner.source.span[0]
    determiners = scene.of_this_sentence("Det") + scene.of_this_sentence("Part")
    is_general = (d for d in determiners if isinstance(d, Determiner) and d.kind == "forall")
    return any(d.source.span[0] < start for d in is_general)


def _counted_among(nominal: Nominal, fraction: Fraction) -> Formula:
    assert isinstance(fraction.part, Determiner)
    x = fresh()
    return Quant("count", x, nominal.of(x), Island(fraction.trait(x)), fraction.part.count)
