"""The kernel: sparse CKY, with all spans of one width done at once.

A state that has been found over a span *waits* for each symbol that can extend it and can begin
where it ends. One step looks up what every waiting state needs to reach the next width, so the work
follows what is in the chart and not the size of the grammar.
"""

from collections.abc import Sequence

import numpy as np

from grammar.parsing.items import Edge
from grammar.parsing.tables import Floats, Ints, Tables

ABSENT = -np.inf
_NOTHING = np.full(1, ABSENT)


class Scores:
    """The best score of every state over every span.

    Only the pairs of a start and a state that may occur get a column, and column 0 stays absent.
    """

    def __init__(self, tables: Tables, edges: Sequence[Edge], length: int) -> None:
        self.tables, self.length = tables, length
        self.columns = np.zeros((length + 1, len(tables.shorter)), dtype=np.int32)
        self._flat_columns = self.columns.reshape(-1)
        self._state_count = len(tables.shorter)

        starts = np.array([edge.start for edge in edges], dtype=np.intp)
        terminals = np.array([tables.symbols[edge.terminal] for edge in edges], dtype=np.intp)
        self._open_symbol_columns(starts, terminals)
        # Row `length - width`, so that a waiting state's offset is the same at every width.
        self.symbols = np.full((length + 1, len(self._symbol_starts)), ABSENT)
        np.maximum.at(
            self.symbols.reshape(-1),
            np.array([length - edge.end + edge.start for edge in edges], dtype=np.intp)
            * self.symbols.shape[1]
            + self.columns[starts, terminals],
            np.array([edge.log_probability for edge in edges], dtype=float),
        )

        # By width, then by column: the symbols, the prefixes known by then, and one for the rest.
        self._rows: list[Floats] = [_NOTHING]
        self._first_prefix = self.symbols.shape[1]
        self._prefix_starts: Ints = np.zeros(0, dtype=np.intp)
        self._prefix_states: Ints = np.zeros(0, dtype=np.intp)
        self._wanted: Ints = np.zeros(0, dtype=np.intp)
        self._waiting_scores: Floats = np.zeros(0)
        self._outcomes: Ints = np.zeros(0, dtype=np.intp)
        for width in range(1, length + 1):
            self._fill(width)

    def _open_symbol_columns(self, starts: Ints, terminals: Ints) -> None:
        count = len(self.tables.symbols)
        owners, entries = self.tables.corners.expand(terminals)
        possible = np.zeros(self.length * count, dtype=bool)
        possible[(starts * count)[owners] + self.tables.corners.targets[entries]] = True
        pairs = np.concatenate(([0], possible.nonzero()[0]))
        self._symbol_starts, self._symbol_states = np.divmod(pairs, count)
        self.columns[self._symbol_starts[1:], self._symbol_states[1:]] = np.arange(1, len(pairs))
        self._symbol_starts *= self._state_count

    def _fill(self, width: int) -> None:
        tables, row = self.tables, self.symbols[self.length - width]

        prefixes = self._combine(width)
        found = (prefixes > ABSENT).nonzero()[0]
        starts, states = self._prefix_starts[found], self._prefix_states[found]
        scores = prefixes[found]
        if len(found):
            owners, entries = tables.completions.expand(states)
            np.maximum.at(
                row,
                self._flat_columns[starts[owners] + tables.completions.targets[entries]],
                scores[owners] + tables.completions.payloads[entries],
            )

        found = (row > ABSENT).nonzero()[0]
        if len(found):
            owners, entries = tables.chains.expand(self._symbol_states[found])
            found = found[owners]
            np.maximum.at(
                row,
                self._flat_columns[self._symbol_starts[found] + tables.chains.targets[entries]],
                row[found] + tables.chains.payloads[entries],
            )
            found = (row > ABSENT).nonzero()[0]
            starts = np.concatenate((starts, self._symbol_starts[found]))
            states = np.concatenate((states, self._symbol_states[found]))
            scores = np.concatenate((scores, row[found]))

        self._rows.append(np.concatenate((row, prefixes, _NOTHING)))
        if len(states) and width < self.length:
            self._wait(width, starts, states, scores)

    def _combine(self, width: int) -> Floats:
        """The best score of each prefix of this width."""
        scores = self.symbols[self.length - width :].reshape(-1).take(self._wanted)
        scores += self._waiting_scores
        best = np.full(len(self._prefix_states), ABSENT)
        np.maximum.at(best, self._outcomes, scores)
        return best

    def _wait(self, width: int, starts: Ints, states: Ints, scores: Floats) -> None:
        """Set the states just found to wait for the symbols that may follow them."""
        extensions, columns = self.tables.extensions, self._flat_columns
        owners, entries = extensions.expand(states)
        wanted = columns[width * self._state_count :][starts[owners] + extensions.targets[entries]]
        viable = (wanted > 0).nonzero()[0]
        owners = owners[viable]
        starts, longer = starts[owners], extensions.payloads[entries[viable]]

        # A prefix has one shorter state, so no key repeats within a width.
        keys = starts + longer
        new = (columns[keys] == 0).nonzero()[0]
        count = self._first_prefix + len(self._prefix_states)
        columns[keys[new]] = np.arange(count, count + len(new))
        self._prefix_starts = np.concatenate((self._prefix_starts, starts[new]))
        self._prefix_states = np.concatenate((self._prefix_states, longer[new]))

        offset = np.intp(width * self.symbols.shape[1])
        self._wanted = np.concatenate((self._wanted, wanted[viable] + offset))
        self._waiting_scores = np.concatenate((self._waiting_scores, scores[owners]))
        self._outcomes = np.concatenate((self._outcomes, columns[keys] - self._first_prefix))

    def of(self, state: int, start: int, end: int) -> float:
        column, row = self.columns.item(start, state), self._rows[end - start]
        return row.item(column) if column < len(row) else ABSENT

    def of_each(self, states: Ints, start: int, end: int) -> Floats:
        scores: Floats = self._rows[end - start].take(self.columns[start].take(states), mode="clip")
        return scores

    def table(self, symbols: Sequence[int]) -> Floats:
        """The best score of any of the symbols, by start and end."""
        table = np.full((self.length + 1, self.length + 1), ABSENT)
        for start in range(self.length):
            by_width = self.symbols[start:, self.columns[start, list(symbols)]][::-1]
            table[start, start:] = by_width.max(axis=1, initial=ABSENT)
        return table
