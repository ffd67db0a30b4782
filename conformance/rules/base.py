"""Earlier import paths, kept for users' programs."""

from conformance.apis.common.rule import RULES, Problem, Rule, rule
from conformance.core.clients.profiles import OPENAI_CLIENTS as ALL_CLIENTS

__all__ = ["ALL_CLIENTS", "RULES", "Problem", "Rule", "rule"]
