"""Which nouns and names are those of people, and of which sex."""

from typing import Literal

Sex = Literal["male", "female"]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_MALE_NOUNS = _words(
    "bachelor boy boyfriend bridegroom brother duke emperor father gentleman grandfather grandson "
    "groom husband king man monk nephew prince son uncle widower"
)
_FEMALE_NOUNS = _words(
    "actress aunt bride daughter duchess empress girl girlfriend granddaughter grandmother hostess "
    "lady maid mother niece nun princess queen sister waitress widow wife woman"
)
_ROLES = _words(
    "acrobat aide bishop colonel comedian guardian heir historian martyr novice orphan "
    "peasant postman rookie senior sheriff sophomore soprano steward surveyor technician victim "
    "accountant actor adult adviser advisor agent ambassador analyst applicant apprentice architect "
    "assistant astronaut athlete attendant attorney auditor author baby baker banker barber boss "
    "builder burglar butcher butler camper candidate captain carpenter cashier champion chef child "
    "citizen clerk client climber clown coach colleague commuter composer consultant contestant cook "
    "councillor cousin criminal critic curator customer dancer dean defendant delegate designer "
    "detective diplomat director diver doctor driver editor employee employer enemy engineer "
    "executive expert explorer farmer firefighter fool foreigner freshman friend gardener genius "
    "graduate guard guest guide gymnast hero hiker host human hunter inhabitant inspector instructor "
    "intern investor janitor judge juror kid knight laborer landlord lawyer leader lecturer liar lover "
    "manager mayor mechanic member merchant miner minister murderer neighbor neighbour nurse officer "
    "official owner painter parent participant partner passenger patient patron performer person "
    "philosopher photographer pilot pirate player plumber poet president priest prisoner professor "
    "programmer pupil reader referee reporter representative researcher resident reviewer rider "
    "runner sailor scholar sculptor secretary senator servant shepherd shopper sibling singer skater "
    "skier soldier speaker spectator spouse spy stranger student supervisor surgeon suspect swimmer "
    "tailor teacher teenager tenant thief trainee translator traveler traveller treasurer tutor twin "
    "vegetarian vendor veteran visitor volunteer voter waiter winner witness worker writer"
)
_SURE_ENDINGS = ("ist", "ician", "arian", "man", "person", "keeper", "grapher", "smith", "mate")
_LOOKALIKES = _words(
    "checklist checkmate climate cyst estimate fist heist list mist ottoman playlist stalemate "
    "talisman twist wrist"
)
_LIKELY_ENDINGS = ("er", "or", "ant", "ent", "ian", "ee")

_MALE_NAMES = _words(
    "Aaron Abe Adam Ahmed Al Alan Albert Alexander Ali Amir Andrew Anthony Antonio Arthur Ben "
    "Benjamin Bill Bob Brian Bruce Carl Carlos Charles Christopher Dan Daniel Dave David Dennis "
    "Diego Donald Doug Ed Edward Eli Eric Ethan Felix Frank Fred Gary George Greg Hal Hank Hans "
    "Harry Henry Hugo Ian Isaac Ivan Jack Jacob Jake James Jason Jeff Jim Joe John Jon Jonathan Jose "
    "Joseph Joshua Juan Karl Keith Ken Kevin Kurt Larry Leo Liam Louis Luca Luis Luke Marco Mario "
    "Mark Martin Matt Matthew Max Michael Mike Mohammed Nathan Ned Neil Nick Noah Oliver Omar Oscar "
    "Otto Pablo Patrick Paul Pedro Pete Peter Philip Pierre Raj Ralph Ray Richard Rick Rob Robert "
    "Roger Romeo Ron Roy Ryan Samuel Scott Sean Simon Socrates Stephen Steve Ted Theo Thomas Tim "
    "Todd Tom Tommy Tony Victor Vincent Walter Will William Zack"
)
_FEMALE_NAMES = _words(
    "Ada Aisha Alice Amanda Amy Ana Angela Ann Anna Anne Barbara Bea Beth Betty Carla Carmen Carol "
    "Caroline Catherine Charlotte Chloe Claire Clara Cleo Cora Diana Donna Dora Dorothy Elena "
    "Elizabeth Ella Ellen Elsa Emily Emma Eva Eve Fatima Fay Fiona Gina Grace Greta Gwen Hannah Helen "
    "Ida Ines Ingrid Irene Iris Isabel Jane Janet Jennifer Jenny Jessica Jill Joan Judy Julia Julie "
    "Juliet Karen Kate Katie Laura Lena Lily Linda Lisa Liz Lola Lucy Margaret Maria Marie Marta "
    "Martha Mary Maya Meg Megan Mia Molly Monica Nadia Nancy Naomi Nina Nora Olga Olivia Pam Patricia "
    "Paula Priya Rachel Rebecca Rita Rosa Rose Ruth Sally Sandra Sara Sarah Sofia Sophie Stella Sue "
    "Susan Tara Tess Tina Ursula Vera Wendy Zoe"
)


def names_people(noun: str) -> bool:
    """Whether the noun is known to be one for people."""
    listed = noun in _ROLES or noun in _MALE_NOUNS or noun in _FEMALE_NOUNS
    return listed or (noun.endswith(_SURE_ENDINGS) and noun not in _LOOKALIKES)


def may_name_people(noun: str) -> bool:
    """A guess, which takes in "juggler" at the price of "computer"."""
    return names_people(noun) or noun.endswith(_LIKELY_ENDINGS)


def sex_of(word: str) -> Sex | None:
    """Of a noun, or of a name that starts with a common given name."""
    first = word.partition(" ")[0]
    if word in _FEMALE_NOUNS or word.endswith("woman") or first in _FEMALE_NAMES:
        return "female"
    return "male" if word in _MALE_NOUNS or first in _MALE_NAMES else None
