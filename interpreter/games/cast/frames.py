"""How the rules use names: which they set against each other, and which they use alike.

That holds however the set-up was read, so it checks the lists and the nouns that the set-up gave.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from grammar.operations import conjuncts, subformulas
from grammar.terms import Atom, Const, Formula, Quant, Term
from interpreter.games.evidence import description
from interpreter.games.sorts import Cast, Member, Sort
from interpreter.games.words import FELLOWS
from scope.places import source_of


class Filler(NamedTuple):
    """What fills a role: the phrases that may name a member, and the noun if it may be any of several."""

    role: str
    names: tuple[str, ...]
    noun: str = ""

    def member(self, cast: Cast) -> Member | None:
        return next((member for name in self.names for member in cast.named(name)), None)


class Clause(NamedTuple):
    """It is `among_peers` if it orders its things or puts them together."""

    word: str
    fillers: tuple[Filler, ...]
    among_peers: bool

    def members(self, cast: Cast) -> dict[str, Member]:
        return {each.role: member for each in self.fillers if (member := each.member(cast))}


class Frames:
    def __init__(self, rules: Sequence[Formula]) -> None:
        """The rules have their groups distributed."""
        self.rules = rules

    @cached_property
    def _clauses(self) -> list[Clause]:
        return list(dict.fromkeys(clause for f in self.rules for clause in _clauses(f)))

    def _relating(self) -> Iterator[Clause]:
        return (clause for clause in self._clauses if not clause.among_peers)

    def clashes(self, cast: Cast) -> int:
        """How many clauses give members of one sort different roles: "Al plays the oboe"."""
        return sum(
            any(
                a.sort == b.sort and a != b and not {"subj", "obj"}.isdisjoint((role, other))
                for (role, a), (other, b) in combinations(clause.members(cast).items(), 2)
            )
            for clause in self._relating()
        )

    def pools(self, cast: Cast) -> list[set[int]]:
        """The sorts of whose members the rules say the same, and which they never relate."""
        roles: dict[tuple[str, str], set[int]] = {}
        related = set()
        for clause in self._clauses:
            members = clause.members(cast)
            if len(members) == 1 and not clause.among_peers:
                ((role, member),) = members.items()
                roles.setdefault((clause.word, role), set()).add(member.sort)
            related |= set(combinations(sorted({m.sort for m in members.values()}), 2))
        found: list[set[int]] = []
        for sorts in roles.values():
            sorts = {s for s in sorts if not (cast.sorts[s].ordered or cast.sorts[s].quality)}
            sorts = sorts.union(*(pool for pool in found if pool & sorts))
            names = [cast.sorts[sort].members[0] for sort in sorts]
            styles = {(name[0].isupper(), len(name) == 1) for name in names}
            if len(styles) == 1 < len(sorts) and related.isdisjoint(combinations(sorted(sorts), 2)):
                found = [*(pool for pool in found if not pool & sorts), sorts]
        return found

    def nouns_in_place_of(self, names: list[str]) -> list[str]:
        """Those that fill the roles which these do: "plays one instrument", "plays the oboe"."""
        cast = Cast([Sort(names)])
        fillers = [(clause.word, each) for clause in self._relating() for each in clause.fillers]
        roles = {(word, each.role) for word, each in fillers if each.member(cast)}
        nouns = (f.noun for word, f in fillers if (word, f.role) in roles and not f.member(cast))
        return [n for n in dict.fromkeys(nouns) if n and not self.sets_against(n, names)]

    def sets_against(self, noun: str, names: list[str]) -> bool:
        """Whether things of a noun are what these have to do with: "Al sings in two duets"."""
        cast = Cast([Sort(names)])
        return any(
            one.noun == noun and not one.member(cast) and other.member(cast)
            for clause in self._relating()
            for one in clause.fillers
            for other in clause.fillers
        )


def _clauses(f: Formula) -> Iterator[Clause]:
    binders = {q.var: q for q in subformulas(f) if isinstance(q, Quant)}

    def filler(role: str, term: Term, atom: Atom) -> Filler:
        if isinstance(term, Const):
            return Filler(role, (term.name,))
        if term not in binders:
            return Filler(role, ())
        q = binders[term]
        nouns, words = description(q.restrictor, q.var)
        names = (" ".join((*words, *nouns[:1])), *nouns[:1])
        is_any = q.kind != "the" and atom not in conjuncts(q.restrictor)
        is_any &= "elided" not in source_of(q).traits
        return Filler(role, names, "".join(nouns[:1]) * is_any)

    for atom in subformulas(f):
        if isinstance(atom, Atom) and atom.predicate.kind == "verb":
            p = atom.predicate
            among_peers = (
                not FELLOWS.isdisjoint((p.name, *p.roles, *p.modifiers)) or "as" in p.roles
            )
            fillers = (filler(*pair, atom) for pair in zip(p.roles, atom.args, strict=True))
            if p.name != "be" or atom.args[1:]:
                yield Clause(p.name, tuple(fillers), among_peers)
