"""How far "only" reaches."""

from grammar.preferences.base import Phrase, Text, weighs


@weighs(0.003, "equated_with_adjunct")
def _limits_the_only_one(phrase: Phrase, text: Text) -> bool:
    """Who "is the only cook | that evening" is not the only cook there is."""
    return phrase.starts_with("the_only")
