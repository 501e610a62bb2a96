"""Commands that only ask."""

import re
from collections.abc import Mapping, Sequence

from judge.campaign.commands.command import Command, Reply, Verb
from judge.campaign.core.actor import Actor
from judge.campaign.mailroom.outbox import templates
from judge.campaign.mailroom.rule_books import RULE_BOOK, book_of
from judge.campaign.mailroom.template_context import TemplateContext, past_results, story
from judge.campaign.play.overview import overview
from judge.errors import Refusal
from judge.reports.structure import aside
from judge.rules.home_made import home_made
from judge.rules.wording import listing

RECENT_PHASES = 3
_BELOW = "The answer is below."
_BEFORE_A_TOPIC = re.compile(r"(?i)^\W*((for|on|about|of) )?(the )?|,? *\b(please|thanks)\W*$")


def explain_commands(actor: Actor, topics: Mapping[str, Sequence[Verb]]) -> Reply:
    campaign = actor.campaign
    name = campaign.name if campaign else "campaign-name"
    other = next((s for s in (campaign.seats if campaign else ()) if s != actor.seat), "seat-name")
    phase = campaign.phase.code if campaign and campaign.is_playing else "phase-name"
    facts = {"name": name, "own": actor.seat or other, "other": other, "phase": phase}
    examples = {
        topic: "\n".join(line.format(**facts) for verb in verbs for line in verb.help_lines)
        for topic, verbs in topics.items()
    }
    text = templates(actor.work).text(
        "help.txt",
        is_gm=actor.office is not None,
        is_home_made=bool(campaign and home_made(campaign.game)),
        has_battles=not campaign or bool(campaign.game.tabletop),
        examples=examples,
        **facts,
    )
    return Reply(_BELOW, text)


def rules(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_campaign()
    if campaign.stage == "forming":
        raise Refusal("The rules come with your welcome, when the campaign starts.")
    book, context = book_of(campaign), TemplateContext(campaign, actor.seat)
    topics = book.topics if book else []
    topic = _BEFORE_A_TOPIC.sub("", "".join(command.args)).strip(" .?!")
    if not topic:
        return Reply(_BELOW, f"{context.write('rules.txt', topics=topics)}\n{aside(RULE_BOOK)}")
    if sections := book.about(topic) if book else []:
        return Reply(_BELOW, context.write("rules_topic.txt", topic=topic, sections=sections))
    advice = f" Its topics are {listing(topics)}." if topics else ""
    raise Refusal(f"The rule book has nothing on that. RULES alone gives all of it.{advice}")


def status(actor: Actor, command: Command) -> Reply:
    if actor.campaign is None and actor.office:
        lines = [f"{each.name}: {each.summary}" for each in overview(actor.work)]
        return Reply(_BELOW, "\n".join(lines) or "There is no campaign yet.")
    text = TemplateContext(actor.need_campaign(), actor.reader).write("status.txt")
    return Reply(_BELOW, text, tells_status=True)


def who(actor: Actor, command: Command) -> Reply:
    return Reply(_BELOW, TemplateContext(actor.need_campaign(), actor.seat).write("who.txt"))


def current_map(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_campaign()
    if campaign.stage == "forming":
        raise Refusal(f"{campaign.name} has not started, so it has no map yet.")
    return Reply("The map is with this mail.", with_map=True)


def orders(actor: Actor, command: Command) -> Reply:
    actor.need_seat()[0].require_playing()
    return Reply("Every receipt lists them: they are below.")


def history(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_campaign()
    stories = [story(campaign, result, actor.reader) for result in past_results(campaign)]
    codes = [each.code for each in stories]
    wanted = command.args[0].upper() if command.args else None
    if wanted is None:
        chosen = stories[-RECENT_PHASES:]
    else:
        chosen = [each for each in stories if wanted in ("ALL", each.code.upper())]
    if not chosen:
        advice = f"Ask for ALL, or for {listing(codes, 'or')}." if codes else "None has been."
        raise Refusal(f"No such phase has been played. {advice}")
    return Reply(
        _BELOW,
        TemplateContext(campaign, actor.seat).write("history.txt", stories=chosen, codes=codes),
    )
