"""Where a server is, and the invite that opens one seat of one game there.

No message of an error quotes an invite, since whoever reads it could take the seat.
"""

import hashlib
import re
import secrets
from dataclasses import dataclass, field, replace
from ipaddress import ip_address
from urllib.parse import urlsplit

from hexfront.errors import WrongUsage

DEFAULT_PORT = 8431

_PLACE = r"(?:[\w.-]{1,253}|\[[0-9a-f:.]{2,45}\])(?::\d{1,5})?(?:/[\w.~-]{1,64}){0,8}"
_FINGERPRINT = r"[0-9a-f]{64}"
_FLAGS = re.ASCII | re.IGNORECASE
_INVITE = re.compile(rf"(hexfronts?://(?:{_FINGERPRINT}@)?{_PLACE})/([0-9a-f]{{32}})\b", _FLAGS)
_ADDRESS = re.compile(
    rf"(?:(hexfronts?|wss?|https?)://)?(?:({_FINGERPRINT})@)?({_PLACE})/?", _FLAGS
)
_LONGEST_PASTE = 10_000


@dataclass(frozen=True)
class Address:
    """Where a server is, and how to speak to it."""

    host: str
    port: int
    secure: bool = False
    path: str = ""
    """For a server behind a proxy."""
    fingerprint: str = ""
    """The SHA-256 of the server's own certificate. With none, an authority must vouch for it."""

    @classmethod
    def parse(cls, text: str, port: int | None = None, secure: bool | None = None) -> "Address":
        """`port` and `secure` are for a text with no scheme. Raises WrongUsage.

        By default only an address of this computer goes without TLS.
        """
        found = _ADDRESS.fullmatch(text.strip())
        try:
            parts = urlsplit(f"//{found[3] if found else ''}")
            host, given = parts.hostname or "", parts.port
            host.encode("idna")
        except ValueError:
            host = ""
        if not (found and host):
            raise WrongUsage(
                "That is not a server's address, such as 127.0.0.1:8431 or https://example.org. "
                "Give the whole of the one that `hexfront serve` prints."
            )
        if scheme := (found[1] or "").lower():
            secure = scheme in ("hexfronts", "wss", "https")
            port = 443 if secure else 80 if scheme in ("ws", "http") else None
        elif secure is None:
            secure = not is_loopback(host)
        address = cls(host, given or port or DEFAULT_PORT, secure, parts.path)
        return address.pinned((found[2] or "").lower())

    def pinned(self, fingerprint: str) -> "Address":
        """For a server with a certificate of its own. An empty fingerprint changes nothing."""
        return replace(self, secure=True, fingerprint=fingerprint) if fingerprint else self

    @property
    def url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self._place}"

    def __str__(self) -> str:
        pin = f"{self.fingerprint}@" if self.fingerprint else ""
        return f"{'hexfronts' if self.secure else 'hexfront'}://{pin}{self._place}"

    @property
    def brief(self) -> str:
        """For a message, in which a fingerprint would only be in the way."""
        return str(replace(self, fingerprint=""))

    @property
    def _place(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{host}:{self.port}{self.path}"


@dataclass(frozen=True)
class Invite:
    """A server's address and the token for one seat, or for watching, in a game there."""

    address: Address
    token: str = field(repr=False)

    @classmethod
    def find(cls, text: str) -> "Invite":
        """The first in a text, which may be all of a friend's message. Raises WrongUsage."""
        found = _INVITE.search(text[:_LONGEST_PASTE])
        if not found:
            raise WrongUsage(
                "That is not a whole invite. One begins with hexfront:// or hexfronts://, "
                "and ends with 32 letters and digits."
            )
        return cls(Address.parse(found[1]), found[2].lower())

    @property
    def text(self) -> str:
        return f"{self.address}/{self.token}"


def is_loopback(host: str) -> bool:
    """Whether what is sent there stays on this computer."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def new_token() -> str:
    return secrets.token_hex(16)


def hashed(token: str) -> str:
    """A token is 128 random bits, so a slow or salted hash would add nothing."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
