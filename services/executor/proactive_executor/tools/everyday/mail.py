"""Mail through the person's SMTP account, or saved as a draft when there is none."""

import asyncio
import re
import smtplib
import ssl
from contextlib import closing, suppress
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage

from pydantic import Field

from proactive_executor.addresses import is_loopback
from proactive_executor.tool import Arguments, Context, OutcomeUnknown, Output, Tool, ToolError
from proactive_runtime.home import write_private
from proactive_runtime.markdown import block, plain
from proactive_runtime.settings import Settings
from proactive_runtime.settings.tools import MailSettings

MAX_RECEIVERS = 20
REPLY_SECONDS = 20

_PORTS = {"starttls": 587, "tls": 465, "none": 25}
_MAILBOX = r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w-]+(?:\.[\w-]+)*"
_ADDRESS = re.compile(
    rf'(?<![^,;])\s*+(?:("[^"]*"|[^<>@,;"]*+)\s*+<({_MAILBOX})>|({_MAILBOX}))\s*+(?:[,;]|$)'
)
_CONTROL = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029]")


class MailArguments(Arguments):
    receiver: str = Field(max_length=2000)
    """One address, or several with commas between."""
    subject: str = Field(max_length=500)
    """One line."""
    content: str
    """The message, as plain text."""


class SendEmail(Tool[MailArguments]):
    name = "send_email"
    effect = "change"
    description = "Send an e-mail, or save it as a draft when no mail account is set."
    arguments = MailArguments
    timeout = 90

    def discloses(self, settings: Settings) -> str:
        if host := settings.tools.mail.host:
            return f"Sends an e-mail through {host}, once you confirm its address and text."
        return "Saves an e-mail draft on this machine. Nothing is sent."

    async def missing(self, settings: Settings) -> str | None:
        account = settings.tools.mail
        if account.host and not _sender(account):
            return "Set `tools.mail.sender` to your e-mail address."
        exposed = account.security == "none" and account.host and not is_loopback(account.host)
        if exposed and account.password:
            return 'Set `tools.mail.security` to "starttls" or "tls", to protect the password.'
        return None

    async def resolve(self, args: MailArguments, context: Context) -> MailArguments:
        # An encoded word would be decoded after the person has seen it, line breaks and all.
        headers = args.receiver + args.subject.strip()
        if _CONTROL.search(headers) or re.search(r"=\?.*\?=", headers):
            raise ToolError("The receiver and the subject must each be one line of plain text.")
        receivers = _addresses(args.receiver)
        if context.settings.tools.mail.host and not receivers:
            raise ToolError(f'"{args.receiver}" is not an address like ada@example.org.')
        if len(receivers) > MAX_RECEIVERS:
            raise ToolError(f"One e-mail goes to at most {MAX_RECEIVERS} addresses.")
        receiver = ", ".join(map(str, receivers)) or args.receiver
        return args.model_copy(update={"receiver": receiver, "subject": args.subject.strip()})

    def action(self, args: MailArguments, settings: Settings) -> str:
        host = settings.tools.mail.host
        return f"Send this e-mail through {host}" if host else "Save this e-mail as a draft"

    async def run(self, args: MailArguments, context: Context) -> Output:
        account = context.settings.tools.mail
        message = _compose(args, account, context)
        shown = block(f"To: {args.receiver}\nSubject: {args.subject}\n\n{args.content}")
        if account.host:
            await asyncio.to_thread(_send, message, account.host, account)
            return Output(text=f"Sent through {account.host}.\n\n{shown}", fields={"sent": True})
        message["X-Unsent"] = "1"  # mail programs then open it for editing
        path = context.home.folder("drafts") / f"{context.key}.eml"
        write_private(path, message.as_bytes())
        todo = "send it" if message["To"] else "add the address and send it"
        return Output(
            text=f"Not sent: saved as {plain(str(path))}. Open it in your mail program to {todo}, "
            f"or set `tools.mail.host`.\n\n{shown}",
            fields={"sent": False, "path": str(path)},
        )


def _addresses(text: str) -> list[Address]:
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


def _sender(account: MailSettings) -> Address | None:
    return next(iter(_addresses(account.sender or account.username or "")), None)


def _compose(args: MailArguments, account: MailSettings, context: Context) -> EmailMessage:
    message = EmailMessage(policy.SMTP.clone(cte_type="7bit"))
    if sender := _sender(account):
        message["From"] = sender
        message["Message-ID"] = f"<{context.key}@{sender.domain}>"
    if receivers := _addresses(args.receiver):
        message["To"] = receivers
    message["Subject"] = args.subject
    message["Date"] = context.now
    message.set_content(args.content)
    return message


def _send(message: EmailMessage, host: str, account: MailSettings) -> None:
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
