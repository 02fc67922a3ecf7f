"""The arrangements that the solver has found so far. Most checks are met by one of them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import and_, or_

Mask = int  # a bit for each arrangement


class Pool:
    def __init__(self, cells: Sequence[str], definitions: Mapping[str, str]) -> None:
        self._definitions = definitions
        self._cells: dict[str, Mask] = dict.fromkeys(cells, 0)
        self._all: Mask = 0
        self._seen: dict[str, tuple[Mask, Mask]] = {}  # where a constraint was tried, and holds

    def add(self, cells: Iterable[str], holding: Iterable[str]) -> None:
        """An arrangement, as the cells that hold in it, and some constraints that it meets."""
        bit = self._all + 1
        self._all |= bit
        for cell in cells:
            self._cells[cell] |= bit
        for constraint in holding:
            tried, holds = self._seen.get(constraint, (0, 0))
            self._seen[constraint] = (tried | bit, holds | bit)

    def meets(self, constraints: Sequence[str]) -> bool:
        """Whether one arrangement meets them all."""
        left = self._all
        for constraint in constraints:
            tried, holds = self._seen.get(constraint, (0, 0))
            left &= holds | ~tried
        for constraint in reversed(constraints):
            if left & ~self._seen.get(constraint, (0, 0))[0]:
                left &= self._where(constraint)
        return left != 0

    def valuations(
        self, constraints: Sequence[str], watched: Sequence[str]
    ) -> list[tuple[bool, ...]]:
        """The ways in which the watched come out, in the arrangements that meet the constraints."""
        left = reduce(and_, map(self._where, constraints), self._all)
        masks = list(map(self._where, watched))
        bits = (1 << place for place in range(left.bit_length()) if left >> place & 1)
        return list(dict.fromkeys(tuple(bool(mask & bit) for mask in masks) for bit in bits))

    def _where(self, constraint: str) -> Mask:
        if self._seen.get(constraint, (0, 0))[0] != self._all:
            self._seen[constraint] = (self._all, self._evaluate(constraint))
        return self._seen.get(constraint, (0, 0))[1]

    def _evaluate(self, constraint: str) -> Mask:
        """Runs through the text once, for all the arrangements together."""
        cells, everywhere = self._cells, self._all
        stack: list[tuple[str, list[int]]] = []
        operator, values = "", list[int]()
        for token in constraint.replace(")", " )").split():
            if token in cells:
                values.append(cells[token])
            elif token in self._definitions:
                values.append(self._where(self._definitions[token]))
            elif token == ")":
                if operator == "and":
                    value = reduce(and_, values)
                elif operator == "or":
                    value = reduce(or_, values)
                elif operator == "not":
                    value = everywhere ^ values[0]
                elif operator == "=":
                    value = everywhere ^ values[0] ^ values[1]
                elif operator.startswith("(_"):  # only the head of a sum ends here
                    operator = operator.removeprefix("(_")
                    continue
                else:
                    value = self._sum(operator, values)
                operator, values = stack.pop()
                values.append(value)
            elif token[0] == "(":
                stack.append((operator, values))
                operator, values = token[1:], []
            elif token.isdecimal():
                values.append(int(token))
            else:
                operator += token
        return values[0]

    def _sum(self, operator: str, values: list[int]) -> Mask:
        """The values are the bound, the weights, and then the terms."""
        size = len(values) // 2
        goal = values[0] + (operator == "pble")
        reached = [self._all] + [0] * goal  # where the sum is at least each number
        for weight, term in zip(values[1 : size + 1], values[size + 1 :], strict=True):
            for total in range(goal, 0, -1):
                reached[total] |= term & reached[max(total - weight, 0)]
        return reached[goal] if operator == "pbge" else self._all ^ reached[goal]
