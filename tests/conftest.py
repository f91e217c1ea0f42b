"""What every test gets: user folders of its own, repeatable chance, and no silent skips in CI."""

import os

import pytest
from hypothesis import HealthCheck, settings

from hexfront.paths import user_cache

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")
# Tests that give a command a home of its own would otherwise each compile the simulation again.
os.environ["HEXFRONT_CACHE"] = str(user_cache())
os.environ["LANGUAGE"] = "en"


@pytest.fixture(autouse=True, scope="session")
def _home_of_shared_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HEXFRONT_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """The player's own folder, empty for each test."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HEXFRONT_HOME", str(folder))
    return folder


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _skip_fails_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _skip_fails_in_ci((yield))


def _skip_fails_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        reason = report.longrepr[-1] if isinstance(report.longrepr, tuple) else report.longrepr
        report.outcome, report.longrepr = "failed", f"In CI a skip fails. {reason}"
    return report
