import pytest
from ifaddr import IP, Adapter

from campaign.site.hosting import network


@pytest.mark.parametrize(
    ("description", "name"),
    [
        *((name, name) for name in ("virbr0", "vboxnet0", "docker0", "br-5f1c0a9be2d4", "vmnet8", "bridge100")),
        ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2"),
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)"),
    ],
)
def test_links_never_name_a_virtual_adapter(monkeypatch, description, name):
    adapters = [
        Adapter("lo", "lo", [IP("127.0.0.1", 8, "lo")]),
        Adapter(name, description, [IP("192.168.122.1", 24, name)]),
        Adapter("wg0", "wg0", [IP("10.8.0.2", 24, "wg0")]),
        Adapter("br0", "br0", [IP("192.168.1.20", 24, "br0"), IP(("fe80::1", 0, 2), 64, "br0")]),
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert network.own_addresses() == ["192.168.1.20", "10.8.0.2"]


@pytest.mark.parametrize(("kernel", "is_wsl2"), [("5.15.167.4-microsoft-standard-WSL2", True), ("6.1.0-28", False)])
def test_wsl2_is_known_by_its_kernel(monkeypatch, kernel, is_wsl2):
    monkeypatch.setattr("platform.release", lambda: kernel)
    assert network.is_wsl2() == is_wsl2
