"""The critic: a trained judge of which operator outscopes which. Only training needs sklearn."""

from scope.critic.explanation import Reason, Verdict, explain
from scope.critic.model import Critic, shipped

__all__ = ["Critic", "Reason", "Verdict", "explain", "shipped"]
