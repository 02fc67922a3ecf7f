"""How two operators of a scoped formula stand to each other, by logic alone.

Each quantifier is pushed as low as it goes: whatever does not mention its variable can be taken
out of its scope, by cases. Two that end up apart are independent. Two that stay nested are
equivalent if they and everything between them have one force, since such quantifiers commute.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from grammar.operations import children, own_terms
from grammar.terms import Compare, Formula, Iff, Implies, Not, Quant, Source, Term, Var
from grammar.unscoped import Slot

Nesting = Literal["outscopes", "commutes"]
Force = Literal["exists", "forall", "other"]
_EITHER: frozenset[Force] = frozenset({"exists", "forall"})
_NEITHER: frozenset[Force] = frozenset()


class _Inner(NamedTuple):
    """An operator inside a part. `passes` holds its force while only its like stand over it."""

    source: Source
    passes: frozenset[Force]
    meets: frozenset[Term]  # the variables that its own shares a part with
    needs: frozenset[Term] = frozenset()  # those of its restrictor


class _Part(NamedTuple):
    """A subformula that cannot be split: an atom, or a quantifier with all that it must hold."""

    variables: frozenset[Term]
    inner: tuple[_Inner, ...] = ()


def nestings(scoped: Formula) -> dict[tuple[Source, Source], Nesting]:
    """Each outer operator with each inner one. Independent operators are left out."""
    finder = _Finder()
    finder.parts(scoped)
    return finder.found


def force(q: Quant) -> Force:
    traits = q.source.traits if q.source else frozenset()
    if q.kind == "group":
        return "forall" if "and" in traits else "exists" if "or" in traits else "other"
    return "exists" if q.kind == "exists" else "forall" if q.kind == "forall" else "other"


class _Finder:
    def __init__(self) -> None:
        self.found: dict[tuple[Source, Source], Nesting] = {}
        self._bodies: dict[Var, list[_Part]] = {}

    def parts(self, f: Formula) -> list[_Part]:
        match f:
            case Quant(kind="group"):
                return self._group(f)
            case Quant():
                allowed = _EITHER if f.kind == "the" else frozenset({force(f)})
                restrictor = _through(self.parts(f.restrictor), allowed - {"forall"})
                body = self.parts(f.body)
                if f.source and f.source.floated:  # a universal, just inside its subject
                    body = self._bind(f.var, f.source.floated, frozenset({"forall"}), body)
                    body[0] = body[0]._replace(variables=body[0].variables | {f.var})
                return self._bind(f.var, f.source, allowed, body, restrictor)
            case Compare():
                return self._bind(f.var, None, _NEITHER, self.parts(f.left) + self.parts(f.right))
            case Slot():
                return [
                    part._replace(variables=part.variables | {f.member})
                    if f.group in part.variables
                    else part
                    for part in self._bodies.get(f.group, ())
                ]
            case Not():
                return self._negate(f)
            case Implies():
                return _through(self.parts(f.condition), _NEITHER) + self.parts(f.consequence)
            case Iff():
                return _through(self.parts(f.left) + self.parts(f.right), _NEITHER)
        if terms := own_terms(f):
            return [_Part(frozenset(terms))]
        return [part for child in children(f) for part in self.parts(child)]

    def _negate(self, f: Not) -> list[_Part]:
        parts = _through(self.parts(f.body), _NEITHER)
        if f.source is None:
            return parts
        for part in parts:
            self._note(f.source, part.inner, None)
        own = _Inner(f.source, _NEITHER, frozenset())
        return [part._replace(inner=(*part.inner, own)) for part in parts]

    def _group(self, q: Quant) -> list[_Part]:
        """The body lies under the group, and under each quantifier among its members."""
        body = self.parts(q.body)
        held = [part for part in body if q.var in part.variables]
        self._bodies[q.var] = held
        members = list(dict.fromkeys(self.parts(q.restrictor)))
        of_body = {inner.source for part in held for inner in part.inner}
        allowed = frozenset({force(q)})
        meets = frozenset[Term]().union(*(part.variables for part in held))
        if q.source:
            self._note(q.source, (i for part in _through(held, allowed) for i in part.inner), q.var)
        own = (_Inner(q.source, allowed - {"other"}, meets),) if q.source else ()

        def leave(part: _Part) -> _Part:
            inner = (
                i._replace(passes=i.passes & allowed)
                if i.source in of_body or force(q) == "other"
                else i
                for i in part.inner
            )
            return _Part(part.variables - {q.var}, (*inner, *own))

        return [*map(leave, members), *(part for part in body if q.var not in part.variables)]

    def _bind(
        self,
        var: Var,
        source: Source | None,
        allowed: frozenset[Force],
        body: list[_Part],
        restrictor: Sequence[_Part] = (),
    ) -> list[_Part]:
        parts = [*restrictor, *body]
        held = _through([part for part in parts if var in part.variables], allowed)
        inner = tuple(dict.fromkeys(i for part in held for i in part.inner))
        variables = frozenset[Term]().union(*(part.variables for part in held))
        if source:
            self._note(source, inner, var)
            needs = frozenset[Term]().union(*(part.variables for part in restrictor))
            inner += (_Inner(source, allowed - {"other"}, variables, needs),)
        return [_Part(variables - {var}, inner), *(p for p in parts if var not in p.variables)]

    def _note(self, outer: Source, inner: Iterable[_Inner], var: Var | None) -> None:
        for source, passes, meets, needs in inner:
            # In "every room of every inn" the two cannot change places.
            if not passes or ("forall" in passes and var in needs):
                self.found[outer, source] = "outscopes"
            elif var in meets or "forall" in passes:
                self.found.setdefault((outer, source), "commutes")


def _through(parts: list[_Part], allowed: frozenset[Force]) -> list[_Part]:
    """The parts, seen from outside something that only these forces commute with."""
    return [
        _Part(part.variables, tuple([i._replace(passes=i.passes & allowed) for i in part.inner]))
        if part.inner
        else part
        for part in parts
    ]
