#!/usr/bin/env python3
"""Writes inputs.json and private.json, with a key that openssl makes and nobody keeps.

`issue.py COUNT` lengthens the token by so many more claims.
"""
import base64
import json
import subprocess
import sys
import tempfile
from pathlib import Path

HEADER = {"alg": "RS256", "kid": "5f1c9e0b7d2a4c86", "typ": "JWT"}
PAYLOAD = {
    "iss": "https://login.example.com",
    "aud": ["wiki", "payroll"],
    "sub": "104729553018846207315",
    "name": 'Zoë "Zed" Okafor',
    "previous": {"hd": "example.net", "until": 2021},
    "hd": "example.org",
    "email": "zoe@example.org",
    "email_verified": True,
    "nonce": "n-7Qk2xW9fLr",
    "iat": 1767225600,
    "exp": 1767229200,
}


def base64url(data: bytes) -> bytes:
    return base64.urlsafe_b64encode(data).rstrip(b"=")


def openssl(*arguments: str, given: bytes = b"") -> bytes:
    return subprocess.run(["openssl", *arguments], input=given, stdout=subprocess.PIPE,
                          check=True).stdout


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 0
    payload = PAYLOAD | {f"role_{i}": f"member of the team {i}" for i in range(count)}
    signed = b".".join(base64url(json.dumps(part, separators=(",", ":")).encode())
                       for part in (HEADER, payload))
    with tempfile.TemporaryDirectory() as folder:
        key = f"{folder}/key.pem"
        openssl("genrsa", "-out", key, "2048")
        modulus = openssl("rsa", "-in", key, "-noout", "-modulus").decode().strip().split("=")[1]
        signature = openssl("dgst", "-sha256", "-sign", key, given=signed)
    public = {"issuer": {"hex": modulus.lower()}, "claim": {"name": "hd", "value": PAYLOAD["hd"]}}
    private = {"token": (signed + b"." + base64url(signature)).decode()}
    for name, inputs in ("inputs.json", public), ("private.json", private):
        Path(name).write_text(json.dumps(inputs, indent=2) + "\n")


if __name__ == "__main__":
    main()
