"""The evidence in a formula about what one of its variables stands for."""

from collections.abc import Mapping

from grammar.operations import conjoin, conjuncts, subformulas
from grammar.terms import Among, Atom, Const, Equal, Not, Or, Quant, Term, Var
from interpreter.games.domains import SCENERY, Domain, Scope, is_placing, sort_named, takes_fellows
from interpreter.games.evidence import description
from interpreter.games.sorts import Member, key
from interpreter.games.words import IDLE
from interpreter.games.world import Sense, World


class Variable:
    """The evidence about one variable: its nouns, and the terms that share an atom with it."""

    def __init__(self, world: World, q: Quant, outer: Scope, senses: Mapping[str, Sense]) -> None:
        self.world, self.cast, self.q, self.outer = world, world.cast, q, outer
        self.senses = senses
        self.nodes = list(subformulas(conjoin(q.restrictor, q.body)))
        self.atoms = [n for n in self.nodes if isinstance(n, Atom) and q.var in n.args]
        self.nouns, self.words = description(q.restrictor, q.var)
        if not self.nouns:
            self.nouns = [n for n in description(q.body, q.var)[0] if self.cast.sorts_named(n)]

    def in_sense(self, sense: Sense) -> Domain:
        if isinstance(sense, int):
            return self.of_sort(sense)
        values = {"scenery": SCENERY, "rows": self.world.rows, "times": self.world.times}[sense]
        nouns = (n for n in self.nouns if not (self.cast.named(n) or n in self.cast.subtypes))
        return Domain(values, tuple(nouns), loose=sense != "scenery")

    def of_sort(self, sort: int) -> Domain:
        """A further noun may still narrow it: "a lawyer who is a junior"."""
        further = (noun for noun in self.nouns[1:] if noun not in self.cast.subtypes)
        return Domain([(m,) for m in self.cast.members(sort)], (*self.nouns[:1], *further))

    def alias(self) -> Term | None:
        """The one member by which "Ida's talk" or "the cedar hut" is picked out."""
        found: set[Term] = set()
        for node in subformulas(self.q.restrictor):
            if isinstance(node, Not | Or | Equal | Among):
                return None
            if isinstance(node, Quant) and sort_named(self.world, *described(node)) is not None:
                return None
            if not isinstance(node, Atom):
                continue
            if is_placing(node):
                return None
            found |= {t for t in node.args if t != self.q.var and self.sorts_of(t)}
            predicate = node.predicate
            said = [*predicate.modifiers]
            if predicate.kind != "verb" and (node.args[0] != self.q.var or len(node.args) == 1):
                said.append(predicate.name)
            if self.cast.named(whole := " ".join(predicate.modifiers)):
                said = [whole, *said[len(predicate.modifiers) :]]
            for word in said:
                if self.cast.named(word):
                    found.add(Const(word))
                elif key(word) in self.cast.subtypes or not (
                    key(word) in self.cast.scenery or key(word) in (*self.nouns, *IDLE)
                ):
                    return None
        return found.pop() if len(found) == 1 else None

    def binder(self, term: Term) -> Quant | None:
        return next((n for n in self.nodes if isinstance(n, Quant) and n.var == term), None)

    def sorts_of(self, term: Term) -> tuple[int, ...]:
        if isinstance(term, Const):
            return tuple(member.sort for member in self.world.entity(term.name))
        if isinstance(term, Var) and term in self.outer:
            return self.outer[term].sorts
        if (binder := self.binder(term)) is None:
            return ()
        nouns, words = described(binder)
        if nouns and nouns[0] in self.senses:
            return self.in_sense(self.senses[nouns[0]]).sorts
        if (sort := sort_named(self.world, nouns, words)) is not None:
            return (sort,)
        is_token = binder.kind != "the" and bool(nouns) and not self.cast.find(nouns[0])
        if is_token and len(hub := self.world.layout.hub) == 1 and any(map(self.cast.named, words)):
            return hub  # "a loft resident" is a row
        members: list[Member] = [
            member
            for word in (*nouns, *words)
            for member in (*self.cast.named(word), *sorted(self.cast.subtypes.get(word, ())))
        ]
        return tuple(member.sort for member in members[:1])

    def partners(self, fellows: bool = True) -> dict[Term, int]:
        """The terms of the cast that it is related to, other than by order, with their sorts."""
        atoms = [a for a in self.atoms if not is_placing(a) and (fellows or not takes_fellows(a))]
        terms = dict.fromkeys(t for atom in atoms for t in atom.args if t != self.q.var)
        return {term: sorts[0] for term in terms if (sorts := self.sorts_of(term))}

    def is_had_by(self, sorts: tuple[int, ...]) -> bool:
        """Whether it is the object of a verb whose subject is of these sorts."""
        subjects = (a.role("subj") for a in self.atoms if a.role("obj") == self.q.var)
        return any(self.sorts_of(subject) == sorts for subject in subjects if subject)

    def mentions_cast(self) -> bool:
        """Whether its description picks it out by a member: "Ida's talk", "a cedar hut"."""
        atoms = [node for node in subformulas(self.q.restrictor) if isinstance(node, Atom)]
        words = [w for a in atoms for w in (a.predicate.name, *a.predicate.modifiers)]
        words += [" ".join(atom.predicate.modifiers) for atom in atoms]
        return any(
            self.sorts_of(term) for atom in atoms for term in atom.args if term != self.q.var
        ) or any(self.cast.named(word) for word in words if not key(word).isdecimal())

    def is_place(self) -> bool:
        """Whether it is ranked, and things are said to be in or on it rather than it anywhere."""
        var = self.q.var
        owned = any(isinstance(a, Atom) and a.role("of") for a in conjuncts(self.q.restrictor))
        return (
            bool(self.world.times)
            and not owned
            and any(map(is_placing, self.atoms))
            and any(
                atom.predicate.kind == "verb" and var in atom.args[1:] and atom.role("obj") != var
                for atom in self.atoms
            )
        )


def described(q: Quant) -> tuple[list[str], list[str]]:
    return description(q.restrictor, q.var)
