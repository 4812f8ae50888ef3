import logging

import pytest


@pytest.fixture(autouse=True)
def log_everything(caplog):
    caplog.set_level(logging.INFO, "lastcall")
