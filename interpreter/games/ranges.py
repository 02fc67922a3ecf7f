"""Works out what each variable of a formula ranges over."""

from grammar.operations import constants, free_variables, own_terms, subformulas, under_modal
from grammar.terms import Among, Atom, Equal, Implies, Not, Or, Predicate
from interpreter.games.domains import SCENERY, Domain, is_belonging, is_placing, sort_named
from interpreter.games.guesses import of_unknown_noun
from interpreter.games.sorts import Member, key
from interpreter.games.stepping import is_step
from interpreter.games.variables import Variable
from interpreter.games.words import GENERAL_NOUNS, PLACE_NOUNS
from interpreter.games.world import Sense
from scope.places import source_of


def domain_of(v: Variable) -> Domain:
    world, var = v.world, v.q.var
    if any(atom.role("occasion") == var for atom in v.atoms):
        return Domain(world.occasions or SCENERY, loose=True)
    if (part := world.part_of_day) is not None and _is_each_part_of_one_day(v, part):
        return v.of_sort(part)
    if v.nouns and v.nouns[0] in v.senses:
        return v.in_sense(v.senses[v.nouns[0]])
    found = _likeliest(v)
    others = (s for s in _senses(v) if v.in_sense(s).values != found.values)
    return found._replace(rivals=tuple(others))


def is_guess(v: Variable, domain: Domain) -> bool:
    """Whether its noun is not the cast's, and was taken for some of the cast all the same."""
    is_known = not v.nouns or v.cast.find(v.nouns[0]) or v.nouns[0] in GENERAL_NOUNS
    return not is_known and len(domain.rivals) > 1 and domain.values != SCENERY


def sets_scene(v: Variable) -> bool:
    """Whether it is one thing, of no sort, that a set-up mentions by the way: "a garden"."""
    cast, noun = v.cast, "".join(v.nouns[:1])
    known = cast.find(noun) or noun in cast.subtypes or noun in GENERAL_NOUNS | PLACE_NOUNS
    if not noun or known or noun in v.senses or sort_named(v.world, v.nouns, []) is not None:
        return False
    is_one = v.q.kind in ("exists", "the") and not source_of(v.q).plural
    around = free_variables(v.q.restrictor) if v.q.kind == "the" else v.outer
    return is_one and not any(v.outer[var].sorts for var in around if var in v.outer)


def _senses(v: Variable) -> list[Sense]:
    """A noun of the cast may stand for its tokens. Any other could be for anything."""
    world, cast, noun = v.world, v.cast, "".join(v.nouns[:1])
    if not noun or noun in cast.subtypes:
        return []
    if sorts := cast.sorts_named(noun) or [member.sort for member in cast.named(noun)]:
        if sorts[0] == world.part_of_day:
            return ["rows", sorts[0]]
        return [] if (sorts[0],) in (world.layout.hub, world.layout.scale) else ["rows"]
    others = [s for s in range(len(cast.sorts)) if (s,) != world.layout.hub]
    times: list[Sense] = ["times"] if len(world.layout.scale) > 1 else []
    return ["rows", "scenery", *others, *times]


def _likeliest(v: Variable) -> Domain:
    world = v.world
    if not v.nouns and v.q.kind == "the" and (owner := v.alias()):
        return Domain(SCENERY, alias=owner)  # "Ida's"
    if _is_in_grid(v):
        return v.in_sense("rows")._replace(values=world.pairs)
    if v.nouns[:1] == ["time"] and "day" in map(key, (*v.nouns, *_said(v))):
        if morning := v.cast.named("morning"):
            return v.of_sort(morning[0].sort)
    if v.nouns and is_belonging(v.cast, v.nouns[0]) and len(world.layout.hub) == 1:
        return v.of_sort(_remaining_sort(v, set()))._replace(nouns=tuple(v.nouns[:1]))
    if (sort := sort_named(world, v.nouns, v.words)) is not None:
        if _is_token(v, sort):
            return Domain(world.rows, tuple(v.nouns), loose=True)
        if not _borrowed_noun(v):
            return v.of_sort(sort)
        return v.of_sort(_remaining_sort(v, set(v.partners().values())))
    subtypes = [v.cast.subtypes[w] for w in (*v.nouns, *v.words) if w in v.cast.subtypes]
    if subtypes and not _is_home_of(v, min(subtypes[0]).sort):
        found = v.of_sort(min(subtypes[0]).sort)
        return found._replace(nouns=tuple(n for n in v.nouns if n not in v.cast.subtypes))
    if named := _named(v):
        return named
    if headed := _with_head(v):
        return Domain([(member,) for member in headed], tuple(v.nouns))
    if GENERAL_NOUNS.issuperset(v.nouns):
        return _of_anything(v)
    return of_unknown_noun(v)


