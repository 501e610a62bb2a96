"""The page that goes with the answer to RULES."""

from typing import TYPE_CHECKING

from judge.campaign.core.campaign import Campaign
from judge.campaign.mailroom.template_context import TemplateContext
from judge.mail_types import Attachment
from judge.rules.dice import slug
from judge.rules.home_made import home_made

if TYPE_CHECKING:
    from judge.reports.rule_book import RuleBook

RULE_BOOK = "rule book"


def book_of(campaign: Campaign) -> "RuleBook | None":
    from judge.reports.rule_book import RuleBook, rule_book

    rules = home_made(campaign.game)
    return (
        RuleBook(rules.rule_book(campaign.view(None))) if rules else rule_book(campaign.game.name)
    )


def rule_book_file(campaign: Campaign, seat: str | None) -> Attachment:
    book = book_of(campaign)
    contents = {topic: slug(topic) for topic in book.topics} if book else {}
    page = TemplateContext(campaign, seat).write("rule_book.html", book=book, contents=contents)
    return Attachment(f"{campaign.name}-rules.html", "text/html; charset=utf-8", page.encode())
