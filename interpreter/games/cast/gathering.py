"""Gathers what the sentences of a passage say about its cast."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from grammar.operations import conjuncts, constants, subformulas
from grammar.terms import TRUE, Atom, Formula, Quant
from grammar.tokens import tokenize
from interpreter.games.cast.assembling import assembled
from interpreter.games.cast.enumerations import with_enumerations, with_letters
from interpreter.games.cast.findings import Findings, best_formulas
from interpreter.games.cast.frames import Frames
from interpreter.games.cast.guessing import best_guesses
from interpreter.games.cast.heads import (
    is_others_noun,
    with_adjacent_noun,
    with_counted_noun,
    with_mentioned_nouns,
    with_near_noun,
    with_owner,
    without_others_nouns,
    without_taken_noun,
)
from interpreter.games.cast.likeness import are_parallel
from interpreter.games.cast.listings import Listing, listings
from interpreter.games.cast.offices import what_is_said
from interpreter.games.cast.sifting import sifted
from interpreter.games.cast.sizes import Amounts, Size, sizes, with_own_nouns
from interpreter.games.cast.tidying import (
    as_written,
    by_title,
    is_echo,
    is_invented,
    tidied,
    without_lead_in,
)
from interpreter.games.cast.usage import Usage
from interpreter.games.cast.values import contrasts, partition, parts_of_time, values
from interpreter.games.evidence import description, words_of
from interpreter.games.sorts import CURRENCIES, Said, key
from interpreter.games.words import FELLOWS
from scope.reader import Analysis

CHOOSING = frozenset({"select", "choose", "pick"})


@dataclass(frozen=True)
class Evidence:
    """`facts` are the lists in the rules, which may say what some members are."""

    setup: list[Formula]
    rules: list[Formula]
    listings: list[Listing]
    facts: list[Listing]
    sizes: list[Size]
    wording: str  # of the rules
    sentences: list[str]  # of the set-up
    parallels: list[Listing]  # which are sorts only if the rules need them
    statements: list[Formula]  # the set-up, distributed
    amounts: list[Amounts]
    frames: Frames
    classed: list[Listing]  # names with the noun that is said of them

    def is_others_noun(self, noun: str, names: list[str]) -> bool:
        return is_others_noun(noun, names, self.listings, self.frames)

    @property
    def description(self) -> str:
        return " ".join(self.sentences)

    @cached_property
    def used(self) -> set[str]:
        """The words and names of the rules. To speak of teammates is to speak of teams."""
        phrases = {word for f in self.rules for word in words_of(f)}
        phrases |= {key(token.text) for token in tokenize(self.wording)}
        words = {word for phrase in phrases for word in phrase.split()}
        return phrases | words | {word.removesuffix("mate") for word in words if word != "mate"}

    @cached_property
    def scenery(self) -> set[str]:
        return {word for f in self.setup for word in words_of(f)}

    @cached_property
    def said(self) -> Said:
        return what_is_said(self.setup)

    @cached_property
    def selects(self) -> bool:
        """Whether the set-up speaks of choosing."""
        return not CHOOSING.isdisjoint(self.scenery)

    @cached_property
    def chosen(self) -> set[str]:
        """The nouns for what the set-up says is chosen."""
        return {
            noun
            for f in self.setup
            for atom in subformulas(f)
            if isinstance(atom, Atom) and atom.predicate.name in CHOOSING
            if (thing := atom.role("obj")) is not None
            for noun in description(f, thing)[0]
        }

    @cached_property
    def orders(self) -> bool:
        """Whether the rules put anything in order."""
        atoms = (n.predicate for f in self.rules for n in subformulas(f) if isinstance(n, Atom))
        return any(p.kind in ("order", "rank") or p.name == "adjacent" for p in atoms)

    @cached_property
    def joins(self) -> bool:
        """Whether the rules put things with each other, and in no order."""
        return not (self.orders or FELLOWS.isdisjoint(self.used))


def gather(
    described: Sequence[Findings], rules: Sequence[Analysis], wording: str, as_read: bool = False
) -> Evidence:
    """`wording` is the text of the rules, which need not have been read yet.

    With `as_read`, the lists are taken from the readings alone.
    """
    setup = [f for sentence in described for f in sentence.formulas]
    ruled = [f for sentence in rules for f in best_formulas(sentence)]
    texts = [sentence.text for sentence in described]
    usage = Usage(*texts, wording)
    counted = [size for each in described for size in each.sizes]
    counted = with_own_nouns(counted, Usage(*texts).words)
    counted += [s._replace(whole=False) for f in ruled for q in _existing(f) for s in sizes(q)][:1]
    found = _of_setup(described, counted, wording, as_read)
    parallels = [
        with_counted_noun(replace(p, sentence=index), found, counted)
        for index, sentence in enumerate(described)
        for p in sentence.parallels
    ]
    found = _with_counted_parallels(_mended(found, parallels), parallels, counted)
    guesses = [replace(g, sentence=n) for n, each in enumerate(described) for g in each.guesses]
    found = best_guesses(found, [*guesses, *parallels], counted, Usage(*texts), Usage(wording))
    found = [replace(x, members=_as_paralleled(x, parallels)) if x.inferred else x for x in found]
    written = [replace(w, sentence=n) for n, each in enumerate(described) for w in each.written]
    found = with_enumerations(found, written, counted, Usage(wording))
    frames = Frames([c.raw for each in rules for c in each.candidates[:1] or each.pieces])
    found = [without_others_nouns(each, found, frames) for each in found]
    found = [with_near_noun(each, found, counted, frames) for each in found]
    found = with_letters(found, texts, counted)
    found += assembled(found, parallels, counted, texts, Usage(wording))
    found += _sums(setup, found)
    found += _of_rules(ruled, found, len(described))
    for times in parts_of_time(setup, ruled, usage.words, written):
        alike = [each for each in found if each.inferred and each.meets(times)]
        nouns = [noun for each in (*alike, times) for noun in each.nouns if noun != "day"]
        found = [*(each for each in found if each not in alike), replace(times, nouns=nouns[:1])]
    modified = [noun for each in described for noun in each.described]
    listed = {noun for each in found for noun in each.nouns}
    for contrast in contrasts(modified, " ".join(texts), wording, listed):
        phrases = (w for each in found for w in (*each.words, *each.keys, each.source))
        if set(" ".join(phrases).split()).isdisjoint(contrast.members):
            found.append(replace(contrast, sentence=len(described)))
    found = sifted(found, counted)
    for each in (*found, *parallels):
        each.dubious = each.inferred and not are_parallel(each.members, texts, wording)
    facts = [listing for f in ruled for listing in listings(f)]
    statements = [f for sentence in described for f in sentence.statements]
    amounts = [each for sentence in described for each in sentence.amounts]
    classed = [each for sentence in described for each in sentence.classed]
    return Evidence(
        setup,
        ruled,
        found,
        facts,
        counted,
        wording,
        texts,
        parallels,
        statements,
        amounts,
        frames,
        classed,
    )


def _of_setup(
    described: Sequence[Findings], counted: list[Size], wording: str, as_read: bool
) -> list[Listing]:
    found = [
        replace(listing, sentence=index)
        for index, sentence in enumerate(described)
        for listing in (sentence.as_read if as_read else sentence.listings)
        if not is_echo(listing, sentence.text)
    ]
    texts = [sentence.text for sentence in described]
    setup, rules, usage = Usage(*texts), Usage(wording), Usage(*texts, wording)
    misread = (each for sentence in described for each in sentence.as_read if each.closed)
    nouns = {size.nouns[0] for size in counted}
    nouns |= {noun for each in found if each.closed for noun in each.nouns}
    nouns |= {noun for each in misread for noun in each.nouns if setup.count(noun) > 1}
    found = [each for listing in found for each in by_title(tidied(listing, nouns, usage))]
    found = [as_written(each, setup, rules) for each in found]
    found = [each for each in found if each.members and not is_invented(each, usage)]
    found = [
        without_taken_noun(each, found, counted, Usage(texts[each.sentence])) for each in found
    ]
    found = [without_lead_in(each, texts[each.sentence], counted, rules) for each in found]
    found = [with_counted_noun(each, found, counted) for each in found]
    found = [with_adjacent_noun(each, Usage(texts[each.sentence])) for each in found]
    found = with_mentioned_nouns(found, [sentence.mentioned for sentence in described])
    return [with_owner(each, found, described[each.sentence].formulas) for each in found]


def _mended(found: list[Listing], parallels: list[Listing]) -> list[Listing]:
    """With the parallel names that continue a list of numbers, or are a surer form of a guess."""
    numbered = [each for each in found if all(map(str.isdecimal, each.members))]
    known = {name for each in numbered for name in each.members}
    more = [p for p in parallels if any(map(p.meets, numbered)) and not known.issuperset(p.members)]
    more = [p for p in more if all(map(str.isdecimal, p.members))]
    guesses = [each for each in found if each.inferred]
    surer = [p for p in parallels if p.nouns and not p.casual and any(map(p.meets, guesses))]
    ends = [(guess.members[0], guess.members[-1]) for guess in guesses if len(guess.members) == 2]
    surer += [p for p in parallels if p.members[2:] and (p.members[0], p.members[-1]) in ends]
    return [*surer, *found, *more]


def _with_counted_parallels(
    found: list[Listing], parallels: list[Listing], counted: list[Size]
) -> list[Listing]:
    """Five names after "on", where there are five reports, are surer than lists that garble them."""
    for listing in (each for each in parallels if each.members[3:] and each.is_even):
        sizes = [size for size in counted if size.whole and size.number == len(listing.members)]
        rivals = [each for each in found if each.meets(listing)]
        garbled = [each for each in rivals if not each.keys <= listing.keys]
        if (
            sizes
            and garbled
            and not any(each.closed or each.keys >= listing.keys for each in rivals)
        ):
            whole = replace(listing, nouns=listing.nouns or sizes[0].nouns, inferred=False)
            found = [*(each for each in found if each not in garbled), whole]
    return found


def _as_paralleled(listing: Listing, parallels: Sequence[Listing]) -> list[str]:
    """A formula has the singular of a name that the text has in the plural."""
    keys = list(map(key, listing.members))
    spelt = (p.members for p in parallels if list(map(key, p.members)) == keys and not p.quality)
    return next(spelt, listing.members)


def _sums(setup: list[Formula], found: list[Listing]) -> list[Listing]:
    """The sums of money that the set-up names one by one."""
    names = {c.name for f in setup for c in constants(f) if c.name[0] in CURRENCIES}
    listed = any(not each.inferred and not names.isdisjoint(each.members) for each in found)
    sums = sorted(names, key=lambda name: (len(name), name))
    return [Listing(sums, inferred=True)] if len(sums) > 1 and not listed else []


def _of_rules(rules: list[Formula], known: list[Listing], start: int) -> list[Listing]:
    """The lists of the rules that speak of all things, or that say what all of something are."""
    found: list[Listing] = []
    for index, f in enumerate(rules):
        shares = [each for each in [partition(f)] if each and each.quality and index < 3]
        if any(isinstance(q, Quant) and q.kind == "forall" for q in conjuncts(f)):
            stated = [*listings(f), *values(f)]
        else:
            stated = [*(x for x in listings(f) if x.closed or not (known or index)), *shares]
        continued = [x for x in found if any(x.meets(y) for y in stated if y.members[2:])]
        earlier = [*known, *(each for each in found if each.inferred and each not in continued)]
        fresh = (each for each in stated if len(each.members) > 1 and _introduces(each, earlier))
        found += [replace(each, sentence=start + index) for each in fresh]
    return found


def _existing(f: Formula) -> list[Quant]:
    """ "There are two bays"."""
    return [q for q in conjuncts(f)[:1] if isinstance(q, Quant) and q.body == TRUE]


def _introduces(listing: Listing, known: list[Listing]) -> bool:
    """Whether a rule brings in a cast of its own."""
    if not known:
        return True
    names = {name for other in known for name in other.keys}
    words = {word for name in listing.members for word in key(name).split()}
    numbered = not listing.quality and any(map(str.isdecimal, words))
    return names.isdisjoint(listing.keys | words) and not numbered
