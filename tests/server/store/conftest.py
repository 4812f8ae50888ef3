import logging

import pytest

from server.store import SqliteStore


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
async def open_store(folder, caplog):
    caplog.set_level(logging.INFO, "lastcall")
    opened = []

    def open_store(data_dir=folder):
        opened.append(SqliteStore(data_dir))
        return opened[-1]

    yield open_store
    for store in opened:
        await store.close()


@pytest.fixture
async def store(open_store):
    return open_store()
