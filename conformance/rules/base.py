"""Earlier import paths, kept for users' programs."""

from conformance.profiles import OPENAI_CLIENTS as ALL_CLIENTS
from conformance.rulebook.rule import RULES, Problem, Rule, rule

__all__ = ["ALL_CLIENTS", "RULES", "Problem", "Rule", "rule"]
