"""Hypothesis is seeded and quick by default. `make test-long` tries many more, and new, cases."""

import pytest
from hypothesis import HealthCheck, settings

import cardrules
from cardrules.core import registry

patient = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow], database=None)
settings.register_profile("quick", patient, max_examples=100, derandomize=True)
settings.register_profile("long", patient, max_examples=3_000, derandomize=False, print_blob=True)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def cars():
    return cardrules.load_deck("cars")


@pytest.fixture
def own_registry(monkeypatch):
    """Games that a test registers are forgotten after it."""
    monkeypatch.setattr(registry, "_registered", dict(registry._registered))
