"""Reads sentences one after another, so that each can refer back, and proves things from them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grammar import terms
from grammar.errors import LimitError
from grammar.operations import conjoin
from grammar.sentences import check_length, split_sentences
from interpreter.formula import Formula
from interpreter.reading import problem_of
from interpreter.results import Problem, Rival, Verdict, VerdictName
from interpreter.worlds import World
from scope.abilities import grants
from scope.context import Context, predicates_of
from scope.individuals import one_spelling, personhood, samples, with_aliases
from scope.logic import Proof, prove
from scope.ranking import Merged, in_hindsight, merged_readings, primed
from scope.reader import Reader
from scope.settling import inhabited, presuppositions, settle
from scope.superlatives import spell_out_superlatives

LIKELY = 0.15  # the probability from which a rival reading is checked


@dataclass(frozen=True)
class Statement:
    """A sentence of a discourse. Its first reading is the one taken."""

    text: str
    readings: tuple[Merged, ...]

    def taking(self, index: int) -> Statement:
        readings = self.readings
        return replace(self, readings=(readings[index], *readings[:index], *readings[index + 1 :]))


Passage = tuple[Statement, ...]  # a premise may be several sentences


def context_after(passages: Sequence[Passage]) -> Context:
    return passages[-1][-1].readings[0].candidate.context if passages else Context()


def read_passage(reader: Reader, text: str, context: Context) -> Passage | Problem:
    statements = []
    for sentence in split_sentences(text) or [""]:
        try:
            analysis = reader.analyse(sentence, context)
            readings = merged_readings(primed(analysis.candidates, context))
        except LimitError as error:
            return Problem(sentence, (0, len(sentence)), str(error))
        if not readings:
            return problem_of(analysis)
        statements.append(Statement(sentence, tuple(readings)))
        context = readings[0].candidate.context
    return tuple(statements)


def prove_text(reader: Reader, premises: Sequence[str], hypothesis: str) -> Verdict:
    try:
        check_length(*premises, hypothesis)
    except LimitError as error:
        return Verdict("unknown", str(error))
    passages: list[Passage] = []
    for index, text in enumerate([*premises, hypothesis]):
        passage = read_passage(reader, text, context_after(passages))
        if isinstance(passage, Problem):
            which = f"Premise {index + 1}" if index < len(premises) else "The hypothesis"
            return Verdict(
                "unknown", f"{which} is not understood. {passage.message}", problem=passage
            )
        passages.append(passage)
    *given, asked = _harmonised(passages)
    return judge(given, asked)


def judge(premises: Sequence[Passage], hypothesis: Passage) -> Verdict:
    """The verdict on the first readings, and the likely rivals that would change it."""
    passages = [*premises, hypothesis]
    formulas, proof = _prove(passages)
    verdict = _name(proof)
    rivals = []
    for place, passage in enumerate(passages):
        for at, statement in enumerate(passage):
            for index, (candidate, chance) in enumerate(statement.readings):
                if index and chance >= LIKELY:
                    changed = (*passage[:at], statement.taking(index), *passage[at + 1 :])
                    other = _name(_prove([*passages[:place], changed, *passages[place + 1 :]])[1])
                    if other != verdict:
                        rivals.append(
                            Rival(statement.text, Formula(candidate.formula), chance, other)
                        )
    inconsistent = proof.verdict == "inconsistent"
    return Verdict(
        verdict,
        "The premises are inconsistent." if inconsistent else proof.reason,
        tuple(map(Formula, formulas[:-1])),
        Formula(formulas[-1]),
        proof.premises,
        inconsistent,
        World.of(proof.example, formulas) if proof.example else None,
        World.of(proof.counterexample, formulas) if proof.counterexample else None,
        tuple(rivals),
    )


def _harmonised(passages: Sequence[Passage]) -> list[Passage]:
    """The last sentences first, each with its words meant as the later ones mean them."""
    heard = frozenset[terms.Predicate]()

    def again(statement: Statement) -> Statement:
        nonlocal heard
        readings = in_hindsight(statement.readings, heard)
        heard |= predicates_of(readings[0].candidate.raw)
        return replace(statement, readings=tuple(readings))

    return [tuple(map(again, passage[::-1]))[::-1] for passage in passages[::-1]][::-1]


def _name(proof: Proof) -> VerdictName:
    return "unknown" if proof.verdict == "inconsistent" else proof.verdict


def _prove(passages: Sequence[Passage]) -> tuple[list[terms.Formula], Proof]:
    taken = [[statement.readings[0].candidate for statement in passage] for passage in passages]
    abilities = any(grants(candidate.raw) for passage in taken for candidate in passage)
    said = [conjoin(*(settle(c.raw, abilities) for c in passage)) for passage in taken]
    granted = conjoin(*(presuppositions(c.raw) for c in taken[-1]), *map(inhabited, said))
    named = with_aliases(one_spelling([*said, granted]), len(said) - 1)
    *formulas, granted = spell_out_superlatives(named)
    granted = conjoin(granted, personhood(formulas), samples(formulas))
    proof = prove(formulas[:-1], formulas[-1], [granted])
    if proof.verdict == "inconsistent" and granted != terms.TRUE:
        proof = prove(formulas[:-1], formulas[-1])  # too much was taken for granted
    return formulas, proof
