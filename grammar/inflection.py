"""Lemmas and inflections of open-class words. The one module that knows of lemminflect."""

from functools import lru_cache

lazy from lemminflect import getAllInflections, getAllLemmas

_REGULAR_ENDINGS = {"NNS": "s", "VBZ": "s", "VBN": "ed", "VBD": "ed", "VBG": "ing"}


@lru_cache(maxsize=4096)
def _forms(lemma: str, part_of_speech: str) -> dict[str, tuple[str, ...]]:

    forms: dict[str, tuple[str, ...]] = dict(getAllInflections(lemma, part_of_speech))
    if "VBD" in forms:
        forms.setdefault("VBN", forms["VBD"])  # listed only where the two differ
        if forms["VBN"][0] in forms["VBD"] and forms["VBN"][0].endswith("ed"):
            regular = (form for form in forms["VBD"] if form.endswith("ed"))
            forms["VBN"] = tuple(dict.fromkeys((*forms["VBN"], *regular)))  # "refueled" too
    if "VB" in forms:
        forms.setdefault("VBP", forms["VB"])
    return forms


def known_forms(word: str) -> list[tuple[str, str]]:
    """Each (Penn tag, lemma) that the dictionary gives for a lower-case word."""

    found: dict[str, str] = {}
    for part_of_speech, lemmas in sorted(getAllLemmas(word).items()):
        for lemma in lemmas:
            for tag, spellings in sorted(_forms(lemma, part_of_speech).items()):
                if word in spellings:
                    found.setdefault(tag, lemma)
    if found.get("NNS") not in (None, word) and found.get("NN") == word:
        del found["NN"]  # "glasses" and "people" are plurals first
    return list(found.items())


def guessed_forms(word: str) -> list[tuple[str, str]]:
    """Each (Penn tag, lemma) that an unknown word's ending allows."""
    if word.endswith("ly"):
        return [("RB", word), ("JJ", word), ("NN", word)]
    if word.endswith("ed"):
        return [(tag, _stem(word, "ed")) for tag in ("VBN", "VBD")]
    if word.endswith("ing"):
        return [("VBG", _stem(word, "ing")), ("NN", word)]
    if word.endswith("s") and not word.endswith(("ss", "us", "is")):
        return [(tag, _singular(word)) for tag in ("NNS", "VBZ")]
    plain = [(tag, word) for tag in ("NN", "JJ", "VB", "VBP")]
    return plain + [
        (tag, word) for tag, end in (("JJR", "er"), ("JJS", "est")) if word.endswith(end)
    ]


def _singular(word: str) -> str:
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "zzes", "ches", "shes")) else word[:-1]


def _stem(word: str, ending: str) -> str:
    stem = word.removesuffix(ending)
    if ending == "ed" and stem.endswith("i"):
        return stem[:-1] + "y"
    if len(stem) > 3 and stem[-1] == stem[-2] and stem[-1] not in "lsfz":
        return stem[:-1]
    silent_e = ("at", "iz", "is", "v", "c", "u", "bl", "dl", "gl", "kl", "pl", "tl", "zl", "dg")
    return stem + "e" if stem.endswith(silent_e) else stem


def inflect(lemma: str, tag: str) -> str:
    """The form of a noun or verb for a Penn tag: NNS, VBZ, VBD, VBN or VBG."""
    if spellings := _forms(lemma, "NOUN" if tag == "NNS" else "VERB").get(tag):
        return spellings[0]
    ending = _REGULAR_ENDINGS[tag]
    if lemma.endswith("y") and lemma[-2:-1] not in "aeiou" and ending != "ing":
        return lemma[:-1] + ("ies" if ending == "s" else "ied")
    if ending == "s":
        return lemma + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh")) else "s")
    return lemma.removesuffix("e") + ending


def comparative(adjective: str) -> str | None:
    """The form in -er, if the adjective has one."""
    return next(iter(_forms(adjective, "ADJ").get("JJR", ())), None)
