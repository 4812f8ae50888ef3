import secrets
from random import Random

import pytest

from tests.tui.pages.club import Club


@pytest.fixture
async def open_club(tmp_path, monkeypatch):
    """Codes, seeds and ids come out the same on every run, so that a failure can be run again."""
    whim, clubs = Random(7), []
    monkeypatch.setattr(secrets, "choice", whim.choice)
    monkeypatch.setattr(secrets, "token_bytes", whim.randbytes)

    def open_club(**options):
        clubs.append(Club(tmp_path / "club", **options))
        return clubs[-1]

    yield open_club
    for club in clubs:
        await club.close()


@pytest.fixture
async def club(open_club):
    return open_club()
