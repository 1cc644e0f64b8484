"""Which address other devices are given. Nothing here opens a socket."""

from types import SimpleNamespace as Fake

import ifaddr
import pytest
import segno

from cardrules import CardRulesError
from cardrules.web.server import addresses_for_others, invitation, own_address

pytestmark = pytest.mark.heavy

CLASSROOM = "http://192.168.1.5:80/"


@pytest.mark.parametrize(
    ("host", "own", "for_others"),
    [
        ("127.0.0.1", "http://127.0.0.1:80/", []),
        ("192.168.1.5", CLASSROOM, [CLASSROOM]),
        ("0.0.0.0", "http://127.0.0.1:80/", [CLASSROOM, "http://172.17.0.1:80/"]),
        ("::", "http://[::1]:80/", [CLASSROOM, "http://172.17.0.1:80/", "http://[fd00::5]:80/"]),
    ],
)
def test_the_classrooms_network_comes_before_dockers(monkeypatch, host, own, for_others):
    ips = "127.0.0.1", ("fe80::1", 0, 2), ("fd00::5", 0, 0), "172.17.0.1", "192.168.1.5"
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [Fake(ips=[Fake(ip=ip) for ip in ips])])
    listener = Fake(getsockname=lambda: (host, 80))
    assert (own_address(listener), addresses_for_others(listener)) == (own, for_others)


@pytest.mark.parametrize(
    ("page", "home"),
    [
        ("http://localhost/", CLASSROOM),
        ("http://[::1]/", CLASSROOM),
        ("https://school.example/cards/", "https://school.example/cards/"),
    ],
)
def test_the_qr_code_is_of_a_link_that_another_device_can_open(page, home):
    code = segno.make_qr(f"{home}?t=id").svg_data_uri(light="#fff", omitsize=True)
    assert invitation(page, "id", [CLASSROOM]) == {"link": f"{home}?t=id", "qr": code}


def test_a_server_on_loopback_has_no_qr_code_and_a_bad_address_is_refused():
    assert invitation("http://localhost/", "id", []) == {
        "link": "http://localhost/?t=id",
        "qr": None,
    }
    for page in "", "javascript:alert(1)", "http://[", "http://a.example/" + "x" * 500:
        with pytest.raises(CardRulesError, match="did not understand"):
            invitation(page, "id", [])
