"""Real histories kept outside the project, for tests that skip without them."""

import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("SIDEPOT_SHARED") or Path(__file__).resolve().parents[2] / "shared")
CORPUS = SHARED / "corpus"
CASES = SHARED / "cases"

needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="no corpus of real histories here")
