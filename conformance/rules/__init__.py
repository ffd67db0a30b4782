"""The rules that belong to no API, one module a topic. Importing this registers them, and each API's own."""

import importlib
import pkgutil

from conformance.apis.common.rule import RULES, Problem, Rule, rule

__all__ = ["RULES", "Problem", "Rule", "rule"]

importlib.import_module("conformance.apis")
for _topic in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_topic.name}")
