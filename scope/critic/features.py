"""The features of a contest. Each is named by a statement that a user can read.

"Upper" is the operator that is higher in the tree. A positive weight speaks for a yes.
"""

from collections.abc import Iterator
from itertools import chain

from scope.critic.contests import Contest
from scope.critic.profiles import Profile, verb_class

# Label files seldom mark these, so they share no weights with the determiners.
_APART = ("a negation", "a coordination", "a plural")


def features(contest: Contest) -> list[str]:
    question, upper, lower, setting, between = contest
    if question == "escape":
        found = _escape(upper, lower, setting)
    elif question == "cumulative":
        found = _cumulative(upper, lower)
    elif upper.family in _APART or lower.family in _APART:
        found = _apart(upper, lower, question == "nested")
    else:
        found = _determiners(upper, lower, question == "nested", setting)
        found = chain(found, _across(upper, lower, between))
    if question != "cumulative" and lower.family == "indefinite" and not _restricts(contest):
        found = chain(found, _particular(lower))
    return list(dict.fromkeys(found))


def _restricts(contest: Contest) -> bool:
    """In "each cook who owns a cat that purrs", more words only narrow the rule down."""
    upper = contest.upper
    general = upper.family in ("universal", "negative") and "is definite" not in upper.marks
    inside = contest.question == "nested" or contest.setting == "a noun's clause"
    return (general and inside) or contest.setting == "a conditional"


def _particular(lower: Profile) -> Iterator[str]:
    """Whether an indefinite means one particular thing hardly depends on what it would pass."""
    yield from (f"an indefinite that would rise {mark}" for mark in lower.marks)
    yield f"an indefinite that would rise is {lower.role}"
    if lower.noun:
        yield f'an indefinite that would rise has the noun "{lower.noun}"'


def _escape(host: Profile, lower: Profile, clause: str) -> Iterator[str]:
    yield "an indefinite stays in its clause"
    yield f"it would leave {clause}"
    yield f'"{lower.word}" would leave {clause}'
    if host != lower:
        yield f"it would leave {clause} under what is {host.family}"
    yield from (f"what would leave {mark}" for mark in lower.marks)


def _cumulative(upper: Profile, lower: Profile) -> Iterator[str]:
    yield "two amounts may give totals"
    yield f'totals of "{upper.word}" and "{lower.word}"'
    if {upper.word, lower.word} - {"numeral", "exactly", "the"}:
        yield "one of the totals would be a mere bound"
    yield f"totals where the second is {lower.role}"
    yield f"totals where the first is {_comparison(upper, lower)}"
    yield from (f"totals where the second {mark}" for mark in lower.marks)


def _comparison(upper: Profile, lower: Profile) -> str:
    a, b = upper.number, lower.number
    return "larger" if a > b else "smaller" if a < b else "as large"


def _apart(upper: Profile, lower: Profile, nested: bool) -> Iterator[str]:
    inside = "inside" if nested else "under"
    yield "a negation, a coordination or a plural keeps its place"
    yield f"what is {lower.family} stands {inside} what is {upper.family}"
    yield f'"{lower.word}" stands {inside} what is {upper.family}'
    yield f'"{lower.word}" stands {inside} "{upper.word}"'
    yield f'what is {lower.family} stands {inside} "{upper.word}"'
    yield from (f"what stands {inside} {upper.family} {mark}" for mark in lower.marks)
    if upper.family == "indefinite":
        yield from (f"an indefinite over {lower.family} {mark}" for mark in upper.marks)


def _across(upper: Profile, lower: Profile, between: tuple[str, ...]) -> Iterator[str]:
    for family in between:
        yield f"upper is {upper.family}, lower is {lower.family}, with more between them"
        yield f"upper is {upper.family} and {upper.role}, with more between them"
        yield f"lower is {lower.family}, and what is {family} stands between them"


def _determiners(upper: Profile, lower: Profile, nested: bool, modal: str) -> Iterator[str]:
    families = f"upper is {upper.family}, lower is {lower.family}"
    yield "quantifiers keep their order"
    yield families
    yield f'upper is "{upper.word}", lower is "{lower.word}"'
    yield f'upper is "{upper.word}", lower is {lower.family}'
    yield f'upper is {upper.family}, lower is "{lower.word}"'
    if nested:
        yield f"{families} and inside its noun phrase"
        yield f'"{lower.word}" is inside the noun phrase of upper'
        yield f"lower is {lower.family}, inside upper and {lower.role}"
        yield from (f"lower is {lower.family}, inside what {mark}" for mark in upper.marks)
    if lower.span < upper.span:
        yield "lower comes first in the text"
    if modal:
        yield f'{families}, with "{modal}"'
    if (
        upper.role == "the object"
        and upper.span < lower.span
        and "opens the sentence" in upper.marks
    ):
        yield f"{families}, in a passive"
    if upper.number and lower.number:
        yield f"upper's number is {_comparison(upper, lower)}"
    yield f'{families}, with the verb "{lower.verb}"'
    if kind := verb_class(lower.verb):
        yield f"{families}, with a verb of {kind}"
    yield f"{families}; upper is {upper.role}, lower is {lower.role}"
    for side, one in (("upper", upper), ("lower", lower)):
        yield f'{side} is "{one.word}"'
        yield f"{side} is {one.family}"
        yield f"{side} is {one.role}"
        yield f"{families}; {side} is {one.role}"
        if one.noun:
            yield f'{side} is {one.family} with the noun "{one.noun}"'
        if one.adjective:
            yield f'{side} goes on with "{one.adjective}"'
        for mark in one.marks:
            yield f"{side} {mark}"
            yield f"{families}; {side} {mark}"
            yield f"{side} is {one.family} and {one.role}, and {mark}"
