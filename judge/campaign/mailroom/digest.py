"""The one mail that tells the GM what is holding all his campaigns up."""

from datetime import timedelta

from judge.campaign.core.home import UnitOfWork
from judge.store.rows import CampaignRow, HoldupRow

TELL_AGAIN_AFTER = timedelta(days=3)


def send_digests(work: UnitOfWork) -> None:
    stale = work.tx.column(HoldupRow, "recipient", told_at__until=work.now - TELL_AGAIN_AFTER)
    for recipient in dict.fromkeys(work.tx.column(HoldupRow, "recipient", told_at=None) + stale):
        # Imported late, since a hold-up may last for weeks of otherwise idle runs.
        from judge.campaign.mailroom.notices import Digest
        from judge.campaign.mailroom.outbox import Draft, send

        by_campaign: dict[str, list[str]] = {}
        for holdup in work.tx.all(HoldupRow, recipient=recipient):
            (name,) = work.tx.column(CampaignRow, "name", id=holdup.campaign_id)
            by_campaign.setdefault(name, []).append(holdup.text)
        work.tx.update_all(HoldupRow, {"told_at": work.now}, recipient=recipient)
        send(work, recipient, Draft(Digest(by_campaign)))
