"""Against a real aiosmtpd."""

import asyncio
import ssl
from email import message_from_bytes, policy
from pathlib import Path

import pytest
import trustme
from aiosmtpd.smtp import SMTP, AuthResult

from proactive_executor.tool import OutcomeUnknown, ToolError
from tests.everyday.calling import BY_NAME

LETTER = {
    "receiver": "Zoé <zoe@example.org>; bo@example.org",
    "subject": "Café",
    "content": ".\nÇa",
}


class Mailbox:
    def __init__(self):
        self.envelopes = []
        self.hangs_up = False

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.envelopes.append(envelope)
        if self.hangs_up:
            server.transport.abort()
        return "250 OK"


@pytest.fixture
async def serve(call, tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    mailbox, servers = Mailbox(), []

    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=login.password == b"sesame", handled=False)

    async def start(offered, **changes):
        starttls = tls if offered == "starttls" else None
        options = {"tls_context": starttls, "authenticator": check, "auth_require_tls": False}
        server = await asyncio.get_running_loop().create_server(
            lambda: SMTP(mailbox, hostname="mail.test", **options),
            "127.0.0.1",
            ssl=tls if offered == "tls" else None,
        )
        servers.append(server)
        account = {
            "host": "127.0.0.1",
            "port": server.sockets[0].getsockname()[1],
            "security": offered,
            "username": "ada@example.org",
            "password": "sesame",
            "ca_file": tmp_path / "ca.pem",
        }
        call.tools = {"mail": account | changes}
        return mailbox

    yield start
    for server in servers:
        server.close()


@pytest.mark.parametrize("security", ["none", "starttls", "tls"])
async def test_the_mail_arrives_as_confirmed(call, serve, security):
    mailbox = await serve(security)
    assert (await call("send_email", **LETTER)).fields == {"sent": True}
    [envelope] = mailbox.envelopes
    mail = message_from_bytes(envelope.content, policy=policy.default)
    assert envelope.mail_from == "ada@example.org"
    assert envelope.rcpt_tos == ["zoe@example.org", "bo@example.org"]
    assert mail["To"] == call.resolved.receiver == "Zoé <zoe@example.org>, bo@example.org"
    assert (mail["Subject"], mail.get_content().split()) == ("Café", [".", "Ça"])


@pytest.mark.parametrize(
    ("offered", "account", "letter", "advice"),
    [
        ("none", {"security": "starttls"}, {}, "STARTTLS"),
        ("tls", {"ca_file": None}, {}, "not trusted"),
        ("starttls", {"ca_file": None}, {}, "not trusted"),
        ("starttls", {"password": "wrong"}, {}, "refused the login"),
        ("none", {"username": "ada"}, {}, r"tools\.mail\.sender"),
        ("none", {}, {"receiver": "bo@example.org, nobody@example.org"}, "550 No such user"),
        ("none", {}, {"receiver": "my manager"}, "not an address"),
        ("none", {}, {"receiver": "bo@example.org <eve@example.org>"}, "not an address"),
        ("none", {}, {"receiver": "bo@example.org\r\nBcc: eve@example.org"}, "one line"),
        ("none", {}, {"subject": "Hi\nBcc: eve@example.org"}, "one line"),
        ("none", {}, {"subject": "=?utf-8?q?Hi=0ABcc:_eve@example.org?="}, "one line"),
    ],
)
async def test_nothing_goes_when_anything_is_wrong(call, serve, offered, account, letter, advice):
    mailbox = await serve(offered, **account)
    with pytest.raises(ToolError, match=advice) as failure:
        await call("send_email", **LETTER | letter)
    assert not isinstance(failure.value, OutcomeUnknown)
    assert mailbox.envelopes == []


async def test_a_server_that_hangs_up_after_the_text_leaves_the_outcome_unknown(call, serve):
    mailbox = await serve("none")
    mailbox.hangs_up = True
    with pytest.raises(OutcomeUnknown):
        await call("send_email", **LETTER)
    assert len(mailbox.envelopes) == 1


async def test_a_password_never_leaves_the_machine_in_the_clear(call):
    account = {"host": "mail.invalid", "security": "none", "username": "a@b.c", "password": "x"}
    call.tools = {"mail": account}
    assert "tools.mail.security" in await BY_NAME["send_email"].missing(call.settings)


async def test_with_no_account_it_saves_a_private_draft(call):
    output = await call("send_email", **LETTER | {"receiver": "my manager"})
    path = Path(output.fields["path"])
    draft = message_from_bytes(path.read_bytes(), policy=policy.default)
    assert output.text.startswith("Not sent")
    assert (draft["To"], draft["Subject"], draft["X-Unsent"]) == (None, "Café", "1")
    assert path.stat().st_mode & 0o077 == 0
