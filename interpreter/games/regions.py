"""Words for a part of the scale: "odd-numbered", "the middle", "the weekend"."""

from interpreter.games.sorts import Cast, key
from interpreter.games.world import Entity, World

_SLICES = {
    "odd": slice(0, None, 2),
    "even": slice(1, None, 2),
    **dict.fromkeys(("beginning", "start", "opening", "initial"), slice(1)),
    "closing": slice(-1, None),
}
_WEEKEND = ("saturday", "sunday")
_ALWAYS = ("odd", "even", "odd numbered", "even numbered", "end", "middle")


def is_region(cast: Cast, word: str) -> bool:
    """A set-up may be about "an opening" or "a weekend" as a whole."""
    is_known = word in _SLICES or word in ("weekend", "weekday")
    return word in _ALWAYS or (is_known and word not in cast.scenery)


def region(world: World, word: str, scale: list[Entity]) -> list[Entity]:
    if word == "end":
        return [scale[0], scale[-1]]
    if word == "middle":
        return scale[(len(scale) - 1) // 2 : len(scale) // 2 + 1]
    if word in ("weekend", "weekday"):
        is_off = {p: any(key(world.cast.name(m)) in _WEEKEND for m in p) for p in scale}
        return [place for place in scale if is_off[place] == (word == "weekend")]
    return scale[_SLICES[word.split()[0]]]
