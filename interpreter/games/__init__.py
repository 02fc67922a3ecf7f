"""Solves logic games from the logical forms of their sentences. docs/games.md describes how."""
