"""Breaks a decision into contests, each a yes-or-no question that the critic can answer.

A move claims an answer to some of them: to raise an operator is to say that it beats each rival.
"""

from typing import Literal, NamedTuple

from scope.critic.profiles import Profile, profile
from scope.operators import Move, Operator, commute
from scope.retrieval import Decision

# "inverse": does `lower` outscope `upper`? "nested": the same, from inside the other's noun phrase.
# "escape": does `lower` leave its clause? "cumulative": do the two only give totals?
Question = Literal["inverse", "nested", "escape", "cumulative"]


class Contest(NamedTuple):
    question: Question
    upper: Profile
    lower: Profile
    setting: str = ""  # the modal between the two, or the kind of clause that is left
    between: tuple[str, ...] = ()  # the families of the quantifiers that stand between the two


class Claim(NamedTuple):
    contest: Contest
    answer: bool


def claims(decision: Decision) -> list[list[Claim]]:
    """What each move claims."""
    table = _Table(decision)
    result = []
    for move in decision.moves:
        made = [Claim(table.escape(o), o in move.operators) for o in table.islanders]
        if move.operators and move.operators[0].depth != "island":
            made += table.victories(move.operators)
        pair = table.cumulable
        if (
            pair
            and move.operators
            and move.operators[0] in pair
            and Move(pair[:1]) in decision.moves
        ):
            contest = Contest("cumulative", table.profile(pair[0]), table.profile(pair[1]))
            made.append(Claim(contest, len(move.operators) == 2))
        result.append(made)
    return result


class _Table:
    def __init__(self, decision: Decision) -> None:
        self.store, self.text = decision.store, decision.text
        single = [move.operators[0] for move in decision.moves if len(move.operators) == 1]
        self.islanders = [o for o in single if o.depth == "island"]
        self.contenders = [o for o in single if o.depth != "island"]
        self.cumulable = next((m.operators for m in decision.moves if len(m.operators) == 2), ())
        self._profiles: dict[Operator, Profile] = {}

    def profile(self, operator: Operator) -> Profile:
        if operator not in self._profiles:
            self._profiles[operator] = profile(operator, self.text)
        return self._profiles[operator]

    def victories(self, raised: tuple[Operator, ...]) -> list[Claim]:
        operator, everyone = raised[0], self.store.operators
        crossed = [other for other in self.store.over(operator) if other.permutes]
        made = []
        for rival in everyone:
            if rival in raised or not (rival in self.contenders or rival in crossed):
                continue
            if not commute(operator, rival):
                made.append(self.beats(operator, rival))
            elif rival in crossed and everyone.index(rival) < everyone.index(operator):
                # Passing its like changes nothing, unless a third is to come between them.
                thirds = (o for o in everyone if o.intervenes(rival))
                made += [self.beats(third, rival) for third in thirds][:1]
        return made

    def beats(self, winner: Operator, loser: Operator) -> Claim:
        upper, lower = sorted((winner, loser), key=self.store.operators.index)
        question: Question = "nested" if lower.is_inside(upper) else "inverse"
        modals = (o.modal for o in self.store.over(lower) if o.modal)
        pair = self.profile(upper), self.profile(lower)
        contest = Contest(question, *pair, next(modals, ""), self.between(*pair))
        return Claim(contest, winner is lower)

    def between(self, upper: Profile, lower: Profile) -> tuple[str, ...]:
        others = (self.profile(o) for o in self.store.operators if o.permutes)
        return tuple(other.family for other in others if upper.span < other.span < lower.span)

    def escape(self, operator: Operator) -> Contest:
        crossed = [other for other in self.store.over(operator) if other.permutes]
        host = self.profile(crossed[-1] if crossed else operator)
        return Contest("escape", host, self.profile(operator), operator.island)
