"""Classes of nouns that resolution and settling treat apart."""

TIMES = frozenset("day week month year morning afternoon evening night semester season".split())
STIPULATIONS = frozenset(
    "condition constraint restriction requirement specification rule guideline regulation "
    "provision stipulation limitation criterion principle fact".split()
)
