"""Classes of nouns that resolution, settling and games treat apart."""

TIMES = frozenset("day week month year morning afternoon evening night semester season".split())
PARTS_OF_DAY = ("morning", "afternoon", "evening")
SEASONS = ("winter", "spring", "summer", "fall", "autumn")
STIPULATIONS = frozenset(
    "condition constraint restriction requirement specification rule guideline regulation "
    "provision stipulation limitation criterion principle fact".split()
)
