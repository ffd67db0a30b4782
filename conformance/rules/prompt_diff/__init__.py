"""Holds the prompt that a server gave the model to what the template gives, and names each difference.

Theory of operation. An expectation has several fair renderings, and `compare` picks those nearest to the prompt.
`locate` finds each part of the request in the prompt, whole, moved or damaged. What was found is then judged by
`texts`, `arguments` and `tools`, its role and order by `structure`, and all that lies between two parts by `gaps`.
So every character of both prompts is judged somewhere. Nothing here reads a template, a file or a clock.
"""

from conformance.rules.prompt_diff.compare import compare_prompt
from conformance.rules.prompt_diff.difference import Difference
from conformance.rules.prompt_diff.display import prompt_diff
from conformance.rules.prompt_diff.prefix import moved_prefix

__all__ = ["Difference", "compare_prompt", "moved_prefix", "prompt_diff"]
