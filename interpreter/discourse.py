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
from scope.context import Context
from scope.individuals import one_spelling, personhood, samples, with_aliases
from scope.inhabiting import inhabited
from scope.logic import Proof, prove
from scope.ranking import Joint, Merged, in_written_order, joint_readings, merged_readings
from scope.reader import Reader
from scope.settling import presuppositions, settle
from scope.superlatives import spell_out_superlatives

LIKELY = 0.15  # the probability from which a rival reading is checked
POSSIBLE = 0.025  # the same for one that could settle what the best leaves open
_MOST_RIVALS = 10
_IN_DOUBT = "The likeliest reading leaves it open, but another reading settles it."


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
            readings = merged_readings(in_written_order(analysis.candidates))
        except LimitError as error:
            return Problem(sentence, (0, len(sentence)), str(error))
        if not readings:
            return problem_of(analysis)
        (fitting,) = joint_readings([readings], context.heard)[0].picks
        statements.append(Statement(sentence, tuple(readings)).taking(fitting))
        context = readings[fitting].candidate.context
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
    *given, asked = _taking(passages, _ways(passages)[0])
    return judge(given, asked)


def judge(premises: Sequence[Passage], hypothesis: Passage) -> Verdict:
    """The verdict on the first readings, and the likely rivals that would change it."""
    passages = [*premises, hypothesis]
    formulas, proof = _prove(passages)
    verdict = Verdict(
        _name(proof), proof.reason, tuple(map(Formula, formulas[:-1])), Formula(formulas[-1])
    )
    rivals, is_in_doubt = _rivals(passages, verdict.verdict)
    if is_in_doubt:
        return replace(verdict, verdict="unknown", reason=_IN_DOUBT, rivals=rivals)
    if proof.verdict == "inconsistent":
        verdict = replace(verdict, reason="The premises are inconsistent.", inconsistent=True)
    return replace(
        verdict,
        needed=proof.premises,
        example=World.of(proof.example, formulas) if proof.example else None,
        counterexample=World.of(proof.counterexample, formulas) if proof.counterexample else None,
        rivals=rivals,
    )


def _rivals(passages: Sequence[Passage], verdict: VerdictName) -> tuple[tuple[Rival, ...], bool]:
    """The other readings that change the verdict, and whether they put it in doubt.

    A misattached phrase or pronoun nearly always gives "neutral", and seldom a proof. So even an
    unlikely analysis counts against "neutral" if it has a proof. Another order of quantifiers
    does not: that order is just what an argument may turn on.
    """
    statements = [statement for passage in passages for statement in passage]
    rivals: dict[tuple[str, terms.Formula], Rival] = {}
    is_in_doubt = False
    for way in _ways(passages)[:_MOST_RIVALS]:
        changed = [
            (s, s.readings[i].candidate) for s, i in zip(statements, way.picks, strict=True) if i
        ]
        is_reanalysis = all(c.resolved != s.readings[0].candidate.resolved for s, c in changed)
        may_settle = verdict == "neutral" and is_reanalysis and way.probability >= POSSIBLE
        if not changed or not (may_settle or way.probability >= LIKELY):
            continue
        other = _name(_prove(_taking(passages, way))[1])
        settles = may_settle and other in ("entailed", "contradicted")
        if settles or (other != verdict and way.probability >= LIKELY):
            is_in_doubt |= settles
            for statement, candidate in changed:
                rival = Rival(statement.text, Formula(candidate.formula), way.probability, other)
                rivals.setdefault((statement.text, candidate.formula), rival)
    return tuple(rivals.values()), is_in_doubt


def _ways(passages: Sequence[Passage]) -> list[Joint]:
    return joint_readings([statement.readings for passage in passages for statement in passage])


def _taking(passages: Sequence[Passage], way: Joint) -> list[Passage]:
    picks = iter(way.picks)
    return [tuple(statement.taking(next(picks)) for statement in passage) for passage in passages]


def _name(proof: Proof) -> VerdictName:
    return "unknown" if proof.verdict == "inconsistent" else proof.verdict


def _prove(passages: Sequence[Passage]) -> tuple[list[terms.Formula], Proof]:
    taken = [[statement.readings[0].candidate for statement in passage] for passage in passages]
    abilities = any(grants(candidate.raw) for passage in taken for candidate in passage)
    said = [conjoin(*(settle(c.raw, abilities) for c in passage)) for passage in taken]
    granted = conjoin(*(presuppositions(c.raw) for c in taken[-1]), inhabited(said))
    named = with_aliases(one_spelling([*said, granted]), len(said) - 1)
    *formulas, granted = spell_out_superlatives(named)
    granted = conjoin(granted, personhood(formulas), samples(formulas))
    proof = prove(formulas[:-1], formulas[-1], [granted])
    if proof.verdict == "inconsistent" and granted != terms.TRUE:
        proof = prove(formulas[:-1], formulas[-1])  # too much was taken for granted
    return formulas, proof
