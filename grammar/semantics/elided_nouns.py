"""The nouns that "the one", "that of" and a lone determiner leave out."""

from dataclasses import replace

from grammar.lexicon import Word
from grammar.operations import subformulas
from grammar.semantics.base import Mismatch, Property, Scene, fresh, primitive, recall
from grammar.semantics.groups import Group, one_of
from grammar.semantics.nominals import Nominal, noun, restrict
from grammar.semantics.parallels import noun_before
from grammar.semantics.phrases import Named, Quantified, the
from grammar.semantics.shared_nouns import each_owned, named_members
from grammar.terms import Atom, Source, Var

_RECENT = 4  # noun phrases
_MATERIALS = frozenset(
    "brass brick bronze cotton glass iron leather linen maple metal nylon oak paper pine plastic "
    "silk steel stone wood wool".split()
)


def _ways_of_describing(description: Property) -> set[tuple[str, str]]:
    """Each verb or preposition that describes the thing, and whether an adjective does."""
    x: Var = fresh()
    atoms = (n for n in subformulas(description(x)) if isinstance(n, Atom) and x in n.args)
    return {_way(atom, x) for atom in atoms if atom.predicate.kind in ("verb", "adjective")}


def _way(atom: Atom, x: Var) -> tuple[str, str]:
    p = atom.predicate
    if p.kind == "adjective":
        return p.kind, " ".join(p.roles)
    return p.name, " ".join(p.roles) if p.name == "be" else p.roles[atom.args.index(x)]


def _bare(scene: Scene, head: str, number: str) -> Nominal:
    found = next((n for n in scene.latest("Head") if n.head == head), None)
    if found is None:
        raise Mismatch
    return Nominal(found.holds, found.head, number == "pl", elided=True)


@primitive
def described_alike(scene: Scene, description: Property, number: str) -> Nominal:
    """After "the talk on bees", "the one on ants" is a talk, whatever nouns came between."""
    ways = _ways_of_describing(description)
    phrases = (p for p in scene.latest("Simple") if isinstance(p, Quantified) and p.nominal.head)
    for phrase in phrases:
        if not phrase.nominal.elided and ways & _ways_of_describing(phrase.nominal.of):
            return _bare(scene, phrase.nominal.head, number)
    raise Mismatch


@primitive
def owned_before(scene: Scene, words: Source) -> Nominal:
    """The noun of "that of Bo": one that has had an owner, else any but Bo's own."""
    for phrase in scene.of_this_sentence("Simple"):
        if isinstance(phrase, Quantified) and phrase.determiner.source.span[0] < words.span[0]:
            x = fresh()
            atoms = (n for n in subformulas(phrase.nominal.of(x)) if isinstance(n, Atom))
            is_owned = any(atom.args[0] == x and atom.role("of") for atom in atoms)
            if is_owned and phrase.nominal.head:
                return _bare(scene, phrase.nominal.head, "sg")
    found = noun_before(scene, words, "sg")
    if found.head not in words.words:
        return found
    others = (n.head for n in scene.of_this_sentence("Head") if n.head not in words.words)
    return _bare(scene, head, "sg") if (head := next(others, "")) else found


@primitive
def subject_before(scene: Scene) -> Nominal:
    """After "no van has two doors", "none" is a van."""
    subject = recall(scene, "Subject")
    if not (isinstance(subject, Quantified) and subject.determiner.source.words in ("no", "each")):
        raise Mismatch
    if not scene.of_this_sentence("Clause") and scene.of_this_sentence("Head"):
        raise Mismatch
    nominal = subject.nominal
    return Nominal(nominal.holds, nominal.head, plural=True, elided=True, part=True)


@primitive
def counted_before(scene: Scene) -> Nominal:
    """In "each cook bakes one pie, but Al bakes two", the two are pies."""
    subjects = {s.nominal.head for s in scene.latest("Subject")[:2] if isinstance(s, Quantified)}
    for phrase in scene.latest("Simple")[:_RECENT]:
        if isinstance(phrase, Quantified) and phrase.has("numeral"):
            head = phrase.nominal.head
            if head and head not in subjects:
                return replace(_bare(scene, head, "pl"), part=True)
    raise Mismatch


@primitive
def just_counted(scene: Scene, word: Word, source: Source) -> Nominal:
    """After "exactly two vans have ramps", "those vans" are the ones that do."""
    phrases = (p for p in scene.latest("Simple")[:_RECENT] if isinstance(p, Quantified))
    counted = next((p for p in phrases if p.nominal.head == word.lemma), None)
    if counted is None or not counted.has("numeral") or _has_a_list(scene):
        raise Mismatch
    those = the(source, noun(word), "anaphoric")
    return replace(restrict(noun(word), lambda x: one_of(those, x)), part=True)


def _has_a_list(scene: Scene) -> bool:
    """Then the things counted are all that there are."""
    is_under_way = scene.of_this_sentence("Subject")
    return bool(scene.of_this_sentence("Spelt") if is_under_way else scene.latest("Spelt"))


@primitive
def unqualified(scene: Scene, nominal: Nominal) -> Nominal:
    """In "the Rome bus is the only one to stop", the others are buses, but not Rome buses."""
    heads = (n for n in scene.latest("Head") if n.head == nominal.head)
    return replace(nominal, holds=next(filter(_is_a_kind, heads), nominal).holds)


def _is_a_kind(nominal: Nominal) -> bool:
    """A sports car is one. After "two steel vans", the wooden ones are not of steel."""
    said = nominal.of(fresh())
    return isinstance(said, Atom) and _MATERIALS.isdisjoint(said.predicate.modifiers)


@primitive
def one_for_each(owners: Group, nominal: Nominal, words: Source) -> Group:
    """ "That of both Al and Bo" is two things."""
    return each_owned(
        owners.connective, named_members(replace(owners, connective="and")), nominal, words
    )


@primitive
def one_of_the_last_two(scene: Scene, which: str) -> Named:
    names = [phrase for phrase in scene.latest("Simple")[:_RECENT] if isinstance(phrase, Named)]
    if len(names) != 2:
        raise Mismatch
    return names[which == "former"]
