"""Words whose meaning in a game does not depend on its cast."""

from grammar.terms import Predicate
from scope.nouns import STIPULATIONS


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


TAKES_PART = Predicate("be", "verb", ("subj",))
BEFORE = Predicate("before", "order", ("subj", "than"))
# They deny what their opposites say.
DENYING = _words(
    "off against absent empty vacant unavailable "
    "exclude omit reject eliminate lack miss skip oppose idle closed shut decline "
    "refuse missing busy"
)
# These do too, unless the set-up uses them for what takes place.
BARRING = _words(
    "avoid bar ban forbid prohibit ineligible outside cancel drop cut free withhold withdraw remove "
    "discard forgo bypass dismiss disqualify excuse exempt"
)
# Whoever stays so does not take part.
LEFT_OUT = _words("out behind home ashore away") | {"out_of"}
COMING = _words("arrive enter")
GOING = _words("leave depart exit disembark off")
LIMITING = _words("limit restrict")
RIVALRY = _words("against oppose")
# They put members of one sort in the same group.
FELLOWS = _words(
    "with against alongside together accompany partner join pair teammate roommate classmate "
    "opponent meet spouse husband wife colleague coworker companion help"
)
# They hold both ways, or not at all.
MUTUAL = _words("be connect link adjoin border neighbor touch know play")
DIRECTING = _words("supervise report manage oversee mentor train advise answer")
# They tell nothing about who goes where.
IDLE = _words(
    "also directly immediately exactly individually entirely completely fully solely out up down "
    "simultaneously given particular single entire whole individual specific certain numbered "
    "possible original same respective only help together all both currently eventually actually "
    "always ever subsequently additionally possibly definitely necessarily distinct separate "
    "there here acceptable complete exact precisely already present available instead alternatively "
    "likewise duly properly successfully calendar board aboard"
)
ANNOUNCING = STIPULATIONS | {"following"}
GENERAL_NOUNS = _words("person people individual thing item one object")
PLACE_NOUNS = _words("time place position slot spot rank ranking point order")
AMOUNT_NOUNS = _words("amount money sum price cost pay")
VERDICTS = _words("side way verdict vote decision result outcome")
GROUP_NOUNS = _words("team group committee crew squad panel pair couple room class")
IN_A_ROW = _words("consecutive consecutively successive successively")
# They point along the scale from something that was just named.
LINKING = _words("leave keep remain stay")
# Only some of a group do these.
OFFICES = _words("lead drive chair head captain direct supervise host manage coach moderate pilot")
CLASSIFYING = _words(
    "group subject field department discipline specialty genre nationality country party region "
    "breed sex gender profession occupation family class"
)
STEPS = {
    **dict.fromkeys(_words("next following succeeding subsequent"), "after"),
    **dict.fromkeys(_words("previous preceding prior"), "before"),
}
OPENING = _words("begin start open commence")
CLOSING = _words("end finish close conclude")
SIZES = {"larger": True, "bigger": True, "smaller": False}  # whether the first has more
FREQUENCIES = {  # whether the first has more occasions
    f"{degree}_{word}": degree == "more"
    for degree in ("more", "less")
    for word in ("often", "frequently")
}
# With a bare plural, they allow nothing else: "staffed entirely by juniors".
EXHAUSTING = _words("entirely solely exclusively wholly completely")
SIDES = ("for", "against")
ALONE = _words("alone unaccompanied exclusively")
WHOLE = _words("entire whole")
ACROSS = _words("across across_from opposite face") | {"across_from"}
# They tell something that a table cannot hold.
SPATIAL = ACROSS | _words("near beyond under around connect")
NEVER_IDLE = IN_A_ROW | ALONE | frozenset(STEPS) | _words("respectively again twice mutually")
NEIGHBOURS = _words("neighbor neighbour")
ADJOINING = NEIGHBOURS | _words("adjoin abut border flank")
# A rule means something else without any of these.
LOGICAL = _words(
    "not no never none nobody nothing neither nor without except but only sole and or either both "
    "if unless when whenever until provided otherwise other others another else remaining rest "
    "same different than least most more fewer less many few half once each every all "
    "before after between above below ahead adjacent immediately directly left right last "
    "precede precedes preceded follow follows followed fail fails"
)
ENDS = ("top", "bottom", "highest", "lowest", "leftmost", "rightmost", "front", "back", "rear")
FORMING = _words("form constitute compose comprise consist")
BELONGING = _words("member participant")
