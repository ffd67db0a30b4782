"""Other projects' recordings and schemas. Without them a test is skipped, and in CI it fails."""

import os

import pytest

from scripts.fetch_oracles import folder

ORACLES = folder()
SPEC = ORACLES / "spec" / "openai-schemas.json"
needs_oracles = pytest.mark.skipif(
    not (SPEC.is_file() or os.environ.get("CI")), reason="run python -m scripts.fetch_oracles"
)
