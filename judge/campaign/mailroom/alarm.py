"""Tells the GM that the judge cannot use its disk, which leaves the outbox out of the question."""

from contextlib import suppress
from datetime import UTC, datetime

from judge.campaign.mailroom.sending import sender
from judge.config import Config
from judge.errors import Refusal
from judge.mail.compose import compose, new_message_id
from judge.mail.faults import MailRefused
from judge.mail_types import Mail, Parcel


def raise_alarm(config: Config, fault: Exception) -> None:
    with suppress(Refusal, MailRefused, OSError):
        if config.alarm.exists():
            return
        now = datetime.now(UTC)
        mail = Mail(
            recipient=config.gm,
            subject="The judge has had to stop",
            body=f"{fault}\n\nNo letter is lost, and no phase is played, until this is cured.",
            message_id=new_message_id(None, config.address),
            date=now,
        )
        with sender(config) as send:
            send(Parcel(config.gm, compose(mail, config.address), f"alarm-{now:%Y%m%d-%H%M%S}"))
        # An empty file takes no space, so even a full disk will usually have it.
        config.alarm.touch()
