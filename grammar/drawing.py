"""Draws a tree as SVG."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any
from unicodedata import east_asian_width

Outline = Sequence[Any]  # a label, then the outline of each child

_LETTER, _GAP, _LEVEL = 8, 14, 40  # pixels
_NOT_XML = re.compile("[\0-\x1f\ud800-\udfff\ufffe\uffff]")


def svg(tree: Outline) -> str:
    """It takes the colour of the text around it. Leaves are in bold."""
    labels: list[str] = []
    lines: list[str] = []

    def place(node: Outline, left: int, depth: int) -> int:
        """Draws the node, and returns where its middle is."""
        label, *children = node
        edge = left + (_width(node) - sum(map(_width, children))) // 2
        middles = []
        for child in children:
            middles.append(place(child, edge, depth + 1))
            edge += _width(child)
        x, y = left + _width(node) // 2, depth * _LEVEL + 16
        lines.extend(f"M{x} {y + 5}L{middle} {y + _LEVEL - 14}" for middle in middles)
        weight = "" if children else ' font-weight="bold"'
        labels.append(f'<text x="{x}" y="{y}"{weight}>{escape(_NOT_XML.sub("?", label))}</text>')
        return x

    place(tree, 0, 0)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_width(tree)}" '
        f'height="{_depth(tree) * _LEVEL + 24}" font-family="monospace" font-size="13" '
        f'text-anchor="middle" fill="currentColor">'
        f'<path d="{"".join(lines)}" stroke="gray" fill="none"/>{"".join(labels)}</svg>'
    )


def _width(node: Outline) -> int:
    cells = sum(1 + (east_asian_width(letter) in "WF") for letter in node[0])
    return max(cells * _LETTER + _GAP, sum(map(_width, node[1:])))


def _depth(node: Outline) -> int:
    return max((1 + _depth(child) for child in node[1:]), default=0)
