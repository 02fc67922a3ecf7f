"""Penn treebank files, and the PCFG that Higgins and Sadock (2003) read off them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import nltk
from nltk import Nonterminal, Production, Tree

from grammar.errors import InputError, LimitError
from grammar.pcfg import Pcfg

TOP = "TOP"
MAX_DEPTH = 200

_NO_TEXT = ("-NONE-", "CODE")  # empty categories, and markup
_ROOTS = ("", TOP, "ROOT")
_TOKEN = re.compile(r"\(\s*(?P<label>[^\s()]*)|\)|[^\s()]+")
_CATEGORY = re.compile(r"-[^-]+-|.[^-=|]*")


def read_treebank(path: str | Path) -> list[Tree]:
    """The cleaned trees of a file, or of the `.mrg` files under a folder, in order of name."""
    path = Path(path)
    trees = []
    for file in sorted(path.rglob("*.mrg")) if path.is_dir() else [path]:
        try:
            text = file.read_text(encoding="utf-8-sig")
        except (OSError, UnicodeDecodeError) as error:
            raise InputError(f"{file}: cannot be read: {error}") from error
        trees += [tree for raw in read_trees(text, str(file)) if (tree := clean(raw)) is not None]
    if not trees:
        raise InputError(f"{path}: holds no Penn trees.")
    return trees


def read_trees(text: str, source: str = "text") -> Iterator[Tree]:
    """Bracketed trees, as they are written.

    Two slips of real treebanks pass: a surplus closing bracket, and an unlabelled pair in a tree.
    """

    def place(offset: int) -> str:
        line = text.count("\n", 0, offset) + 1
        return f"{source}, line {line}"

    stack: list[tuple[Tree, int]] = []
    for token in _TOKEN.finditer(text):
        if token["label"] is not None:
            stack.append((Tree(token["label"], []), token.start()))
            if len(stack) > MAX_DEPTH:
                raise LimitError(f"{place(token.start())}: nested over {MAX_DEPTH} deep.")
        elif token[0] != ")":
            if not stack:
                raise InputError(f"{place(token.start())}: {token[0]!r} is outside any tree.")
            stack[-1][0].append(token[0])
        elif stack:
            tree, offset = stack.pop()
            if len(tree) > 1 and any(isinstance(child, str) for child in tree):
                raise InputError(f"{place(offset)}: each word needs its own tag, as in (NN cat).")
            if not stack:
                yield tree
            elif tree.label():
                stack[-1][0].append(tree)
            elif text[offset - 1] == "\n":
                break  # a new tree began inside the last
            else:
                stack[-1][0].extend(tree)
    if stack:
        raise InputError(f"{place(stack[0][1])}: this tree is never closed.")


def clean(tree: Tree) -> Tree | None:
    """A tree under TOP, without function tags, indices, empty categories or markup."""
    phrases = tree if tree.label() in _ROOTS and not _is_word(tree) else [tree]
    children = [child for phrase in phrases for child in _cleaned(phrase)]
    return Tree(TOP, children) if children else None


def _cleaned(tree: Tree) -> Iterator[Tree]:
    category = _CATEGORY.match(tree.label())
    if category and category[0] not in _NO_TEXT:
        children = list(tree) if _is_word(tree) else [c for child in tree for c in _cleaned(child)]
        if children:
            yield Tree(category[0], children)


def _is_word(tree: Tree) -> bool:
    return len(tree) == 1 and isinstance(tree[0], str)


def without_unaries(tree: Tree) -> Tree:
    """Below the root, replace each phrase that has only one daughter with that daughter."""
    if _is_word(tree):
        return tree
    children = []
    for child in tree:
        while len(child) == 1 and not _is_word(child):
            child = child[0]
        children.append(without_unaries(child))
    return Tree(tree.label(), children)


def induce_pcfg(
    trees: Iterable[Tree],
    *,
    keep_unaries: bool = False,
    min_count: int = 2,
    max_length: int | None = 10,
) -> Pcfg:
    """A grammar over part-of-speech tags, from cleaned trees.

    The defaults are Higgins and Sadock's: no unary phrases, no rule seen only once, and none of
    over ten symbols. Probabilities are relative frequencies among the rules that remain.
    """
    counts = Counter(
        Production(
            Nonterminal(phrase.label()),
            [child.label() if _is_word(child) else Nonterminal(child.label()) for child in phrase],
        )
        for tree in trees
        for phrase in (tree if keep_unaries else without_unaries(tree)).subtrees()
        if not _is_word(phrase)
    )
    kept = [
        rule
        for rule in counts.elements()
        if counts[rule] >= min_count and (max_length is None or len(rule) <= max_length)
    ]
    if not any(rule.lhs().symbol() == TOP for rule in kept):
        raise InputError(f"Too few trees: no rule for a whole sentence occurs {min_count} times.")
    return Pcfg.from_nltk(nltk.induce_pcfg(Nonterminal(TOP), kept))


def parse_tagged(
    pcfg: Pcfg, tagged: Sequence[tuple[str, str]], k: int = 10
) -> list[tuple[Tree, float]]:
    """The k best Penn trees of (word, tag) pairs, each with its log probability."""
    parses = []
    for parse in pcfg.parse([tag for _, tag in tagged], k):
        tree = parse.to_nltk()
        for position, (word, tag) in zip(tree.treepositions("leaves"), tagged, strict=True):
            tree[position] = Tree(tag, [word])
        parses.append((tree, parse.log_probability))
    return parses
