import logging

import pytest

from hexfront.net import hosting
from hexfront.net.server import gateway, running
from tests.net.support import Network


@pytest.fixture
def network(tmp_path, caplog):
    """A test fails if the server logs an error that the test has not cleared."""
    with Network(tmp_path / "games.sqlite3") as served:
        yield served
    assert [r.message for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


@pytest.fixture
def afar(monkeypatch):
    """Servers take themselves and their clients for other computers, but listen on loopback."""
    for module in (running, gateway):
        monkeypatch.setattr(module, "is_loopback", lambda host: False)
    monkeypatch.setattr(hosting, "listen", lambda host, port: running.listen("127.0.0.1", port))
    monkeypatch.setattr(hosting, "local_network_hosts", lambda: ["127.0.0.1"])
    yield
    hosting.stop_serving()
