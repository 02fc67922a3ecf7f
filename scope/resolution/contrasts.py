"""Works out what "before Bo" or "as Bo" leaves unsaid: which participant Bo stands in for."""

from collections.abc import Callable
from dataclasses import replace
from math import inf

from grammar.numbers import is_point_on_scale
from grammar.operations import constants, free_variables, replace_node, subformulas, substitute
from grammar.people import may_name_people
from grammar.semantics.base import Mismatch
from grammar.terms import Atom, Const, Equal, Formula, Predicate, Quant, Term
from grammar.unscoped import Contrast, Slot, Stored
from scope.choices import Run
from scope.context import Casting
from scope.nouns import PARTS_OF_DAY, SEASONS
from scope.places import NO_SOURCE, Place, places, source_of
from scope.resolution.mentions import Mention, sort_in

_TIME_NOUNS = frozenset(
    ["day", "week", "month", "year", "morning", "afternoon", "evening", "night", "hour", "time"]
)
_BODIES = frozenset("band choir class club crew group orchestra squad team troupe".split())
_POSITIONS = _TIME_NOUNS | frozenset("chair floor place position seat slot space spot".split())
_EVENT_NOUNS = frozenset(
    "accident appointment breakfast ceremony concert dawn deadline dinner dusk "
    "midnight noon election exam flood funeral "
    "holiday lunch meal meeting party storm sunrise sunset supper trial war wedding".split()
)
_EACH_ITS_OWN = 0.8
_ITSELF = "itself"  # the other is the very occasion: "before Monday"


def fill_contrasts(f: Formula, run: Run, cast: Casting | None) -> Formula:
    chosen: dict[Predicate, str] = {}  # "after Al but before Bo" reads both alike
    while found := [p for p in places(f) if isinstance(p.node, Contrast)]:
        place = found[-1]
        contrast = place.node
        assert isinstance(contrast, Contrast)
        heads = (n for n in subformulas(contrast.body) if isinstance(n, Atom))
        atom = next((a for a in heads if contrast.kept in a.args and len(a.args) > 1), None)
        if atom is None:
            raise Mismatch
        if _names_its_like(f, contrast, cast):
            f = place.replaced(Equal(contrast.kept, contrast.other))
            continue
        options = _options(f, contrast, atom, cast)
        role = chosen.get(atom.predicate, "")
        if role not in [name for _, name in options] or _is_time(f, contrast.other):
            role = run.pick(options)
        if role == _ITSELF:
            f = _at_the_other(place, contrast)
        else:
            chosen[atom.predicate] = role
            body = contrast.body
            if (own := _without_own(f, atom, contrast, role)) != atom:
                body, atom = replace_node(body, atom, own), own
                if atom.role(role) is None:
                    raise Mismatch
            if (alone := _without_indefinites(f, atom, contrast, role)) != atom:
                if run.pick([(_EACH_ITS_OWN, True), (1 - _EACH_ITS_OWN, False)]):
                    body, atom = replace_node(body, atom, alone), alone
            if (bare := _without_settings(atom, contrast, role)) != atom:
                chance = _chance_of_own_setting(f, atom, contrast, cast)
                if chance and run.pick([(1 - chance, False), (chance, True)]):
                    body = replace_node(body, atom, bare)
            f = _filled(f, place, _said_of(body, atom.role(role), contrast.other))
    return f


def _filled(f: Formula, place: Place, said: Formula) -> Formula:
    """ "Al sings before any cook" does not say that every cook sings."""
    assert isinstance(place.node, Contrast)
    occasion, other = place.above[-1], _binder(f, place.node.other)
    if other and "free_choice" in source_of(other).traits and isinstance(occasion, Quant):
        if occasion.restrictor is place.node:
            each = replace(occasion, kind="forall", restrictor=said)
            return place.ancestor(occasion).replaced(each)
    return place.replaced(said)


