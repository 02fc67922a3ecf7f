"""Expands a formula over a game's sorts into a constraint on the cells of its world.

A formula is first compiled, which gives each variable its domain, and then run for each value.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from grammar.errors import LimitError
from grammar.operations import (
    conjoin,
    conjuncts,
    constants,
    free_variables,
    subformulas,
    substitute,
)
from grammar.terms import (
    TRUE,
    Among,
    And,
    Atom,
    Compare,
    Const,
    Count,
    Equal,
    Formula,
    Given,
    Iff,
    Implies,
    Modal,
    Not,
    Or,
    Quant,
    Term,
    Var,
)
from interpreter.games.asides import is_casting, is_open_number, narrowed, tells_of_cast
from interpreter.games.atoms import Atoms
from interpreter.games.constraints import (
    Constraint,
    all_of,
    any_of,
    iff,
    implies,
    negate,
    weighted,
)
from interpreter.games.domains import SCENERY, Domain, is_placing
from interpreter.games.evidence import description
from interpreter.games.game import Ungrounded
from interpreter.games.hints import Hints, hints_of
from interpreter.games.meanings import meaning_of
from interpreter.games.networks import is_one_way
from interpreter.games.oddities import (
    compares_itself,
    is_odd_description,
    is_only_setting,
)
from interpreter.games.preparing import prepared
from interpreter.games.quantities import combiner, sign_of, size_of, total
from interpreter.games.ranges import domain_of, is_guess, sets_scene
from interpreter.games.ranking import ranked
from interpreter.games.requantifying import as_meant, counts_all_of, is_more_than, is_whole_kind
from interpreter.games.runs import is_partial_run, without_run
from interpreter.games.stepping import anchor_of, is_step
from interpreter.games.steps import Fits, Setting, Step, Values, remembered
from interpreter.games.variables import Variable
from interpreter.games.words import STEPS, TAKES_PART
from interpreter.games.world import Entity, Sense, World
from scope.places import is_negative, source_of

_USUAL_ROWS = 12  # a step takes longer in a world of more rows
MAX_STEPS = 100_000  # values tried for one formula


def ground(world: World, f: Formula, tolerant: bool = False) -> Constraint:
    """The constraint that a raw formula states, with modals erased. Raises `Ungrounded`.

    It does so for a reading that is merely odd too, unless it is `tolerant`.
    """
    grounder = Grounder(world)
    constraint = grounder.ground(f)
    if grounder.unlikely and not tolerant:
        raise Ungrounded(grounder.unlikely[0])
    return constraint


class Grounder:
    """`lenient` is for the set-up, whose unknown words are scenery.

    `doubt` collects the cost of the guesses that were made, `unlikely` the words at which a reading
    is odd, and `rivals` the senses that were not taken.

    One that reads `partly` leaves out the parts that have no meaning, where the rest follows from the whole.
    """

    def __init__(
        self,
        world: World,
        lenient: bool = False,
        senses: Mapping[str, Sense] | None = None,
        partly: bool = False,
    ) -> None:
        self.world, self.partly = world, partly
        self.senses = {**world.layout.senses, **(senses or {})}
        self.rivals: dict[tuple[str, Sense], None] = {}
        self.atoms = Atoms(world, lenient)
        self.hints = Hints()
        self.doubt = 0.0
        self.unlikely = self.atoms.unlikely
        self._whole: Formula = TRUE
        self._guesses: dict[str, Domain] = {}
        self._steps, self._most_steps = 0, MAX_STEPS

    def ground(self, f: Formula, most_steps: int = MAX_STEPS) -> Constraint:
        self._most_steps = most_steps
        self._whole = prepared(f, self.world)
        nodes = (node for node in subformulas(self._whole) if isinstance(node, Atom))
        self.atoms.uses = Counter(t for atom in nodes for t in atom.args if isinstance(t, Const))
        return self._compile(self._whole, Setting({}))({})

    def _compile(self, f: Formula, at: Setting) -> Step:
        try:
            return self._compile_whole(f, at)
        except Ungrounded:
            if not (self.partly and at.sign):
                raise
            return lambda _: at.sign > 0

    def _domain(self, q: Quant, at: Setting) -> Domain:
        variable = Variable(self.world, q, at.scope, self.senses)
        domain = domain_of(variable)
        if self.atoms.lenient and sets_scene(variable):
            return Domain(SCENERY, tuple(variable.nouns))
        if is_guess(variable, domain):  # a noun keeps one sense within a sentence
            domain = self._guesses.setdefault(variable.nouns[0], domain)
        elif domain.values == SCENERY and variable.nouns and q.kind == "exists":
            earlier = self._guesses.get(variable.nouns[0], domain)
            domain = domain if earlier.loose else earlier
        self.rivals.update(dict.fromkeys((variable.nouns[0], sense) for sense in domain.rivals))
        return domain

    def _compile_whole(self, f: Formula, at: Setting) -> Step:
        match f:
            case Atom():
                return self._step_from(f, at) if is_step(f) else self._atom(f, at)
            case Quant():
                return remembered(f, self._quantified(f, at))
            case And():
                parts = [self._compile(part, at) for part in f.parts]
                return lambda values: all_of(part(values) for part in parts)
            case Or():
                parts = [self._compile(part, at) for part in f.parts]
                return lambda values: any_of(part(values) for part in parts)
            case Not(Modal("must")):  # "all but Al must": Al need not, and still may
                if at.sign < 0:
                    raise Ungrounded("need not")
                return lambda _: True
            case Not():
                body = self._compile(f.body, at._replace(denied=True).times(-1))
                return lambda values: negate(body(values))
            case Equal():
                return self._equal(f, at)
            case Among():
                return self._compile(Or(tuple(Equal(f.term, each) for each in f.members)), at)
            case Implies():
                left = self._compile(f.condition, at.times(-1))
                right = self._compile(f.consequence, at)
                return lambda values: implies(left(values), right(values))
            case Iff():
                left, right = (self._compile(side, at.times(0)) for side in (f.left, f.right))
                return lambda values: iff(left(values), right(values))
            case Modal():
                return self._compile(f.body, at)
            case Given(Quant(body=Iff(_, Among())) as listing, body):
                if self._is_news(listing):
                    return self._compile(And((listing, body)), at)
                return self._compile(narrowed(body, listing), at)
            case Given(Quant("count") as size, Quant("forall") as q) if self._is_some(size, q, at):
                return self._compile(replace(q, kind="count", count=size.count), at)
            case Given(Quant("count") as size, body) if self._tells_number(size, at):
                return self._compile(And((size, body)), at)  # "one of the two in lab 1"
            case Given():
                return self._compile(f.body if is_casting(f.aside) else And((f.aside, f.body)), at)
            case Compare():
                return self._compared(f, at)
        raise Ungrounded(type(f).__name__)

    def _is_news(self, listing: Quant) -> bool:
        """Whether a list says who does something, and not only who is in the cast."""
        if self.atoms.lenient or free_variables(listing):
            return False
        try:
            return isinstance(Grounder(self.world).ground(listing), str)
        except Ungrounded:
            return False

    def _tells_number(self, size: Quant, at: Setting) -> bool:
        return not (self.atoms.lenient or at.denied) and is_open_number(self.world, size)

    def _is_some(self, size: Quant, q: Quant, at: Setting) -> bool:
        return counts_all_of(size, q) and is_more_than(self._domain(q, at), size)

    def _applied(
        self, meaning: Callable[[tuple[Entity, ...]], Constraint], terms: tuple[Term, ...]
    ) -> Step:
        sources = [
            self.world.entity(term.name) if isinstance(term, Const) else term.index  # type: ignore[attr-defined]
            for term in terms
        ]
        known: dict[tuple[Entity, ...], Constraint] = {}

        def step(values: Values) -> Constraint:
            entities = tuple([values[s] if isinstance(s, int) else s for s in sources])
            if (found := known.get(entities)) is None:
                found = known[entities] = self.world.short(meaning(entities))
            return found

        return step

    def _atom(self, atom: Atom, at: Setting) -> Step:
        domains = [self.atoms.domain(term, at.scope) for term in atom.args]
        if is_placing(atom) and compares_itself(atom, self._whole):
            self.unlikely.append(atom.predicate.name)
        if self.world.layout.network and is_one_way(atom, domains):
            self.hints.one_way.add(atom.predicate.name)
        if self.atoms.lenient and not any(domain.loose for domain in domains):
            self.hints.tied.add(frozenset(sort for domain in domains for sort in domain.sorts))
        return self._applied(meaning_of(self.atoms, atom, domains, at), atom.args)

    def _equal(self, f: Equal, at: Setting) -> Step:
        domains = [self.atoms.domain(term, at.scope) for term in (f.left, f.right)]
        if not all(domain.sorts for domain in domains):
            raise Ungrounded("is")
        self.atoms.touched.update(sort for domain in domains for sort in domain.sorts)
        if domains[0].sorts != domains[1].sorts and not any(d.loose for d in domains):
            self.doubt += 0.5
        return self._applied(lambda e: self.world.at(e[0], e[1]), (f.left, f.right))

    def _step_from(self, atom: Atom, at: Setting) -> Step:
        own = self.atoms.domain(atom.args[0], at.scope)
        anchor = anchor_of(atom, self._whole, at.scope, self.atoms) if own.sorts else None
        if anchor is None:
            self.atoms.skip(atom.predicate.name)
            return lambda _: True
        word, one = STEPS[atom.predicate.name], Count(1, 1)
        scale = own.sorts if self.world.cast.sorts[own.sorts[0]].ordered else ()
        return self._applied(
            lambda e: self.world.order(word, e[0], e[1], one, scale), (atom.args[0], anchor)
        )

    def _quantified(self, q: Quant, at: Setting) -> Step:
        if description(q.restrictor, q.var)[0] == ["tie"] and not self.world.cast.named("tie"):
            return self._of_ties(q)
        if not self.atoms.lenient and (in_all := total(self.world, q)) is not None:
            return lambda _: in_all
        q, run = without_run(q, exact=self.atoms.lenient)
        domain = self._domain(q, at)
        if self.atoms.lenient and not is_partial_run(self.world, q, domain):
            run = 0
        if is_whole_kind(self.world, q):
            q = replace(q, kind="forall")
        if q.kind == "the" and is_only_setting(self.world, q, domain):
            domain = Domain(SCENERY, domain.nouns)
        self.doubt += domain.doubt
        if domain.alias:
            return self._compile(substitute(q.body, {q.var: domain.alias}), at)
        q = as_meant(self.atoms, q, domain, at)
        inside = at._replace(scope={**at.scope, q.var: domain}, denied=at.denied or is_negative(q))
        if domain.values == SCENERY:
            return self._of_scenery(q, inside.times(sign_of(q)))
        fitting = self._fitting(q, domain, inside.times(0))
        if q.count and q.count.low > 1 and self._has_too_few(q, domain, fitting):
            domain = Domain(self.world.rows, domain.nouns, loose=True)  # "two films in Italian"
            inside = inside._replace(scope={**at.scope, q.var: domain})
            fitting = self._fitting(q, domain, inside.times(0))
        body = self._compile(q.body, inside.times(sign_of(q)))
        if q.body == TRUE and domain.sorts == self.world.layout.hub and not self.atoms.lenient:
            body = self._applied(lambda e: self.world.link(e[0]), (q.var,))  # "there are two"
        self.hints.take(hints_of(self.atoms, q, domain, at))
        if q.kind == "the" and not domain.loose and is_odd_description(self.world, q, domain):
            self.unlikely.append(f"the {description(q.restrictor, q.var)[0][0]}")
        combine = combiner(self.world, q, domain, run)
        index = q.var.index
        is_about_some = q.kind == "forall" and _is_closed(q)

        def step(values: Values) -> Constraint:
            self._spend(domain)
            said = {}
            for value, fit in fitting(values).items():
                values[index] = value
                said[value] = (fit, body(values))
            if is_about_some and not said:  # "the others", taken as other than all
                raise Ungrounded(source_of(q).words or "all")
            return self.world.short(combine(said))

        return step

    def _has_too_few(self, q: Quant, domain: Domain, fitting: Fits) -> bool:
        """Whether a number is too high for the kinds that it counts, so that it counts tokens."""
        assert q.count
        if (
            "rows" not in domain.rivals
            or self.atoms.lenient
            or size_of(self.world, domain)(domain.values[-1]) > 1
        ):
            return False
        return len(fitting({}) if _is_closed(q) else domain.values) < q.count.low

    def _spend(self, domain: Domain) -> None:
        steps = len(domain.values) * (1 + len(self.world.rows) // _USUAL_ROWS)
        self._steps += steps
        self.world.steps += steps
        if self._steps > self._most_steps:
            raise LimitError("A rule has too many combinations to expand.")

    def _of_ties(self, q: Quant) -> Step:
        if not self.world.times or q.kind not in ("exists", "count"):
            raise Ungrounded("tie")
        untied = self.world.untied()
        return lambda _: untied if q.count and not q.count.high else negate(untied)

    def _of_scenery(self, q: Quant, inside: Setting) -> Step:
        """There is one of it, and its description may still say something of the cast."""
        self.atoms.require_known(q.restrictor)
        if q.count is not None and 1 not in q.count and q.count.high != 0:
            if not self.atoms.lenient:
                raise Ungrounded(q.source.words if q.source else "a count")
        body = self._compile(q.body, inside)
        atoms = [part for part in conjuncts(q.restrictor) if tells_of_cast(self.world, part)]
        fit = self._compile(conjoin(*atoms), inside.times(0))
        if not self.atoms.lenient:
            unheeded = set(constants(q.restrictor)) - set(constants(conjoin(*atoms, q.body)))
            self.unlikely += sorted(c.name for c in unheeded if self.world.entity(c.name))

        def step(values: Values) -> Constraint:
            values[q.var.index] = ()
            if q.kind == "forall":
                return implies(fit(values), body(values))
            both = all_of((fit(values), body(values)))
            return negate(both) if q.count and q.count.high == 0 else both

        return step

    def _fitting(self, q: Quant, domain: Domain, inside: Setting) -> Fits:
        test = partial(self._fits, var=q.var, domain=domain, inside=inside)
        return ranked(self.atoms, q, domain, inside.scope, test)

    def _fits(self, restrictor: Formula, var: Var, domain: Domain, inside: Setting) -> Fits:
        test = self._compile(restrictor, inside._replace(describing=True))
        # Something that a row stands in for exists only if the row is not left out.
        exists = domain.loose and domain.values is self.world.rows and self.world.layout.selects

        def fits(values: Values) -> dict[Entity, Constraint]:
            self._spend(domain)
            found = {}
            for value in domain.values:
                values[var.index] = value
                if (fit := test(values)) is not False:
                    found[value] = all_of((fit, self.world.present(value))) if exists else fit
            return found

        return remembered(Quant("exists", var, restrictor, TRUE), fits)

    def _compared(self, f: Compare, at: Setting) -> Step:
        sides = []
        for weight, side in ((1, f.left), (-f.factor, f.right)):
            q = Quant("count", f.var, side, TRUE, Count(2, None))
            domain = self._domain(q, at)
            if domain.values == SCENERY:
                raise Ungrounded("a comparison")
            self.hints.take(hints_of(self.atoms, replace(q, body=side), domain, at))
            inside = Setting({**at.scope, f.var: domain}, sign=0)
            if isinstance(side, Atom) and side.predicate.kind == "noun" and len(side.args) == 1:
                if domain.sorts == self.world.layout.hub and self.world.layout.selects:
                    side = conjoin(side, Atom(TAKES_PART, (f.var,)))  # "more women than men"
            sides.append(
                (weight, size_of(self.world, domain), self._fits(side, f.var, domain, inside))
            )
        return lambda values: weighted(
            [(w * size(v), fit) for w, size, fits in sides for v, fit in fits(values).items()],
            f.excess,
        )


def _is_closed(q: Quant) -> bool:
    """Whether the same values fit it, whatever the variables around it are."""
    return free_variables(q.restrictor) <= {q.var} and not any(map(is_step, subformulas(q)))
