"""A push service on loopback, which checks each signature and decrypts the message, with code of its own."""

import base64
import json
import os
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.certificates import write_certificate
from tests.support.waiting import until


def to_text(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def from_text(text):
    return base64.urlsafe_b64decode(text + "==")


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


class Delivery(NamedTuple):
    headers: object
    key: str
    claims: dict
    message: dict


class Device:
    """One subscription. `answers` are the service's next replies, as (status, headers); after them it says 201."""

    def __init__(self, origin, path):
        self.origin, self.path = origin, path
        self.answers = []
        self.requests = []
        self.answering = threading.Event()
        self.answering.set()
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": to_text(self._public), "auth": to_text(self._auth)}
        self.subscription = {"endpoint": origin + path, "expirationTime": None, "keys": keys}

    def delivery(self, number=1):
        until(lambda: len(self.requests) >= number)
        headers, body = self.requests[number - 1]
        assert headers["Content-Encoding"] == "aes128gcm"
        assert len(body) <= 4096
        return Delivery(headers, *self._verified(headers["Authorization"]), json.loads(self._decrypted(body)))

    def _verified(self, authorization):
        """RFC 8292."""
        scheme, parameters = authorization.split(" ", 1)
        fields = dict(part.strip().split("=", 1) for part in parameters.split(","))
        signed, signature = fields["t"].rsplit(".", 1)
        r, s = (int.from_bytes(half) for half in (from_text(signature)[:32], from_text(signature)[32:]))
        point(from_text(fields["k"])).verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
        header, claims = (json.loads(from_text(part)) for part in signed.split("."))
        assert (scheme, header["alg"], claims["aud"]) == ("vapid", "ES256", self.origin)
        assert 0 < claims["exp"] - time.time() <= 86_400
        return fields["k"], claims

    def _decrypted(self, body):
        """RFC 8291."""
        salt, sender, record = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), point(sender))
        secret = HKDF(SHA256(), 32, self._auth, b"WebPush: info\0" + self._public + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0").removesuffix(b"\2")


class PushService:
    def __init__(self, folder):
        self.certificate, key = folder / "push.pem", folder / "push.key"
        write_certificate(self.certificate, key)
        self._devices = devices = {}

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                device = devices[self.path]
                status, headers = device.answers.pop(0) if device.answers else (201, {})
                device.requests.append((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
                device.answering.wait()
                self.send_response(status)
                for name, value in {**headers, "Content-Length": "0"}.items():
                    self.send_header(name, value)
                self.end_headers()

            def log_message(self, *_):
                pass

        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.certificate, key)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.host = f"127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def device(self):
        device = Device(f"https://{self.host}", f"/send/a%2Fb:{len(self._devices)}")
        self._devices[device.path] = device
        return device

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
