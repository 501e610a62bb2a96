"""Nothing that a release could store has been renamed or removed without a step to upgrade it."""

import json
import lzma
from pathlib import Path

import pytest

from tests.releases.shapes import shapes


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*-shapes.json.xz")))
def test_every_stored_field_and_code_is_still_known(path):
    now = shapes()
    for what, then in json.loads(lzma.decompress(path.read_bytes())).items():
        has_an_upgrade_step = " state " in what and what not in now
        assert has_an_upgrade_step or sorted(set(then) - now[what]) == [], what
