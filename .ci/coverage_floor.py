"""Fails if the coverage figures on standard input, of the training games, have fallen."""

import json
import sys

LEAST_COVERED = 97.0  # percent of the passages' sentences
MOST_SHUFFLED = 5.0  # percent of the same sentences with their words shuffled

figures = json.load(sys.stdin)
print(figures)
if figures["covered"] < LEAST_COVERED:
    sys.exit(f"Coverage fell below {LEAST_COVERED}%.")
if figures["shuffled_accepted"] > MOST_SHUFFLED:
    sys.exit(f"More than {MOST_SHUFFLED}% of shuffled sentences are accepted.")
