"""The tasks of the two papers, each a coarser view of the four labels."""

from scope.labels import LABELS, ORDERED

FOUR, THREE, MATTERS, ORDER = "four labels", "three classes", "scope matters", "first or second"

# The class of each label. A pair whose label has none is no part of the task.
TASKS: dict[str, dict[str, str]] = {
    FOUR: {label: label for label in LABELS},
    THREE: {label: label if label in ORDERED else "no interaction" for label in LABELS},
    MATTERS: {label: "matters" if label in ORDERED else "does not matter" for label in LABELS},
    ORDER: {label: label for label in ORDERED},
}

# For each model and task, the class given to each pair.
Answers = dict[str, dict[str, list[str | None]]]
