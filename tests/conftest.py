import gc
import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    """The tests keep their suites in pytest's cache, and leave the user's alone."""
    os.environ["RUMMY_CACHE"] = str(config.rootpath / ".pytest_cache" / "rummy")


def pytest_collection_finish():
    """Looking for cycles among thousands of tests would take a tenth of the run."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so there a skip means that something went untested."""
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr}"
    return report


def pytest_make_parametrize_id(val):
    """pytest cannot be asked for a test whose id is empty, and mutmut asks for each by its id."""
    return "empty" if isinstance(val, str) and not val else None
