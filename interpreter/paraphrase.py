"""Says a settled formula in English that has only one reading.

Quantifiers come in the order of their scope, and each runs to the end of the sentence or of the
bracket that it stands in.
"""

from collections.abc import Sequence

from grammar.operations import conjoin, conjuncts, constants, renumber
from grammar.symbols import count_words, variable_names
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
    Iff,
    Implies,
    Not,
    Or,
    Quant,
    Term,
)
from interpreter.wording import clause, indefinite, noun_phrase
from scope.logic.vocabulary import satisfiers, unsettled


def paraphrase(f: Formula) -> str:
    """For example, "For each guard x, there is a gate y such that x watches y."."""
    text = _Speaker(f).say(renumber(f))
    start = len(text) - len(text.lstrip("["))
    if not any(c.proper and text.startswith(f"{c.name} ", start) for c in constants(f)):
        text = text[:start] + text[start].upper() + text[start + 1 :]
    return text.removesuffix(".") + "."


def _listed(items: Sequence[str], connective: str) -> str:
    if len(items) < 3:
        return f" {connective} ".join(items)
    return f"{', '.join(items[:-1])}, {connective} {items[-1]}"


def _is_literal(f: Formula) -> bool:
    return isinstance(f.body if isinstance(f, Not) else f, Atom | Equal | Among)


class _Speaker:
    def __init__(self, f: Formula) -> None:
        taken = {constant.name.lower() for constant in constants(f)}
        self.unused = (name for name in variable_names() if name not in taken)
        self.names: dict[Term, str] = {}

    def term(self, term: Term) -> str:
        if isinstance(term, Const):
            return term.name
        if term not in self.names:
            raise unsettled(term)
        return self.names[term]

    def bind(self, var: Term) -> str:
        self.names[var] = next(self.unused)
        return self.names[var]

    def say(self, f: Formula) -> str:
        match f:
            case Atom() | Equal() | Among():
                return self.literal(f, negated=False)
            case Not(Atom() | Equal() | Among() as body):
                return self.literal(body, negated=True)
            case Not(Quant("exists") as q):
                return self.existential(q, Count(0, 0))
            case Not(body):
                return f"it is not the case that {self.last(body)}"
            case And(parts):
                return self.series(parts, "and") or "the trivial condition holds"
            case Or(parts):
                return self.series(parts, "or") or "an impossible condition holds"
            case Implies(condition, consequence):
                return f"if {self.condition(condition)}, then {self.say(consequence)}"
            case Iff(left, right):
                return f"{self.enclosed(left)} if and only if {self.enclosed(right)}"
            case Quant("exists"):
                return self.existential(f, None)
            case Quant("count"):
                return self.existential(f, satisfiers(f))
            case Quant("forall" | "the" | "most" | "many" | "few"):
                return self.ranging(f)
            case Compare():
                return self.comparison(f)
        raise unsettled(f)

    def literal(self, f: Atom | Equal | Among, negated: bool) -> str:
        if isinstance(f, Atom):
            return clause(f.predicate, [self.term(arg) for arg in f.args], negated)
        if isinstance(f, Equal):
            return f"{self.term(f.left)} is {'not ' * negated}{self.term(f.right)}"
        members = ", ".join(map(self.term, f.members))
        return f"{self.term(f.term)} is {'not ' * negated}one of {{{members}}}"

    def enclosed(self, f: Formula) -> str:
        return self.say(f) if _is_literal(f) else f"[{self.say(f)}]"

    def last(self, f: Formula) -> str:
        """After a negation or a connective, only a quantifier can go without brackets."""
        return self.say(f) if isinstance(f, Quant) else self.enclosed(f)

    def condition(self, f: Formula) -> str:
        flat = isinstance(f, And | Or) and all(map(_is_literal, f.parts))
        return self.say(f) if flat else self.enclosed(f)

    def series(self, parts: Sequence[Formula], connective: str) -> str:
        return _listed([*map(self.enclosed, parts[:-1]), *map(self.last, parts[-1:])], connective)

    def described(self, var: Term, f: Formula, plural: bool) -> tuple[str, Formula]:
        """Bind a variable. Gives its noun and name, "red pen x", and what else `f` says."""
        name = self.bind(var)
        parts = conjuncts(f)
        own = [p for p in parts if isinstance(p, Atom) and p.args[:1] == (var,)]
        noun = next((p for p in own if p.predicate.kind == "noun"), None)
        if noun is None:
            occasion = any(isinstance(p, Atom) and p.role("occasion") == var for p in parts)
            return f"{'occasion' if occasion else 'thing'}{'s' * plural} {name}", f
        adjectives = [p for p in own if p.predicate.kind == "adjective" and len(p.args) == 1]
        words = [word for p in adjectives for word in (*p.predicate.modifiers, p.predicate.name)]
        others = [self.term(arg) for arg in noun.args[1:]]
        phrase = " ".join([*words, noun_phrase(noun.predicate, others, plural, name)])
        return phrase, conjoin(*(p for p in parts if p != noun and p not in adjectives))

    def existential(self, q: Quant, number: Count | None) -> str:
        plural = number is not None and number.high != 0 and (number.high or number.low) != 1
        things, rest = self.described(q.var, conjoin(q.restrictor, q.body), plural)
        if number is None:
            things = indefinite(things)
        else:
            things = f"{'no' if number.high == 0 else count_words(number)} {things}"
        claim = f"there {'are' if plural else 'is'} {things}"
        return claim if rest == TRUE else f"{claim} such that {self.say(rest)}"

    def restricted(self, var: Term, f: Formula, plural: bool) -> str:
        things, rest = self.described(var, f, plural)
        return things if rest == TRUE else f"{things} such that {self.condition(rest)}"

    def ranging(self, q: Quant) -> str:
        things = self.restricted(q.var, q.restrictor, plural=q.kind not in ("forall", "the"))
        if q.kind == "the" and q.body == TRUE:
            return f"there is exactly 1 {things}"
        determiner = {"forall": "each", "the": "the one"}.get(q.kind, q.kind)
        return f"for {determiner} {things}, {self.say(q.body)}"

    def comparison(self, f: Compare) -> str:
        first, second = (
            f"the number of [{self.restricted(f.var, side, plural=True)}]"
            for side in (f.left, f.right)
        )
        if f.factor != 1:
            second = f"{f.factor} times {second}"
        relations = {
            Count(1, None): "greater than",
            Count(0, None): "at least",
            Count(0, 0): "equal to",
        }
        if f.excess in relations:
            return f"{first} is {relations[f.excess]} {second}"
        if f.excess.low == 0:
            return f"{first} is between 0 and {f.excess.high} more than {second}"
        return f"{first} is {count_words(f.excess)} more than {second}"
