"""A pytest plugin: `--done=FILE` notes each test that does not fail, and leaves out those noted.

Failures are added to a `.log` beside that file as they come, since a run may be cut short.
"""

import sys
from collections import defaultdict
from pathlib import Path

sys.dont_write_bytecode = False  # a download writes none, and would compile the tests at each run


def pytest_addoption(parser):
    parser.addoption("--done", type=Path, required=True)


def pytest_configure(config):
    config.getoption("done").touch()
    config.pluginmanager.register(Notes(config.getoption("done")))


def pytest_collection_modifyitems(config, items):
    lines = config.getoption("done").read_text("utf-8").splitlines()
    done = {line.split(" ", 2)[2] for line in lines}
    items[:] = [each for each in items if each.nodeid not in done]


class Notes:
    """Writes a line for each test: its outcome, its seconds and its name."""

    def __init__(self, path):
        self.path, self.reports = path, defaultdict(list)

    def pytest_runtest_logreport(self, report):
        (reports := self.reports[report.nodeid]).append(report)
        if report.failed:
            with self.path.with_suffix(".log").open("a", encoding="utf-8") as log:
                print(f"== {report.nodeid}\n{report.longreprtext}\n", file=log)
        if report.when == "teardown" and not any(each.failed for each in reports):
            outcome = "skipped" if any(each.skipped for each in reports) else "passed"
            seconds = sum(each.duration for each in reports)
            with self.path.open("a", encoding="utf-8") as done:
                print(f"{outcome} {seconds:.2f} {report.nodeid}", file=done)
