"""The features and the three learners of Andrew and MacCartney (2004), with their settings."""

from collections.abc import Iterator

from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB
from sklearn.svm import SVC

from scope.baselines.harvest import designated
from scope.baselines.trees import Marked, is_coordination

MODELS = {
    "naive Bayes": lambda: BernoulliNB(alpha=0.1),
    "logistic regression": lambda: LogisticRegression(alpha=0.5, max_iter=300),
    "SVM": lambda: SVC(C=2, kernel="linear"),
}
_NEGATIONS = frozenset({"not", "n't", "never", "no", "none", "neither", "nor"})


def features(marked: Marked) -> list[str]:
    """Each quantifier by position; subject, object and under negation; separate conjuncts."""
    found = [
        f"{place} {feature}"
        for place, word in (("first", marked.first), ("second", marked.second))
        for feature in _of_one(marked, word)
    ]
    a, b = marked.noun_phrase(marked.first), marked.noun_phrase(marked.second)
    join = marked.join(a, b)
    if join not in (a, b) and is_coordination(marked.tree[join][a[len(join)] : b[len(join)]]):
        found.append("in separate conjuncts")
    return found


def _of_one(marked: Marked, word: int) -> Iterator[str]:
    tree = marked.tree
    text = " ".join(tree.leaves()[word : word + 4])
    if (found := designated(text)) and found[0][0][0] == 0:
        yield f'is "{found[0][1]}"'
    phrase = marked.noun_phrase(word)
    while len(phrase) > 1 and phrase[-1] == 0 and tree[phrase[:-1]].label() == "NP":
        phrase = phrase[:-1]
    if phrase and tree[phrase].label() == "NP":
        parent = tree[phrase[:-1]]
        if [sister.label() for sister in parent[phrase[-1] + 1 :]][:1] == ["VP"]:
            yield "is a subject"
        if parent.label() == "VP":
            yield "is an object"
    # A negation has under it whatever its own node, or the phrase that it begins, c-commands.
    elders = (s for n in range(len(phrase)) for s in tree[phrase[:n]][: phrase[n]])
    if any(
        sister.leaves()[0].lower() in _NEGATIONS and sister.label() not in ("S", "VP")
        for sister in elders
    ):
        yield "is under negation"
