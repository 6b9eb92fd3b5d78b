"""Where a call really comes from. Anyone can write X-Forwarded-For, so only a trusted proxy's is believed."""

from collections.abc import Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

_LONGEST_ADDRESS = 64
_SUBSCRIBERS_PREFIX = 64


class Proxies:
    """The peers that --trusted-proxy names: addresses, networks, or "*" for whoever connects."""

    def __init__(self, trusted: Sequence[str]) -> None:
        self._any_peer = "*" in trusted
        try:
            self._networks = [_read_network(each) for each in trusted if each != "*"]
        except ValueError as error:
            raise ValueError(
                f"--trusted-proxy takes an address, a network such as 10.0.0.0/8, or *: {error}."
            ) from None

    def trusts(self, peer: str) -> bool:
        return self._any_peer or self._listed(peer)

    def client(self, peer: str, forwarded_for: str) -> str:
        """Each proxy adds its own peer at the header's end, so all before the last unlisted address may be made up."""
        if not forwarded_for or not self.trusts(peer):
            return peer
        hops = [hop.strip()[:_LONGEST_ADDRESS] for hop in forwarded_for.split(",")]
        client = next((hop for hop in reversed(hops) if not self._listed(hop)), hops[0])
        return str(_parse(client) or client)

    def _listed(self, text: str) -> bool:
        address = _parse(text)
        return address is not None and any(address in network for network in self._networks)


def _read_network(text: str) -> IPv4Network | IPv6Network:
    network = ip_network(text, strict=False)
    if mapped := getattr(network.network_address, "ipv4_mapped", None):
        raise ValueError(f"{text} can never match, since such a peer counts as {mapped}")
    if network.is_unspecified or network.is_multicast:
        raise ValueError(f"{text} can never match, since no connection comes from there")
    return network


@lru_cache(maxsize=4096)
def subscriber(text: str) -> str:
    """What limits count by: an address without its port. One IPv6 subscriber has a whole /64 to choose from."""
    address = _parse(text)
    if isinstance(address, IPv6Address):
        return str(ip_network((address.packed, _SUBSCRIBERS_PREFIX), strict=False))
    return str(address or text)


@lru_cache(maxsize=4096)
def _parse(text: str) -> IPv4Address | IPv6Address | None:
    """Takes `1.2.3.4` and `::1`, and with a port `1.2.3.4:80` and `[::1]:80`."""
    has_port = "]:" in text or text.count(":") == 1
    try:
        address = ip_address((text.rpartition(":")[0] if has_port else text).strip("[]"))
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
