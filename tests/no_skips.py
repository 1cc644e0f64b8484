"""A pytest plugin that fails every skipped test: `python -m pytest -p tests.no_skips`."""

import pytest


def failed_if_skipped(report):
    if report.skipped:
        if hasattr(report, "wasxfail"):
            reason = f"Expected to fail: {report.wasxfail}"
            del report.wasxfail  # with it, pytest would not count the failure
        else:
            _, _, reason = report.longrepr
        report.outcome, report.longrepr = "failed", f"This run allows no skips. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return failed_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return failed_if_skipped((yield))
