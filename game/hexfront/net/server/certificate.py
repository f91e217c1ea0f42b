"""A server's side of TLS: with a certificate that it is given, or with one of its own making."""

import ssl
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from hexfront.errors import BadFile

_NEVER = datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC)


def server_tls(certificate: Path, key: Path | None) -> ssl.SSLContext:
    """Raises BadFile."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    # No client resumes a session, and a ticket that arrives as its thread writes can stall it.
    context.num_tickets = 0
    try:
        context.load_cert_chain(certificate, key, password="")
    except OSError as error:
        raise BadFile(
            f"{certificate}: cannot be used for TLS, which needs a PEM certificate and its "
            f"private key, with no password: {error.strerror or error}"
        ) from error
    return context


def new_certificate() -> bytes:
    """A self-signed one and its key, as PEM. Invites pin it, so it names no host and never ends."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Hexfront")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(datetime.now(UTC))
        .not_valid_after(_NEVER)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret


def own_tls(pem: bytes) -> tuple[ssl.SSLContext, str]:
    """The context and the fingerprint for what `new_certificate` made. Raises BadFile."""
    try:
        with TemporaryDirectory() as folder:  # ssl reads keys only from files
            path = Path(folder, "certificate.pem")
            path.write_bytes(pem)
            context = server_tls(path, None)
    except OSError as error:
        raise BadFile(f"The server's certificate cannot be loaded: {error}") from error
    return context, x509.load_pem_x509_certificate(pem).fingerprint(hashes.SHA256()).hex()
