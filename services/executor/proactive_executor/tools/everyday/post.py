"""Addresses, messages and SMTP. It is imported only when there is mail."""

import re
import smtplib
import ssl
from contextlib import closing, suppress
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage

from proactive_executor.tool import Context, OutcomeUnknown, ToolError
from proactive_runtime.settings.tools import MailSettings

REPLY_SECONDS = 20

_PORTS = {"starttls": 587, "tls": 465, "none": 25}
_MAILBOX = r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w-]+(?:\.[\w-]+)*"
_ADDRESS = re.compile(
    rf'(?<![^,;])\s*+(?:("[^"]*"|[^<>@,;"]*+)\s*+<({_MAILBOX})>|({_MAILBOX}))\s*+(?:[,;]|$)'
)


def addresses(text: str) -> list[Address]:
    """The addresses, if the text holds nothing else."""
    if _ADDRESS.sub("", text).strip():
        return []
    found = []
    for name, bracketed, bare in _ADDRESS.findall(text):
        user, _, domain = (bracketed or bare).rpartition("@")
        if not user.isascii():
            return []
        try:
            found.append(Address(name.strip().strip('"'), user, domain.encode("idna").decode()))
        except ValueError:
            return []
    return found


def sender_of(account: MailSettings) -> Address | None:
    return next(iter(addresses(account.sender or account.username or "")), None)


def compose(
    receiver: str, subject: str, content: str, account: MailSettings, context: Context
) -> EmailMessage:
    message = EmailMessage(policy.SMTP.clone(cte_type="7bit"))
    if sender := sender_of(account):
        message["From"] = sender
        message["Message-ID"] = f"<{context.key}@{sender.domain}>"
    if receivers := addresses(receiver):
        message["To"] = receivers
    message["Subject"] = subject
    message["Date"] = context.now
    message.set_content(content)
    return message


def send(message: EmailMessage, host: str, account: MailSettings) -> None:
    try:
        with closing(_connect(host, account)) as server:
            if account.security == "starttls":
                server.starttls(context=_tls(account))
            server.ehlo_or_helo_if_needed()
            if account.username and account.password:
                server.login(account.username, account.password.get_secret_value())
            _hand_over(server, message, host)
    except smtplib.SMTPAuthenticationError:
        fault = "refused the login. Check `tools.mail.username` and `password`"
    except smtplib.SMTPResponseException as error:
        words = error.smtp_error
        words = words.decode(errors="replace") if isinstance(words, bytes) else words
        fault = f"answered {error.smtp_code} {words.rstrip('.')}"
    except ssl.SSLCertVerificationError:
        fault = "has a certificate that is not trusted. If it is your own, set `tools.mail.ca_file`"
    except (OSError, UnicodeError) as error:
        fault = f"failed ({error}). Check `tools.mail.host`, `port` and `security`"
    else:
        return
    raise ToolError(f"Nothing was sent: {host} {fault}.")


def _connect(host: str, account: MailSettings) -> smtplib.SMTP:
    port = account.port or _PORTS[account.security]
    # The greeting's name ends up in the message's headers, so it is not the machine's.
    if account.security == "tls":
        return smtplib.SMTP_SSL(
            host, port, "[127.0.0.1]", timeout=REPLY_SECONDS, context=_tls(account)
        )
    return smtplib.SMTP(host, port, "[127.0.0.1]", timeout=REPLY_SECONDS)


def _tls(account: MailSettings) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=account.ca_file)
    except OSError:
        raise ToolError("`tools.mail.ca_file` is not a readable PEM certificate.") from None


def _hand_over(server: smtplib.SMTP, message: EmailMessage, host: str) -> None:
    """Step by step, so that the mail goes to everyone that was confirmed or to nobody."""
    _expect(server.mail(message["From"].addresses[0].addr_spec))
    for receiver in message["To"].addresses:
        _expect(server.rcpt(receiver.addr_spec))
    try:
        _expect(server.data(message.as_bytes()))
    except smtplib.SMTPServerDisconnected:
        raise OutcomeUnknown(
            f"{host} broke off while taking the mail, so it may have gone. It is not sent again."
        ) from None
    with suppress(OSError):
        server.quit()


def _expect(reply: tuple[int, bytes]) -> None:
    if reply[0] // 100 != 2:
        raise smtplib.SMTPResponseException(*reply)
