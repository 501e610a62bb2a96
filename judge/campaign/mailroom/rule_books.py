"""The page that goes with the answer to RULES."""

from judge.campaign.core.campaign import Campaign
from judge.campaign.mailroom.template_context import TemplateContext
from judge.mail_types import Attachment
from judge.rules.dice import slug

RULE_BOOK = "rule book"


def rule_book_file(campaign: Campaign, seat: str | None) -> Attachment:
    from judge.reports.rule_book import rule_book

    book = rule_book(campaign.game.name)
    contents = {topic: slug(topic) for topic in book.topics} if book else {}
    page = TemplateContext(campaign, seat).write("rule_book.html", book=book, contents=contents)
    return Attachment(f"{campaign.name}-rules.html", "text/html; charset=utf-8", page.encode())
