"""The parts of a case's id, `family/name[variant]`."""

import fnmatch
import hashlib
import re


def case_name(case_id: str) -> str:
    return case_id.partition("[")[0]


def family_of(case_id: str) -> str:
    return case_name(case_id).partition("/")[0]


def is_for_each_client(case_id: str) -> bool:
    """Such a case has variants for each client that needs it, labelled with the client's name."""
    return family_of(case_id) == "each-client"


def variant_of(case_id: str) -> str:
    return case_id.partition("[")[2].removesuffix("]")


def file_stem(case_id: str) -> str:
    """Turns `family/name[variant]` into `family/name.variant`, which is safe on any file system."""
    plain = case_id.replace("[", ".").removesuffix("]")
    safe = re.sub(r"[^A-Za-z0-9_.+/-]|\.\.|^/", "_", plain)[:180]
    return safe if safe == plain else f"{safe}.{hashlib.sha256(case_id.encode()).hexdigest()[:8]}"


def matches(pattern: str, text: str) -> bool:
    """`*` stands for any text. Brackets are part of ids, so nothing else is special."""
    if "*" not in pattern:
        return pattern == text
    return fnmatch.fnmatchcase(text, re.sub(r"[\[?]", r"[\g<0>]", pattern))
