import pytest

from tests.ui.inspector.bench import Bench


@pytest.fixture
def bench(driver, monkeypatch):
    return Bench(driver, monkeypatch)
