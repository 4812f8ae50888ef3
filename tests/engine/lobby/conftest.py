import pytest

from engine.lobby import codes
from engine.lobby.tables import table
from tests.support.lobby import LobbyHarness, SeededSecrets


@pytest.fixture
async def open_harness(tmp_path, monkeypatch):
    opened = []

    def open_harness(seed=1, **config):
        for module in (codes, table):
            monkeypatch.setattr(module, "secrets", SeededSecrets(seed))
        opened.append(LobbyHarness(tmp_path / f"data{len(opened)}", **config))
        return opened[-1]

    yield open_harness
    for harness in opened:
        await harness.close()
    assert [failure for harness in opened for failure in harness.failures()] == []


@pytest.fixture
async def harness(open_harness):
    return open_harness()
