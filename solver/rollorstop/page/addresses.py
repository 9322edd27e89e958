"""This machine's addresses, with the one that a phone most likely reaches first. None is found by connecting."""

import re
from ipaddress import IPv4Address

import ifaddr
import psutil

from rollorstop.errors import BadValueError
from rollorstop.text import listing, shown

# Linux and macOS give an adapter a short name that starts with its kind. Windows describes it in words.
_VIRTUAL = re.compile(
    r"(?i)^(?:br-|bridge|cni|docker|feth|ipsec|lx[cd]|podman|ppp|tap|u?tun|vboxnet|veth|virbr|vmnet|vnic|wg|zt)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx|anyconnect|bluetooth"
    r"|loopback"
)
_WIFI = re.compile(r"(?i)^wl|wi-?fi|wlan|wireless|802\.11")
_USUAL = re.compile(r"(?i)^(?:en|eth)|ethernet")  # on a Mac, the Wi-Fi is en0 too


def phone_addresses(chosen: str | None = None) -> list[str]:
    """Return the addresses on private networks, or the `chosen` one alone. Raise BadValueError if there is none."""
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    ranked = sorted(
        (_rank(adapter, each, down), str(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4 and _is_private(IPv4Address(each.ip))
    )
    addresses = list(dict.fromkeys(address for _, address in ranked))
    if not addresses:
        option = "phone" if chosen is None else "address"
        raise BadValueError(f"`{option}` needs a home network, and this machine is on none: join the phone's Wi-Fi")
    if chosen is not None and chosen not in addresses:
        raise BadValueError(
            f"`address` takes one of this machine's on a home network, {listing(addresses, 'or')}, not {shown(chosen)}"
        )
    return [chosen] if chosen else addresses


def _is_private(address: IPv4Address) -> bool:
    return not (address.is_global or address.is_loopback or address.is_link_local)


def _rank(adapter: ifaddr.Adapter, address: ifaddr.IP, down: set[str]) -> tuple[bool, ...]:
    """Return what speaks against an address, the weightiest first. Routers mostly give out 192.168 or else 10."""
    names = [adapter.nice_name, address.nice_name]
    return (
        address.nice_name in down,
        any(map(_VIRTUAL.search, names)),
        not any(map(_WIFI.search, names)),
        not any(map(_USUAL.search, names)),
        *(not str(address.ip).startswith(start) for start in ("192.168.", "10.")),
    )
