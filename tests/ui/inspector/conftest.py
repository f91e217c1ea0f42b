import pytest

from tests.ui.inspector.bench import Bench


@pytest.fixture
def bench(driver):
    return Bench(driver)