def _without_settings(atom: Atom, contrast: Contrast, replaced: str) -> Atom:
    """ "At dawn, on the same day as Bo" need not say that Bo is at dawn."""
    return with_roles(
        atom, lambda role, term: role in ("subj", "obj", replaced) or term == contrast.kept
    )


def _chance_of_own_setting(
    f: Formula, atom: Atom, contrast: Contrast, cast: Casting | None
) -> float:
    if _sort(f, contrast.kept) == "day" and any(_sort(f, t) in PARTS_OF_DAY for t in atom.args):
        return 0.8
    if cast is None:
        return 0
    return 0.1 if atom.role("occasion") == contrast.kept else 0.5


def _without_own(f: Formula, atom: Atom, contrast: Contrast, replaced: str) -> Atom:
    """In "in adjacent seats in the same row" or "in a seat next to Bo", each has a seat of its own."""

    def is_shared(name: str, term: Term) -> bool:
        binder = _binder(f, term) if term not in (contrast.kept, contrast.other) else None
        source = source_of(binder) if binder else NO_SOURCE
        is_own = name in ("in", "on", "at") and name != replaced and source.noun in _POSITIONS
        some = (
            binder is not None and binder.quant.kind == "exists" and "indefinite" in source.traits
        )
        return not (source.traits & {"different", "compared"} or (is_own and some))

    return with_roles(atom, is_shared)


def _without_indefinites(f: Formula, atom: Atom, contrast: Contrast, replaced: str) -> Atom:
    """Who "gives a talk on the same day as Bo" does not give Bo's talk."""

    def is_shared(name: str, term: Term) -> bool:
        if name not in ("obj", "for") or name == replaced or term == contrast.kept:
            return True
        binder = None if _binder(contrast.body, term) else _binder(f, term)
        if binder and "owned" in source_of(binder).traits:  # nor does Bo give "his own talk"
            owners = binder.quant.restrictor
            return atom.role(replaced) not in {*free_variables(owners), *constants(owners)}
        if binder is None or binder.quant.kind != "exists":
            return True
        return source_of(binder).traits & {"indefinite", "subject"} != {"indefinite"}

    return with_roles(atom, is_shared)


def with_roles(atom: Atom, keeps: Callable[[str, Term], bool]) -> Atom:
    kept = [pair for pair in zip(atom.predicate.roles, atom.args, strict=True) if keeps(*pair)]
    roles, args = zip(*kept, strict=True)
    return Atom(replace(atom.predicate, roles=roles), args)


def _names_its_like(f: Formula, contrast: Contrast, cast: Casting | None) -> bool:
    """Whether the standard is the compared thing itself: "an earlier day than the day of the fair"."""
    binders = (n for n in subformulas(f) if isinstance(n, Quant) and n.var == contrast.kept)
    stored = _binder(f, contrast.kept)
    binder = stored.quant if stored else next(binders, None)
    atoms = subformulas(binder.restrictor) if binder else ()
    noun = next((a for a in atoms if isinstance(a, Atom) and a.predicate.kind == "noun"), None)
    if noun is None or noun.args[0] != contrast.kept or contrast.role:
        return False
    name = noun.predicate.name
    if cast and (sort := cast.sort_of(name)) is not None:
        return sort == _in_cast(f, contrast.other, cast)
    return name == _sort(f, contrast.other)


def _options(
    f: Formula, contrast: Contrast, atom: Atom, cast: Casting | None
) -> list[tuple[float, str]]:
    cue = {"by": "subj"}.get(contrast.role, contrast.role)
    if cue == "subject":  # in a passive, that is the object, and so the one that comes first
        roles = [r for r in ("subj", "obj", "to") if atom.role(r) not in (None, contrast.kept)]
        cue = min(roles, key=lambda role: _position(f, atom.role(role)), default="subj")
    if cue:
        if atom.role(cue) in (None, contrast.kept):
            raise Mismatch
        return [(1.0, cue)]
    other = _sort(f, contrast.other)
    options = []
    for role, term in zip(atom.predicate.roles, atom.args, strict=True):
        if term != contrast.kept and role != "occasion":
            weight = {"subj": 0.45, "obj": 0.55}.get(role, 0.05)
            sort = _sort(f, term)
            alike = 0.2 if sort != other else 4 if sort == "name" else 100
            if cast and None not in (
                sorts := {_in_cast(f, t, cast) for t in (term, contrast.other)}
            ):
                alike = 100 if len(sorts) == 1 else 0.1
            elif (
                cast
                and sorts != {None}
                and isinstance(term, Const)
                and not cast.is_member(term.name)
            ):
                alike = 0.01  # whoever runs the game
            options.append((weight * alike * (0.05 if _is_indefinite(f, term) else 1), role))
    if atom.role("occasion") == contrast.kept:
        is_date = _is_time(f, contrast.other) or (not cast and _is_setting(f, contrast.other, atom))
        options.append((10 if is_date else 0.002, _ITSELF))
    if not options:
        raise Mismatch
    return options


def _position(f: Formula, term: Term | None) -> float:
    if isinstance(term, Const):
        return term.position if term.position >= 0 else inf
    binder = _binder(f, term) if term else None
    return source_of(binder).span[0] if binder else inf


def _binder(f: Formula, term: Term) -> Stored | None:
    stored = (node for node in subformulas(f) if isinstance(node, Stored))
    return next((node for node in stored if node.quant.var == term), None)


def _sort(f: Formula, term: Term) -> str:
    """A rough kind, by which two terms are judged to be alike."""
    if isinstance(term, Const):
        label = term.name.rpartition(" ")[0]
        return label if label.islower() else "time" if is_point_on_scale(term.name) else "name"
    if (binder := _binder(f, term)) is None:
        return ""
    if binder.quant.kind == "group":
        members = (n.member for n in subformulas(binder.quant.restrictor) if isinstance(n, Slot))
        return _sort(f, next(members))
    return source_of(binder).noun


def _in_cast(f: Formula, term: Term, cast: Casting) -> int | None:
    if isinstance(term, Const):
        return cast.sort_of(term.name)
    binder = _binder(f, term)
    return sort_in(cast, Mention(source_of(binder), binder.quant)) if binder else None


def _is_indefinite(f: Formula, term: Term) -> bool:
    binder = _binder(f, term)
    if binder is None or "subject" in source_of(binder).traits:
        return False
    return binder.quant.kind in ("exists", "count")


def _is_time(f: Formula, term: Term) -> bool:
    return _sort(f, term) in _TIME_NOUNS or (isinstance(term, Const) and term.name in SEASONS)


def _is_setting(f: Formula, term: Term, atom: Atom) -> bool:
    """Whether it is an event, or a thing that only a person could stand in for: "behind the barn"."""
    noun = term.name if isinstance(term, Const) else _sort(f, term)
    subject = atom.role("subj")
    agent = _sort(f, subject) if subject else None
    is_personal = agent is not None and (agent in ("name", "") or may_name_people(agent))
    if noun.endswith(("tion", "sion")) and not isinstance(term, Const):
        return noun not in (_sort(f, arg) for arg in atom.args)
    if noun in _EVENT_NOUNS:
        return is_personal or subject is None
    if isinstance(term, Const) or noun in ("", "name", *_BODIES) or may_name_people(noun):
        return False
    return is_personal and "obj" not in atom.predicate.roles


def _said_of(body: Formula, old: Term | None, new: Term) -> Formula:
    assert old is not None
    for place in places(body):
        if isinstance(place.node, Stored) and place.quant.var == old:
            body = place.replaced(place.quant.body)
            break
    return substitute(body, {old: new})


def _at_the_other(place: Place, contrast: Contrast) -> Formula:
    occasion = Place(place.above[-1], place.above[:-1])
    assert isinstance(occasion.node, Quant)
    return occasion.replaced(substitute(occasion.node.body, {contrast.kept: contrast.other}))
