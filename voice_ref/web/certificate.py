"""The certificate. Browsers give a page the microphone only over HTTPS."""

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from voice_ref.scratch import scratch_folder
from voice_ref.web.address import LOOPBACK

LIFE = timedelta(days=820)  # Apple's devices refuse one of over 825
MARGIN = timedelta(days=2)


def certificate_for(address: str, old: str = "", now: datetime | None = None) -> str:
    """A key and certificate as PEM: the old one if it will do, as each new one is a new warning."""
    now, known = now or datetime.now(UTC), {LOOPBACK}
    with suppress(ValueError, ssl.SSLError):
        found = x509.load_pem_x509_certificate(old.encode())
        known |= {str(ip) for ip in _names(found).get_values_for_type(x509.IPAddress)}
        # One that is not yet valid is kept: it is the clock that is wrong, just after a boot.
        if now < found.not_valid_after_utc - MARGIN and address in known:
            check(old)
            return old
    return _make(known | {address}, now - MARGIN)


def host_name(pem: str) -> str | None:
    """The first name that a certificate of the user's own is for."""
    names = _names(x509.load_pem_x509_certificate(pem.encode())).get_values_for_type(x509.DNSName)
    return next((name for name in names if "*" not in name and name != "localhost"), None)


def check(pem: str) -> None:
    """Raises OSError unless it holds a certificate and the key to it."""
    load_into(ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), pem)


def load_into(context: ssl.SSLContext, pem: str) -> None:
    with scratch_folder() as private:  # ssl reads only files
        path = Path(private) / "certificate.pem"
        path.write_text(pem, encoding="utf-8")
        context.load_cert_chain(path, password="")  # or OpenSSL would ask at the terminal


def _names(certificate: x509.Certificate) -> x509.SubjectAlternativeName:
    try:
        return certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except x509.ExtensionNotFound:
        return x509.SubjectAlternativeName([])


def _make(addresses: set[str], start: datetime) -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "voice-ref")])
    names = [x509.DNSName("localhost"), *(x509.IPAddress(ip_address(a)) for a in sorted(addresses))]
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return (secret + certificate.public_bytes(pem)).decode()
