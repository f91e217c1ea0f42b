from tests.net.conftest import afar, network

__all__ = ["afar", "network"]
