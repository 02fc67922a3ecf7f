"""Text to ranked, merged readings, beside link-grammar; and start-up, beside importing NLTK."""

import shutil
import sys
from collections.abc import Iterator
from statistics import median

from benchmarks.inputs import SENTENCE, Inputs
from benchmarks.measuring import SCOPAL, Row, Skipped, beside, duration, process

_LINK_PARSER = ("link-parser", "en", "-graphics=0", "-verbosity=0")
_STARTS = 3


def throughput(inputs: Inputs) -> Iterator[Row]:
    sentences = inputs.some(inputs.sentences(), 300)
    work = f"Read one of {len(sentences):,} {inputs.games()[0]} sentences"

    def per_sentence(*command: str) -> float:
        """Start-up is what the same command takes for one other sentence."""
        start, whole = (
            process(command, "\n".join([SENTENCE, *more, ""])).cpu for more in ([], sentences)
        )
        return (whole - start) / len(sentences)

    ours = per_sentence(*SCOPAL, "read", "--json", "--file", "-")
    if not shutil.which(_LINK_PARSER[0]):
        yield Row(work, duration(ours))
        raise Skipped("link-parser is absent; Debian's package link-grammar has it")
    yield beside(work, ours, "link-grammar", per_sentence(*_LINK_PARSER), 1)


def start_up(inputs: Inputs) -> Iterator[Row]:
    command = (*SCOPAL, "read", SENTENCE)
    cache = {"XDG_CACHE_HOME": str(inputs.scratch / "cache")}
    first = process(command, environment=cache).cpu
    ours = median(process(command, environment=cache).cpu for _ in range(_STARTS))
    theirs = median(process((sys.executable, "-c", "import nltk")).cpu for _ in range(_STARTS))
    yield beside("`scopal read`, whole process", ours, "import nltk", theirs, 1)
    yield beside("The same, with the grammar to compile", first, "import nltk", theirs, 0.2)
