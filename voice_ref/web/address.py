"""Where phones can find this machine, and that address as a QR code."""

import io
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr
import segno

LOOPBACK = "127.0.0.1"
VIRTUAL = ("br-", "bridge", "docker", "tailscale", "tap", "tun", "utun", "v", "wg", "zt")


def own_address() -> str:
    """From the system's list of interfaces, so no packet is sent."""
    return likeliest(
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def likeliest(interfaces: Iterable[tuple[str, str]]) -> str:
    """Of these names and IPv4 addresses, the one likeliest to be on the home's Wi-Fi."""

    def doubt(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface[0].lower(), IPv4Address(interface[1])
        return (
            address.is_loopback,
            address.is_link_local,
            name.startswith(VIRTUAL) or "virtual" in name,
            not address.is_private,
            not interface[1].startswith("192.168."),
        )

    return min(interfaces, key=doubt, default=("", LOOPBACK))[1]


def qr_text(url: str) -> str:
    out = io.StringIO()
    segno.make(url, error="L").terminal(out, compact=True, border=2)
    return out.getvalue()


def qr_picture(url: str, kind: str) -> bytes:
    out = io.BytesIO()
    segno.make(url, error="M").save(out, kind=kind, scale=12, light="white")
    return out.getvalue()
