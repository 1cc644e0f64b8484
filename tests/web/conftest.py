import pytest


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    from tests.web.harness import Server  # here, since `make test` has no websockets

    with Server(tmp_path_factory.mktemp("web")) as running:
        yield running
