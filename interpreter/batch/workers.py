"""Maps a function over items in this process, on local workers or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from itertools import chain, islice, takewhile
lazy from concurrent.futures import BrokenExecutor

lazy from joblib import Parallel, delayed, parallel_config

from grammar.errors import InputError, ScopalError

# joblib runs ahead of a slow reader without bound, so it gets this many items at a time.
_WINDOW = 2000
_CONNECTION_SECONDS = 10


@dataclass(frozen=True)
class Workers:
    """So many processes or, given its `scheduler`, a Dask cluster."""

    jobs: int = 1
    scheduler: str | None = None

    def map[Item, Result](
        self, function: Callable[[Item], Result], items: Iterable[Item]
    ) -> Generator[Result]:
        """The results in the order of the items, each as soon as those before it are done."""
        if self == ALONE:
            return (function(item) for item in items)
        return _spread(function, items, self.jobs, self.scheduler)


ALONE = Workers()


def _spread[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int, scheduler: str | None
) -> Generator[Result]:

    backend: AbstractContextManager[None] = _cluster(scheduler) if scheduler else nullcontext()
    wanted = True
    rest = takewhile(lambda _: wanted, items)
    try:
        with backend, Parallel(-1 if scheduler else jobs, return_as="generator") as parallel:
            for first in rest:
                window = chain([first], islice(rest, _WINDOW - 1))
                results = parallel(map(delayed(function), window))
                try:
                    for result in results:  # noqa: UP028 (it must not be closed with this one)
                        yield result
                except GeneratorExit:
                    # Work in hand is left to finish, since joblib may print a traceback if it is cut.
                    wanted = False
                    deque(results, 0)
                    raise
    except BrokenExecutor:
        raise ScopalError("A worker was killed. With --resume, a run can be taken up.") from None


@contextmanager
def _cluster(address: str) -> Iterator[None]:

    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("--scheduler needs Dask, which scopal's extra `dask` installs.") from None
    try:
        client = Client(address, timeout=_CONNECTION_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from None
    try:
        with client, parallel_config(backend="dask", wait_for_workers_timeout=_CONNECTION_SECONDS):
            yield
    except (KilledWorker, TimeoutError) as error:
        raise ScopalError(f"The cluster at {address} failed: {error}") from None
