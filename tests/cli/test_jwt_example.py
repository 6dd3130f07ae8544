"""examples/jwt accepts a token just if it is signed, and makes the claim once at its top level."""
import base64
import hashlib
import json
import os

from command import REPOSITORY, CommandTest

EXAMPLE = REPOSITORY / "examples" / "jwt"
BUILD = ("-b", EXAMPLE / "circuit.c", "--budget", "fit", "--r1cs", os.devnull, "--wtns", os.devnull)

# The two greatest primes of 1,024 bits: a key that is no secret.
P, Q = 2**1024 - 105, 2**1024 - 179
DIGEST_INFO = bytes.fromhex("3031300d060960864801650304020105000420")
HEADER = '{"alg":"RS256"}'
CLAIM = '"hd":"example.org"'

# These take each path of the parser, so a budget that is fitted to them holds the shorter cases.
BUSY_HEADER = r' { "typ" : "JWT" , "x" : { "alg" : "none" } , "\u0061lg" : "RS256" , "b" : [ 1 ] } '
BUSY_PAYLOAD = r'''
{ "hd\u0000" : "x" , "h" : [ [ ] , { } , -1.5E+3 , null ] , "hdd" : "\\" , "\u0168d" : true ,
  "a" : { "hd" : "example.net" , "b" : [ { "hd" : "}]" } ] } , "h\n" : "\",\"hd\":\"example.net" ,
  "h\u0064" : "ex\u0061mple\u002Eorg" , "\/" : "Zoë" } '''


def encode(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def sign(text):
    """RFC 8017, 9.2."""
    ending = b"\0" + DIGEST_INFO + hashlib.sha256(text.encode()).digest()
    message = int.from_bytes(b"\1" + ending.rjust(254, b"\xff"))
    signature = pow(message, pow(65537, -1, (P - 1) * (Q - 1)), P * Q)
    return f"{text}.{encode(signature.to_bytes(256))}"


def token(payload, header=HEADER):
    return sign(f"{encode(header.encode())}.{encode(payload.encode())}")


class JwtExampleTest(CommandTest):
    def inputs(self, text, name="hd", value="example.org", modulus=P * Q):
        self.write("token.json", json.dumps({"issuer": hex(modulus), "token": text,
                                             "claim": {"name": name, "value": value}}))
        return "--inputs", "token.json"

    def test_the_token_that_openssl_signed(self):
        done = self.assigner(*BUILD, "-i", EXAMPLE / "inputs.json", "-p", EXAMPLE / "private.json",
                             "--check")
        self.assertEqual(done.stdout, "")

    def test_other_tokens_in_one_circuit(self):
        self.assertEqual(json.loads(BUSY_PAYLOAD)["hd"], "example.org")
        self.assigner(*BUILD, *self.inputs(token(BUSY_PAYLOAD, BUSY_HEADER)), "--save-plan", "plan")
        run = ("--plan", "plan", "--wtns", os.devnull)

        # Between them, these end each part with each length of a last group of base64.
        for spaces in "", " ", "  ":
            self.assigner(*run, *self.inputs(token(f"{{{CLAIM}}}{spaces}", HEADER + spaces)))
        self.assigner(*run, *self.inputs(token(r'{"a\/b":"\"\t"}'), "a/b", '"\t'))

        good = token(f"{{{CLAIM}}}")
        header, payload, signature = good.split(".")
        other = token('{"hd":"example.net"}').split(".")
        unsigned, no_claim = "assigner_rsa2048_verify(", "has_member(payload"
        for text, fragment, *statement in (
                (f"{header}.{payload}.{other[2]}", unsigned),
                (f"{encode(HEADER.encode() + b' ')}.{payload}.{signature}", unsigned),
                (good, unsigned, "hd", "example.org", P * Q - 2),
                (f"{header}.{payload}.", "length >="),
                (good + "A", "token[signed_length]"),
                (sign(f"{header}.{payload}.{payload}"), "value < 64"),
                (token(f"{{{CLAIM}}}", '{"x":{"alg":"RS256"},"alg":"none"}'), "has_member(header"),
                (good, no_claim, "hd", "example.or"),
                (good, no_claim, "hd", "example.orgs"),
                (good, no_claim, "h"),
                (token(f'{{"a":{{{CLAIM}}}}}'), no_claim),
                (token(r'{"a":"\",\"hd\":\"example.org"}'), no_claim),
                (token(r'{"a\"hd":"example.org"}'), no_claim),
                (token(r'{"hd":"example.org\u0000"}'), no_claim),
                (token(r'{"\u0168d":"example.org"}'), no_claim),
                (token('{"hd":["example.org"]}'), no_claim),
                (token(f'{{"hd":"example.net",{CLAIM}}}'), no_claim),
                (token(rf'{{{CLAIM},"h\u0064":"example.net"}}'), no_claim),
                (token(f"{{{CLAIM},{CLAIM}}}"), no_claim),
                (token(f"{{{CLAIM}}}\0{{}}"), no_claim),
                (token(f'{{"a":[1}},{CLAIM}}}'), "*at == mark")):
            with self.subTest(token=text, statement=statement):
                self.refused(fragment, *run, *self.inputs(text, *statement), status=1)
