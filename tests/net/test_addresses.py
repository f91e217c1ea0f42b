"""Which of this computer's addresses an invite names."""

from types import SimpleNamespace

import pytest

from hexfront.net import hosting


@pytest.mark.parametrize(
    ("own", "routed", "offered"),
    [
        ("192.168.56.1 192.168.0.13", "192.168.0.13", "192.168.0.13 192.168.56.1"),
        ("127.0.0.1 192.168.122.1 10.0.0.12", "10.0.0.12", "10.0.0.12 192.168.122.1"),
        ("172.17.0.1 169.254.1.1 192.168.1.4", "", "192.168.1.4 172.17.0.1"),
    ],
)
def test_the_default_route_comes_before_a_virtual_adapter(monkeypatch, own, routed, offered):
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=each)]) for each in own.split()]
    monkeypatch.setattr(hosting.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(hosting, "_routed_host", lambda: routed)
    assert hosting.local_network_hosts() == offered.split()
