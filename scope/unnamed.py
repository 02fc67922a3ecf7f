"""Says what a phrase is of when it has nothing to refer back to: "two of them", "the other six"."""

from dataclasses import replace

from grammar.operations import conjoin, conjuncts, free_variables, subformulas, transform
from grammar.semantics.predicates import Role, be
from grammar.terms import TRUE, Atom, Const, Count, Equal, Formula, Given, Not, Quant, Term
from scope.places import source_of

THOSE = Const("those", proper=False)  # what "other" sets aside
_THEY = Const("they", proper=False)


def name_the_unnamed(raw: Formula) -> Formula:
    """Such things are among "they". "Other" things are not among "those"."""
    has_no_noun = any(map(_is_of_them, subformulas(raw)))

    def name(node: Formula) -> Formula:
        match node:
            case Equal(x, whole) if whole in (_THEY, THOSE) and not isinstance(x, Const):
                return _among(x, whole)
            case Quant():
                if _is_of_them(node) or (has_no_noun and _echoes_them(node)):
                    node = replace(
                        node, restrictor=conjoin(_among(node.var, _THEY), node.restrictor)
                    )
                return _with_its_number(node)
        return node

    return transform(raw, name)


def _is_of_them(node: Formula) -> bool:
    if not (isinstance(node, Quant) and _only_sets_apart(node)):
        return False
    if node.source is None:  # the number of "the six"
        return node.kind == "count" and node.body == TRUE == node.restrictor
    traits = node.source.traits
    return "elided" in traits and (node.kind == "forall" or "partitive" in traits)


def _echoes_them(q: Quant) -> bool:
    """The second number of "two sing on Monday and two on Friday", or a copy of the first."""
    atoms = (node for node in subformulas(q.body) if isinstance(node, Atom))
    takes_part = any(q.var in (atom.role("subj"), atom.role("obj")) for atom in atoms)
    is_echo = not source_of(q).traits.isdisjoint({"numeral", "peer"}) or _is_apart(q.restrictor)
    return takes_part and is_echo and _only_sets_apart(q)


def _only_sets_apart(q: Quant) -> bool:
    return all(map(_is_apart, conjuncts(q.restrictor)))


def _is_apart(part: Formula) -> bool:
    match part:
        case Not(Equal()):
            return True
        case Not(Atom() as atom):
            return THOSE in atom.args
    return False


def _with_its_number(q: Quant) -> Formula:
    """ "The remaining three" are three, which only shows once it is known what they remain from."""
    source = source_of(q)
    sizes = [int(trait.removeprefix("size:")) for trait in source.traits if trait[:5] == "size:"]
    if not (sizes and source.words in ("the other", "the remaining")):
        return q
    described = conjoin(*(p for p in conjuncts(q.restrictor) if q.var in free_variables(p)))
    return Given(Quant("count", q.var, described, TRUE, Count(*sizes, *sizes)), q)


def _among(x: Term, whole: Term) -> Formula:
    return be((Role("among", whole),), x)
