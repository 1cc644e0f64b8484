"""The addresses at which the server can be opened, and the invitation to a table."""

import socket
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from cardrules.web.refusals import Data, Refused


def own_address(listener: socket.socket) -> str:
    """The address to open on this machine."""
    host, port = listener.getsockname()[:2]
    return _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def addresses_for_others(listener: socket.socket) -> list[str]:
    """The addresses that other devices can open, the likeliest first."""
    host, port = listener.getsockname()[:2]
    hosts = [host]
    if ip_address(host).is_unspecified:
        with suppress(ImportError):  # the command has warned of it
            import ifaddr

            found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
            hosts = [ip if isinstance(ip, str) else ip[0] for ip in found]
    usable = [
        ip
        for ip in map(ip_address, hosts)
        if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)
        and (ip.version == 4 or ":" in host)
    ]
    # Docker and virtual machines add networks of their own, mostly in 172.16.0.0/12.
    usable.sort(key=lambda ip: (ip.version, str(ip).startswith("172."), not ip.is_private))
    return [_url(str(ip), port) for ip in usable]


def is_our_name(host: str, allowed: Collection[str]) -> bool:
    """Whether a `Host` header names this server.

    Any site can point a name of its own at this machine, and a browser then lets that site's pages
    read our answers. That is DNS rebinding. It cannot be done with an address, or with our names.
    """
    name, _ = _name_and_port(f"//{host}")
    with suppress(ValueError):
        ip_address(name)
        return True
    return name in allowed or name.rpartition(".")[2] == "localhost" or name in _own_names()


def is_our_page(origin: str | None, host: str, allowed: Collection[str]) -> bool:
    """A browser names the page that connects. Other clients name none, and may play too.

    A proxy may leave the port out of `Host`, as Debian's nginx does, or put our own address there.
    """
    if origin is None:
        return True
    (page, page_port), (name, port) = _name_and_port(origin), _name_and_port(f"//{host}")
    return page in allowed or (page == name != "" and port in (None, page_port))


def _name_and_port(address: str) -> tuple[str, int | None]:
    try:
        parts = urlsplit(address)
        usual_port = {"http": 80, "https": 443}.get(parts.scheme)
        return (parts.hostname or "").removesuffix("."), parts.port or usual_port
    except ValueError:
        return "", None


@cache
def _own_names() -> set[str]:
    """It is put off until a request needs it, since the full name can take seconds to look up."""
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return {name, short, f"{short}.local", socket.getfqdn().lower()} - {""}


def invitation(page: str, id: str, for_others: list[str]) -> Data:
    """A table's link, and its QR code if another device can open it.

    Only the page knows its address behind a proxy. But a teacher who has opened it as `localhost`
    needs a link that works for the class.
    """
    try:
        parts = urlsplit(page)
    except ValueError:
        raise Refused("malformed") from None
    if parts.scheme not in ("http", "https") or not parts.hostname or len(page.encode()) > 500:
        raise Refused("malformed")
    is_local = _is_this_machine(parts.hostname)
    link = f"{for_others[0] if is_local and for_others else page}?t={id}"
    return {"link": link, "qr": _qr_code(link) if for_others or not is_local else None}


def _qr_code(link: str) -> str | None:
    try:
        import segno
    except ImportError:  # the command has warned of it
        return None
    return segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)


def _is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
