"""One way to run every batch: streamed, in order, on any number of workers, and resumable."""

from interpreter.batch.running import Batch
from interpreter.batch.setup import Setup

__all__ = ["Batch", "Setup"]
