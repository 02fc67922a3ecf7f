"""Finds the sorts of a game, and their members, in the logical forms of its passage."""
