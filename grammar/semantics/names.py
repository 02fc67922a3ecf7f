"""Names of several words, common words used as names, and checks on their form."""

from grammar.lexicon import Word
from grammar.semantics.base import (
    Mismatch,
    primitive,
)
from grammar.semantics.groups import Group, members_of
from grammar.semantics.phrases import Named, Phrase, name
from grammar.terms import Const, Source


@primitive
def bare_noun(word: Word) -> Named:
    return substance(Source(word.form, word.span))


@primitive
def substance(source: Source) -> Named:
    """A noun with no determiner names a kind or a stuff: "jazz", "hot water"."""
    if source.words.rpartition(" ")[2] == "one":
        raise Mismatch
    return Named(Const(source.words, position=source.span[0]))


@primitive
def in_words(number: Word) -> Named:
    """The label of "bay three"."""
    if number.form[0].isdigit():
        raise Mismatch
    return name(number)


@primitive
def participant(source: Source) -> Named:
    """Those who speak and are spoken to."""
    persons = {"i": "I", "me": "I", "my": "I", "us": "we", "our": "we", "your": "you"}
    persons |= {"mine": "I", "ours": "we", "yours": "you"}
    person = persons.get(source.words, source.words)
    return Named(Const(person, proper=person == "I"))


@primitive
def region(part: Source, place: Word) -> Named:
    return Named(Const(f"{part.words} {place.lemma}", position=part.span[0]))


@primitive
def on_the_clock(time: Named) -> Named:
    if not (isinstance(time.term, Const) and time.term.name[0].isdigit()):
        raise Mismatch
    return time


@primitive
def title(first: Word, source: Source, last: Word) -> Named:
    """Two names with small words between them: "Tales of Winter", "Bo's Diner"."""
    words = source.words.removeprefix("the ")
    link = words[len(first.lemma) : len(words) - len(last.lemma)].replace(" 's", "'s")
    return Named(Const(first.lemma + link + last.lemma, position=first.span[0]))


@primitive
def spelt(source: Source, *words: Word) -> Named:
    """A phrase used as a name, as it is written: "ice skating", "Swiss chard", "Dexter's"."""
    name = " ".join(word.form for word in words) + "'s" * source.words.endswith("'s")
    return Named(Const(name, position=source.span[0]))


@primitive
def owned(owner: Word, source: Source, thing: Word) -> Named:
    return Named(Const(f"{owner.form}'s {thing.form}", position=source.span[0]))


@primitive
def in_lower_case(word: Word) -> Word:
    """ "Depot 1" is the same thing as "depot 1"."""
    if " " in word.lemma or word.lemma.isupper():
        raise Mismatch
    return word._replace(lemma=word.lemma.lower())


@primitive
def sharing(noun: Word, names: Group) -> Group:
    """ "Elm and Oak avenues" are named Elm and Oak; the noun only says what they are."""
    kinds = {str(term.name)[0].isupper() for term in members_of(names) if isinstance(term, Const)}
    if len(kinds) > 1 or not noun.plural:
        raise Mismatch
    return names


@primitive
def proper(names: Group) -> Group:
    """A list that needs no mark to set it off, since no member could continue the noun."""
    terms = [term for term in members_of(names) if isinstance(term, Const)]
    if any(" " in term.name and term.name[0].islower() for term in terms):
        raise Mismatch
    return names


@primitive
def full_names(names: Phrase) -> Phrase:
    """Capitalised words, unlike the labels of "bays K and L"."""
    terms = [term for term in members_of(names) if isinstance(term, Const)]
    if not all(term.name[0].isupper() and not term.name.isupper() for term in terms):
        raise Mismatch
    return names


@primitive
def capitalised(names: Phrase) -> Phrase:
    """Names that no ordinary word beside them could be taken for a part of."""
    words = [term.name.split() for term in members_of(names) if isinstance(term, Const)]
    one_label = len({name[0] for name in words}) == 1
    if any(name[-1].islower() or (name[0].islower() and not one_label) for name in words):
        raise Mismatch
    return names


@primitive
def labels_only(names: Phrase) -> Phrase:
    """ "Table 1 and table 2", which a mere comma can set off from a whole clause."""
    words = [term.name.split() for term in members_of(names) if isinstance(term, Const)]
    if len({name[0] for name in words}) != 1 or len(words[0]) != 2:
        raise Mismatch
    return names
