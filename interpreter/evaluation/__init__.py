"""Scoring scopal and its parts against labelled data."""
