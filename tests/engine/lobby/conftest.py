import pytest

from engine.lobby import codes, table
from tests.engine.lobby.saloon import Saloon, SeededSecrets


@pytest.fixture
async def open_saloon(tmp_path, monkeypatch):
    opened = []

    def open_saloon(seed=1, **arrangements):
        for module in (codes, table):
            monkeypatch.setattr(module, "secrets", SeededSecrets(seed))
        opened.append(Saloon(tmp_path / f"data{len(opened)}", **arrangements))
        return opened[-1]

    yield open_saloon
    for saloon in opened:
        await saloon.close()
    assert [failure for saloon in opened for failure in saloon.failures()] == []


@pytest.fixture
async def saloon(open_saloon):
    return open_saloon()
