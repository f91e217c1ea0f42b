import logging

import pytest

from tests.net.support import Network


@pytest.fixture
def network(tmp_path, caplog):
    """A test fails if the server logs an error that the test has not cleared."""
    with Network(tmp_path / "games.sqlite3") as running:
        yield running
    assert [r.message for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []
