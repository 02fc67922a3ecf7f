"""How well a phrase agrees with a pronoun in number, sex, noun and sort."""

from grammar.numbers import is_point_on_scale
from grammar.people import may_name_people, names_people, sex_of
from grammar.terms import Const, Quant, Source
from scope.context import Casting
from scope.nouns import STIPULATIONS, TIMES
from scope.places import Place
from scope.resolution.mentions import Mention, sort_in

_ANYONE = ("person", "individual")
_SEXES = dict.fromkeys(("he", "him", "his"), "male") | dict.fromkeys(("she", "her"), "female")


def agreement(pronoun: Source, mention: Mention) -> float:
    source, traits = mention.source, pronoun.traits
    name = mention.value.name if isinstance(mention.value, Const) else ""
    if "reflexive" in traits:
        return 1
    if "other" in traits or "definite" in traits:
        if pronoun.noun in (source.noun, name.rpartition(" ")[0]):
            return 10 if "other" in traits else 3 * (pronoun.plural == source.plural)
        if "other" in traits:
            if name and pronoun.noun in TIMES and not is_point_on_scale(name):
                return 0
            if name and sex_of(name) and pronoun.noun and not may_name_people(pronoun.noun):
                return 0  # "another book" is not other than Ann
            if (
                pronoun.noun == "person"
                and not name
                and "subject" in source.traits
                and is_person(source)
            ):
                return 1  # "the two judges sing, and no one else does"
            return 1 if (name and not is_point_on_scale(name)) or "and" in source.traits else 0
        if "anaphoric" not in traits or pronoun.noun in STIPULATIONS | {"order", "way"}:
            return 0
        if pronoun.noun in _ANYONE and not (name or pronoun.plural or source.plural):
            return float(is_person(source) or not source.noun)  # "if any cook sings, that person"
        if pronoun.noun in TIMES and not is_point_on_scale(name):
            return 0
        return 0.3 if ("and" in source.traits if pronoun.plural else name) else 0
    if "plural" in traits:
        if source.noun in STIPULATIONS and "owner" in traits:
            return 0
        if name and sex_of(name) or name and "domain" in traits:
            return 0
        return 1 if source.plural or source.traits & {"partitive", "or", "nor", "xor"} else 0.01
    if source.plural:
        return 0.5 if source.words in ("each", "none") else 0
    if source.traits & {"or", "nor", "xor"}:
        return 3 if "xor" in source.traits else 0.3
    if name:
        if (
            "owner" in traits
            and "thing" in traits
            and "subject" in source.traits
            and not sex_of(name)
        ):
            return 0.7  # "Acme sells its vans"
        if (
            "thing" in traits
            and "place" not in traits
            and name[0].isupper()
            and is_point_on_scale(name)
        ):
            return 0.02  # a weekday is seldom "it"
        could_be_person = name[0].isupper() and not is_point_on_scale(name)
        return (
            float(could_be_person)
            if "person" in traits
            else 0.05
            if could_be_person and len(name) > 1
            else 0.7
        )
    if source.noun in TIMES and traits & {"person", "owner"}:
        return 0 if "person" in traits else 0.1
    if "person" in traits:
        return 1 if names_people(source.noun) else 0.3 if is_person(source) else 0.05
    known = source.traits & {"definite", "subject"} == {"definite"}  # "it" takes up what is new
    return (0.15 if names_people(source.noun) else 0.5 if is_person(source) else 1) * (
        0.4 if known else 1
    )


def sex_of_pronoun(pronoun: Source) -> str | None:
    return _SEXES.get(pronoun.words.partition(" own")[0])


def sex_agreement(pronoun: Source, mention: Mention) -> float:
    word = mention.value.name if isinstance(mention.value, Const) else mention.source.noun
    sexes = {sex_of_pronoun(pronoun), sex_of(word)}
    return 0.01 if sexes == {"male", "female"} else 1


def in_cast(cast: Casting, pronoun: Source, mention: Mention, otherwise: float) -> float:
    """ "The other days" and "that day" point back to a day, and "it" to a member of any name."""
    value, found = mention.value, sort_in(cast, mention)
    if mention.source.noun in STIPULATIONS:
        return 0
    if pronoun.traits & {"thing", "person"} and isinstance(value, Const) and found is not None:
        is_person = cast.is_person(found)
        return 0.7 if is_person in (None, "person" in pronoun.traits) else 0.03
    if "plural" in pronoun.traits and isinstance(value, Const) and value.name.islower():
        return 1 if value.name.endswith("s") else otherwise
    if "plural" in pronoun.traits and isinstance(value, Quant):
        return 0.1 * otherwise  # of an earlier sentence
    if not pronoun.traits & {"other", "anaphoric"}:
        return otherwise
    if (wanted := cast.sort_of(pronoun.noun)) is None:
        if pronoun.noun == "person" and found is not None and cast.is_person(found) is False:
            return 0
        is_member = isinstance(value, Const) and found is not None
        return otherwise * (0.02 if is_member and "other" not in pronoun.traits else 1)
    if found is None:
        return 0 if isinstance(value, Const) else otherwise
    if wanted != found:
        return 0
    if "other" in pronoun.traits and "and" in mention.source.traits and isinstance(value, Place):
        return 30  # other than all of "Al and Bo"
    if (
        "anaphoric" in pronoun.traits
        and isinstance(value, Place)
        and pronoun.noun == mention.source.noun
    ):
        return 30 if pronoun.plural == mention.source.plural else otherwise
    return 3 if "other" in pronoun.traits or pronoun.plural == mention.source.plural else otherwise


def is_person(source: Source) -> bool:
    return may_name_people(source.noun)
