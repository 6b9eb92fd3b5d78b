"""Which hosts are this machine. A proxy would take them for itself, so they are called directly."""

from ipaddress import ip_address


def is_loopback(host: str) -> bool:
    name = host.lower().strip("[]").removesuffix(".")
    try:
        address = ip_address(name)
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified
