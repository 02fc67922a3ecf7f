"""Runs a command, and writes its CPU seconds, elapsed seconds and peak megabytes to standard error.

A child's peak memory starts at its parent's, so the parent has to be as small as this one.
"""

import os
import sys
from time import perf_counter

_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024

began = perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
megabytes = usage.ru_maxrss * _MAXRSS_UNIT / 1e6
print("\n", usage.ru_utime + usage.ru_stime, perf_counter() - began, megabytes, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
