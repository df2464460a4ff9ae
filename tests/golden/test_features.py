import json

import pytest

from tests.golden.features import EXTRACTORS, RECORD, present


@pytest.mark.parametrize("kind", EXTRACTORS)
def test_features_change_only_with_their_extractor_version(kind):
    advice = f"raise the EXTRACTOR of {kind}, train again, and run python -m tests.golden.features"
    assert present(kind) == json.loads(RECORD.read_text())[kind], advice