def _is_each_part_of_one_day(v: Variable, part: int) -> bool:
    """ "At both showings on Friday" is about Friday's, though showings are otherwise the pairs."""
    is_plain = v.q.kind == "forall" and v.nouns and not v.mentions_cast()
    if not is_plain or v.senses.get(v.nouns[0]) != "rows":
        return False
    return any(sort in v.world.grid and sort != part for sort in v.partners().values())


def _is_home_of(v: Variable, sort: int) -> bool:
    """ "Al works in sales" is about the department, though those who work there are a subtype."""
    is_member = bool(v.nouns) and any(m.sort != sort for m in v.cast.named(v.nouns[0]))
    return is_member and sort in v.partners(fellows=False).values()


def _is_in_grid(v: Variable) -> bool:
    """Whether it is one pair of a grid: "the afternoon of day 2", "the desk in office 1"."""
    grid, cast = v.world.grid, v.cast
    own = [m.sort for noun in v.nouns[:1] for m in cast.named(noun)[:1]]
    part = [sort for noun in v.nouns[:1] for sort in cast.sorts_named(noun)[:1]]
    if not {*own, *part} & set(grid):
        return False
    if part and cast.sorts[part[0]].parts_of is not None:
        return True
    if part == [v.world.part_of_day] and len(v.world.layout.scale) == 2:
        if any(atom.predicate.kind == "order" for atom in v.atoms):
            return True  # "Al's shift is before Bo's" goes by the days too
    if v.world.part_of_day in (*own, *part) and v.q.kind in ("forall", "count"):
        if set(grid).isdisjoint(v.partners().values()) and not any(map(is_step, v.nodes)):
            return True  # "two shifts" may be on any days
    links = (n for n in subformulas(v.q.restrictor) if n in v.atoms and isinstance(n, Atom))
    owners = {
        sort
        for atom in links
        if atom.predicate.kind == "noun" or (own and atom.predicate.name == "be")
        for term in atom.args[1:]
        for sort in v.sorts_of(term)
    }
    owners |= {m.sort for word in v.words if own for m in cast.named(word)[:1]}
    smaller = min(grid, key=lambda sort: len(cast.sorts[sort].members))
    return {*own, *part, *owners} == set(grid) and (bool(own) or part == [smaller])


def _is_token(v: Variable, sort: int) -> bool:
    """Whether "a live interview" is one of the interviews, rather than the kind "live"."""
    kinds, world = v.cast.sorts[sort], v.world
    if sort in world.layout.hub or kinds.ordered:
        return False
    recurs = len(kinds.members) <= len(world.times) and any(map(v.cast.named, _said(v)))
    if recurs and v.q.kind == "forall" and any(map(is_step, v.nodes)):
        return True
    if _joins_two_sorts(v, sort):
        return True
    if not all(map(str.islower, kinds.members)):
        return False
    occasions = (v.binder(t) for a in v.atoms if len(a.args) == 2 and (t := a.role("occasion")))
    is_compared = any(binder and binder.source is None for binder in occasions)  # not "once"
    timed = is_compared or any(map(is_placing, v.atoms))
    several = v.q.count is not None and any(map(v.cast.named, v.words))
    return several or (timed and len(kinds.members) < len(world.times))


def _joins_two_sorts(v: Variable, sort: int) -> bool:
    """ "The junior cook sent to Rome is Al": one row has to have the kind, the city and the name."""
    hub = v.world.layout.hub
    is_kind = any(m.sort == sort for word in _said(v) for m in v.cast.named(word))
    others = set(v.partners(fellows=False).values()) - {sort, *hub}
    equated = (
        t for n in v.nodes if isinstance(n, Equal) and v.q.var in own_terms(n) for t in own_terms(n)
    )
    is_one = v.cast.sorts[sort].quality or any(v.sorts_of(term) == hub for term in equated)
    return is_kind and len(hub) == 1 and bool(others) and is_one


def _said(v: Variable) -> list[str]:
    return [*v.words, *(name.name for name in constants(v.q.restrictor))]


def _borrowed_noun(v: Variable) -> bool:
    """Whether "the one built in 1990" got the noun of a thing that it is related to."""
    if "elided" not in source_of(v.q).traits or len(v.cast.sorts) < 2:
        return False
    return sort_named(v.world, v.nouns, []) in v.partners(fellows=False).values()


