"""The addresses by which other devices reach this computer, read from its adapters without sending anything."""

import platform
import re
from ipaddress import ip_address

import ifaddr

# Adapters that lead only to this computer's own virtual machines and containers. Windows gives a description.
VIRTUAL = re.compile(
    r"^(virbr|vboxnet|vmnet|vmenet|vnic|docker|br-[\da-f]{12}|veth|lx[cd]br|incusbr|podman|cni|mpqemubr|bridge1\d\d)"
    r"|VirtualBox Host-Only|VMware Virtual Ethernet"
)
# Windows describes all of Hyper-V's adapters alike, even the one that leads outside, but names each address.
VIRTUAL_ON_HYPER_V = re.compile(r"vEthernet \((WSL|Default Switch|DockerNAT|nat\))")

WSL_ADVICE = (
    "WSL 2 hides the site from phones, unless its networkingMode is mirrored and the firewall lets the port in. "
    'See "On Windows" in docs/hosting.md.'
)


def own_addresses() -> list[str]:
    """The likeliest first: a home network's address goes before a VPN's."""
    addresses = [
        ip_address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and not (VIRTUAL.search(adapter.nice_name) or VIRTUAL_ON_HYPER_V.match(each.nice_name))
    ]
    reachable = [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
    return sorted(reachable, key=lambda each: not each.startswith("192.168."))


def is_wsl2() -> bool:
    return "microsoft-standard" in platform.release()
