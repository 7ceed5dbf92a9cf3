"""Mail through the person's SMTP account, or saved as a draft when there is none.

With no `tools.mail.host`, mail is saved as an `.eml` file in the data folder's `drafts/`. Otherwise
it goes to all its receivers or to none. Certificates are checked, STARTTLS is never skipped, and a
password leaves the machine only over TLS. If the server breaks off while taking the text, the
outcome is reported as unknown and nothing is sent again.
"""

import asyncio
import re

from pydantic import Field

from proactive_executor.tool import Arguments, Context, Output, Tool, ToolError
from proactive_runtime.home import write_private
from proactive_runtime.settings import Settings
from proactive_toolkit.addresses import is_loopback
from proactive_toolkit.markdown import block, plain

MAX_RECEIVERS = 20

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
        if not account.host:
            return None
        from proactive_executor.tools.everyday import post

        if not post.sender_of(account):
            return "Set `tools.mail.sender` to your e-mail address."
        exposed = account.security == "none" and not is_loopback(account.host)
        if exposed and account.password:
            return 'Set `tools.mail.security` to "starttls" or "tls", to protect the password.'
        return None

    async def resolve(self, args: MailArguments, context: Context) -> MailArguments:
        from proactive_executor.tools.everyday import post

        # An encoded word would be decoded after the person has seen it, line breaks and all.
        headers = args.receiver + args.subject.strip()
        if _CONTROL.search(headers) or re.search(r"=\?.*\?=", headers):
            raise ToolError("The receiver and the subject must each be one line of plain text.")
        receivers = post.addresses(args.receiver)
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
        from proactive_executor.tools.everyday import post

        account = context.settings.tools.mail
        message = post.compose(args.receiver, args.subject, args.content, account, context)
        shown = block(f"To: {args.receiver}\nSubject: {args.subject}\n\n{args.content}")
        if account.host:
            await asyncio.to_thread(post.send, message, account.host, account)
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