def _named(v: Variable) -> Domain | None:
    """ "A rose": the kind itself, or a row that has it. "Monday morning" names two members."""
    own = (a.predicate for a in v.atoms if a.args[0] == v.q.var)
    noun = next((predicate for predicate in own if predicate.kind == "noun"), None)
    if noun is None or not v.nouns:
        return None
    names = (" ".join((*noun.modifiers, noun.name)), noun.name)
    member = next((m for name in names for m in v.cast.named(name)), None)
    if member is None:  # a driver, where some drive; an operation, for operating
        alike = v.cast.find(noun.name)
        member = next((m for m in alike if not v.cast.name(m).istitle()), None)
    if member is None:
        return None
    hub = v.world.layout.hub
    nouns = tuple(n for n in v.nouns if not v.cast.find(n))
    if _is_only_an_option(v, noun):
        is_kind = (member.sort,) == hub or any(sort in hub for sort in v.partners().values())
        values = v.of_sort(member.sort).values if is_kind else v.world.rows
        return Domain(values, nouns, loose=not is_kind)
    if (member.sort,) == hub:
        world = v.world
        may_recur = [*world.layout.scale] == world.columns and len(world.rows) < len(world.times)
        if may_recur and _is_of_tokens(v):
            return Domain(world.times, nouns, loose=True)
        return Domain([(member,)], nouns)
    partnered = any(sort in hub and sort != member.sort for sort in v.partners().values())
    is_time = v.cast.sorts[member.sort].ordered and not v.q.count
    equated = any(isinstance(n, Equal) and v.q.var in own_terms(n) for n in v.nodes)
    if equated and (v.partners() or len(v.cast.members(member.sort)) == 1):
        return Domain(v.world.rows, nouns, loose=True)  # "is the captain of team 1"
    if not is_time and _is_of_tokens(v):
        return Domain(v.world.rows, nouns, loose=True)
    is_office = len(v.cast.members(member.sort)) == 1
    if not (partnered or is_time or (v.q.kind == "the" and not is_office)):
        return Domain(v.world.rows, nouns, loose=True)
    others = [m for word in v.words for m in v.cast.named(word)[:1]]
    entity = {m.sort: m for m in (*others, member)}
    if v.q.kind != "the" and not is_time and len(entity) > 1:
        return Domain(v.world.rows, nouns, loose=True)
    if v.q.count and v.q.count.low > 1 and not partnered:
        return Domain(v.world.rows, nouns, loose=True)
    return Domain([tuple(sorted(entity.values()))], nouns, loose=len(entity) > 1)


def _is_of_tokens(v: Variable) -> bool:
    """Whether it tells apart the things of one kind: "the first duet", "all the duets".

    So does "soup is served only if stew was served the day before".
    """
    if any(atom.predicate.kind == "rank" for atom in v.atoms):
        return True
    orders = (n.predicate for n in v.nodes if isinstance(n, Atom) and n.predicate.kind == "order")
    is_each_time = isinstance(under_modal(v.q.body), Implies) and any(o.distance for o in orders)
    is_each = source_of(v.q).words.startswith(("all", "each", "every", "any"))
    return v.q.kind == "forall" and (is_each or is_each_time)


def _is_only_an_option(v: Variable, noun: Predicate) -> bool:
    """Whether a thing need not fit its noun: "a rose or a lily", "anything but a rose"."""
    choices = (n for n in subformulas(v.q.restrictor) if isinstance(n, Not | Or))
    atoms = (n for choice in choices for n in subformulas(choice) if isinstance(n, Atom))
    return any(atom.predicate == noun and atom.args[0] == v.q.var for atom in atoms)


def _with_head(v: Variable) -> list[Member]:
    """ "A glass" is the water glass or the juice glass."""
    hub, head = v.world.layout.hub, f" {''.join(v.nouns[:1])}"
    members = v.cast.members(hub[0]) if len(hub) == 1 and v.nouns else []
    return [member for member in members if key(v.cast.name(member)).endswith(head)]


def _of_anything(v: Variable) -> Domain:
    """For "two", "someone" or "a person"."""
    equations = (node for node in v.nodes if isinstance(node, Among | Equal))
    for node in sorted(equations, key=lambda node: not constants(node)):
        if v.q.var in (terms := own_terms(node)):
            sorts = (v.sorts_of(term) for term in terms if term != v.q.var)
            if found := next(filter(None, sorts), None):
                return v.in_sense("rows") if _counts_tokens(v, found[0]) else v.of_sort(found[0])
    only_placed = v.world.times and v.atoms and all(map(is_placing, v.atoms))
    if not v.nouns and (v.is_place() or (only_placed and v.q.kind == "exists")):
        return Domain(v.world.times, loose=True)
    apart = set(v.partners(fellows=False).values())
    if len(apart) == len(v.cast.sorts) == 1 and not (v.nouns or v.q.count):
        return Domain(SCENERY)  # "wherever"
    return v.of_sort(_remaining_sort(v, apart))


def _counts_tokens(v: Variable, sort: int) -> bool:
    """ "Three are gold" counts things, since only one of the metals is gold."""
    count, body = v.q.count, under_modal(v.q.body)
    is_several = count is not None and max(count.low, count.high or 0) > 1
    return is_several and isinstance(body, Equal) and sort not in v.world.layout.hub


def _remaining_sort(v: Variable, taken: set[int]) -> int:
    sorts, hub = v.cast.sorts, v.world.layout.hub
    return min(
        range(len(sorts)),
        key=lambda s: (s in taken, sorts[s].ordered or sorts[s].quality, s not in hub),
    )
