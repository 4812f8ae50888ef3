import secrets
from random import Random

import pytest

from tests.support.ui import UiHarness


@pytest.fixture
async def open_harness(tmp_path, monkeypatch):
    """Codes, seeds and ids come out the same on every run, so that a failure can be run again."""
    rng, harnesses = Random(7), []
    monkeypatch.setattr(secrets, "choice", rng.choice)
    monkeypatch.setattr(secrets, "token_bytes", rng.randbytes)

    def open_harness(**options):
        harnesses.append(UiHarness(tmp_path / "data", **options))
        return harnesses[-1]

    yield open_harness
    for harness in harnesses:
        await harness.close()


@pytest.fixture
async def harness(open_harness):
    return open_harness()
