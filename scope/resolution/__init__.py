"""Resolves what an unscoped meaning leaves open, other than the order of its quantifiers."""

from grammar.operations import free_variables, renumber, subformulas, variables_from
from grammar.semantics.announcements import WHAT_FOLLOWS_HOLDS, announcing
from grammar.semantics.base import Mismatch
from grammar.semantics.clauses import GAP
from grammar.terms import Atom, Equal, Formula, Given
from grammar.unscoped import Contrast
from scope.choices import Run
from scope.context import Context
from scope.places import source_of
from scope.resolution.anaphora import bind_anaphors
from scope.resolution.contrasts import fill_contrasts
from scope.resolution.cumulation import (
    read_cumulatively,
    read_divisions,
    share_denied_runs,
    share_runs,
    spread_bare_plurals,
)
from scope.resolution.force import (
    link_inversely,
    merge_floated,
    read_any,
    read_denied_repetitions,
    read_parallel_ones,
    read_shared_places,
    read_stretches,
)
from scope.resolution.frames import (
    bind_the_two,
    frame_both,
    lift_denied_owners,
    limit_each,
    read_frames,
    share_any,
)
from scope.resolution.generics import (
    pin_denied_objects,
    read_bare_conditions,
    read_bare_objects,
    read_bare_subjects,
    read_generics,
)
from scope.resolution.pairs import read_denied_pairs, read_supposed_pairs
from scope.resolution.peers import find_peers
from scope.resolution.shares import limit_turns, state_shares

_UNUSED_INDEX = 10**6  # above every variable of a renumbered formula


def resolve(meaning: Formula, context: Context, run: Run) -> Formula:
    """A closed formula with stored quantifiers, but no pronouns, peers or contrasts."""
    if isinstance(meaning, Given) and meaning.aside == WHAT_FOLLOWS_HOLDS:
        said = resolve(meaning.body, context, run)
        return said if context.brief else announcing(said)  # a game goes on to read its rules
    nodes = list(subformulas(meaning))
    if any(isinstance(node, Atom) and GAP in node.args for node in nodes):
        raise Mismatch  # an ellipsis copied a phrase without what fills its gap
    traits = {trait for node in nodes for trait in source_of(node).traits}
    fresh = variables_from(_UNUSED_INDEX)
    f = meaning
    if "any" in traits:
        f = read_any(f)
    if "bare" in traits:
        f = read_bare_subjects(read_bare_conditions(f), run, context.cast is not None)
        f = spread_bare_plurals(read_bare_objects(f), run)
    if "stretch" in traits:
        f = read_stretches(f, run, context.brief)
    if "generic" in traits:
        f = pin_denied_objects(read_generics(f, run, context.cast is not None), run)
    if "one" in traits:
        f = read_parallel_ones(f)
    if "and" in traits:
        f = read_shared_places(f, run)
    if "peers" in traits:
        f = read_denied_pairs(f)
    if {"peers", "plural"} <= traits:
        f = read_supposed_pairs(f)
    if "owned" in traits:
        f = lift_denied_owners(f)
    if {"two", "indefinite"} <= traits:
        f = bind_the_two(f)
    if traits & {"pronoun", "definite"}:
        f = bind_anaphors(f, context, run, fresh)
    words = {source_of(node).words for node in nodes}
    if "twice" in words:
        f = read_denied_repetitions(f)
    if words & {"every", "each"}:
        f = link_inversely(f, run)
    if traits & {"definite", "cast"}:
        f = read_cumulatively(read_divisions(f), run)
    if traits & {"definite", "and", "bare", "generic"}:
        f = share_runs(share_denied_runs(f, run, fresh), run, fresh)
    if "floated" in traits:
        f = frame_both(merge_floated(f))
    if traits & {"peers", "pair"}:
        f = find_peers(f, run, fresh)
        if not any(isinstance(node, Atom | Equal) for node in subformulas(f)):
            raise Mismatch  # two comparisons each left the saying to the other
    if any(isinstance(node, Contrast) for node in nodes):
        f = fill_contrasts(f, run, context.cast)
    if "generic" in traits or words & {"each", "any given"}:
        f = read_frames(f, run, fresh)
    if "both" in words:
        f = limit_each(f)
    if "any" in words and "same" in traits:
        f = share_any(f, fresh)
    if "turn" in traits:
        f = limit_turns(f)
    if "share" in traits:
        f = state_shares(f, fresh)
    if f is meaning:
        return f
    if free_variables(f):  # an antecedent was moved away from something that depends on it
        raise Mismatch
    return renumber(f)
