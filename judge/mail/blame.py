"""Whose fault a server's words say that a refusal is. Many do not say."""

import re

from judge.mail_types import Blame

# Not a bare "quota": that is as often the recipient's full mailbox.
_ACCOUNT = re.compile(
    r"\b5\.(4\.5|1\.8|1\.90)\b|(daily|hourly|send|sending|submission|relay|rate) ?(limit|quota)"
    r"|too many (messages|e?-?mails)|(limit|quota) (for|on) (sending|outgoing)"
    r"|max(imum)? (number of )?(e?-?mails|messages|defers and failures) per"
    r"|unusual sending|outbound ?spam|RefuseQuota|outgoing mail from \S+ has been suspended",
    re.I,
)
_MAILBOX = re.compile(
    r"\b[45]\.(1\.([0-46]|10)|2\.[1-3]|3\.4)\b(?!\.)|no such (user|mailbox|recipient|domain)"
    r"|(user|recipient|mailbox|address|domain)( name)? (is )?(unknown|not found|disabled)"
    r"|(unknown|invalid|unrouteable) (user|recipient|mailbox|address)|(does not|doesn't) exist"
    r"|(mailbox|inbox) (is )?(full|quota)|over ?quota|message (size|too (big|large))",
    re.I,
)
_ABOUT_RECEIVING = re.compile(r"\b(is|has been) receiving\b|receiving (rate|limit)", re.I)


def blame(words: str) -> Blame:
    words = " ".join(words.split())
    if _ABOUT_RECEIVING.search(words):
        return "mailbox"
    if _ACCOUNT.search(words):
        return "account"
    return "mailbox" if _MAILBOX.search(words) else None
