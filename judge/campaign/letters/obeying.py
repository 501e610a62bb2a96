"""Carries out a letter: files its orders, runs its commands, and notes its questions."""

from datetime import datetime

from judge.campaign.commands.command import Command, Reply, Request, is_verb
from judge.campaign.commands.dispatch import carry_out
from judge.campaign.commands.registry import TOPICS
from judge.campaign.core import tone
from judge.campaign.core.actor import Actor
from judge.campaign.core.passwords import without_secrets
from judge.campaign.letters.passing_to_gm import let_the_gm_hear
from judge.campaign.letters.reading.contents import Contents
from judge.campaign.letters.reading.talk_or_orders import is_more_than_a_courtesy, is_understood
from judge.campaign.letters.receipt import Receipt
from judge.campaign.mailroom.threads import battle_of
from judge.campaign.play.filing import file_own_orders
from judge.campaign.play.questions import close_questions_of_battles, note_questions, question_of
from judge.campaign.play.reports import claims_in, object_to_reports, tell_of_objection
from judge.errors import Refusal
from judge.mail_types import Letter
from judge.rules.battles.battle import Battle
from judge.rules.orders import Problem, Reading
from judge.store.rows import Question


def obey(
    actor: Actor,
    letter: Letter,
    contents: Contents,
    written: datetime,
    arrived: datetime,
    *,
    is_check: bool = False,
) -> Receipt:
    commands = (each for each in contents.requests if isinstance(each, Command))
    photos = {photo.name for command in commands for photo in command.photos}
    receipt = Receipt(
        readings=list(contents.readings),
        refusal=letter.refusal,
        doubt=actor.doubt,
        unread_attachments=tuple(name for name in letter.unread_attachments if name not in photos),
        is_check=is_check,
    )
    campaign, seat, choices, taken = actor.campaign, actor.seat, contents.choices, None
    if campaign and seat and campaign.is_playing:
        postponements = campaign.clock.postponements
        taken = file_own_orders(campaign, seat, contents.readings, written, arrived)
        receipt.readings = list(taken.readings)
        later = [each for each in campaign.filings(seat) if each.written_at > written]
        receipt.was_overtaken = bool(taken.filing and later)
        receipt.moves_deadline = campaign.clock.postponements > postponements
        conceded = {claim.battle for claim in taken.claims if claim.act == "concede"}
        others = {s for b in campaign.battles if b.id in conceded for s in b.seats_but(seat)}
        close_questions_of_battles(campaign, others)
    if choices.declined:
        receipt.replies.append(
            (choices.declined, Reply("That is left out, and I ask no more about it."))
        )
    if any(is_verb(each, "press") and each.thread for each in contents.requests):
        _stop_reports(actor, contents, receipt, battle_of(actor.thread))
    _carry_out_all(actor, contents.requests, receipt)
    questions = contents.questions + _tell_people(actor, contents, receipt)
    # After the commands, since a READY in this letter cannot have known of its questions.
    if campaign and seat and taken and campaign.is_playing:
        raised = note_questions(
            campaign,
            seat,
            taken,
            written,
            choices.closed,
            more=questions,
            is_an_answer=choices.is_an_answer and not choices.has_more_orders,
            keeps_others=choices.has_more_orders,
        )
        receipt.questions = [each for each in raised if not each.is_an_offer]
        receipt.offers = [each for each in raised if each.is_an_offer]
        doubts = [each for each in contents.questions if not each.is_an_offer]
        receipt.readings += [Reading(each.typed, problem=Problem(each.reason)) for each in doubts]
        if choices.declined or choices.commands:
            campaign.note_letter()
    if actor.campaign:
        actor.campaign.wake()
    return receipt


def _stop_reports(
    actor: Actor, contents: Contents, receipt: Receipt, battle: str | None
) -> list[Battle]:
    """For words that answer a report, unless they are a courtesy or a report themselves."""
    campaign, seat = actor.campaign, actor.seat
    is_elsewhere = actor.thread is not None and battle is None
    if receipt.is_check or is_elsewhere or claims_in(receipt.readings) or not (campaign and seat):
        return []
    has_words = campaign.battles and is_more_than_a_courtesy(contents.ear, contents.words)
    stopped = object_to_reports(campaign, seat, battle) if has_words else []
    receipt.stopped += [each.name for each in stopped]
    return stopped


def _tell_people(actor: Actor, contents: Contents, receipt: Receipt) -> list[Question]:
    """Lets the GM hear, or returns an offer to."""
    campaign = actor.campaign
    is_idle = not (receipt.accepted or receipt.replies or contents.choices.is_an_answer)
    has_told_the_gm = any(is_verb(each, "gm") for each in contents.requests) or (
        actor.thread and actor.thread.office
    )
    farewells = [each.typed for each in contents.questions if each.choices == ("RESIGN",)]
    asides = [] if has_told_the_gm else farewells or _asked_beside_enquiries(contents, receipt)
    if receipt.is_check or not (is_idle or asides):
        return []
    if not is_more_than_a_courtesy(contents.ear, contents.words):
        return []
    if is_idle and not contents.questions and not contents.has_commands:
        for battle in _stop_reports(actor, contents, receipt, battle_of(actor.thread)):
            tell_of_objection(*actor.need_seat(), battle)
    is_a_member = actor.address and not actor.is_stranger and actor.office != "GM"
    is_unheard = is_idle and not _needs_only_the_judge(actor, contents, receipt)
    if not (is_a_member and (is_unheard or asides)):
        return []
    if not is_idle:
        contents.words = asides
    asked = [*contents.questions, *map(question_of, receipt.refused)]
    may_offer = campaign is not None and campaign.is_playing and not any(q.choices for q in asked)
    heard = let_the_gm_hear(actor, contents, may_offer=may_offer)
    receipt.passed_on, receipt.is_a_repeat = heard.said, heard.is_a_repeat
    return [heard.offer] if heard.offer else []


def _asked_beside_enquiries(contents: Contents, receipt: Receipt) -> list[str]:
    """A STATUS that is answered does not answer a question that came with it."""
    enquiries = [verb.name for verb in TOPICS["questions"]]
    is_enquiring = receipt.replies and not receipt.accepted
    if not (is_enquiring and all(is_verb(each, *enquiries) for each in contents.requests)):
        return []
    return [each.typed for each in receipt.ignored if "?" in each.typed]


def _needs_only_the_judge(actor: Actor, contents: Contents, receipt: Receipt) -> bool:
    """Whether the receipt says all that is needed: what was wrong, or what was likely meant."""
    if any(not each.is_an_offer for each in contents.questions):
        return True
    if contents.questions or receipt.ignored or tone.may_be_for_a_person(" ".join(contents.words)):
        return False
    commands = [each.typed for each in contents.requests]
    return all(
        each.typed in commands
        or (each.problem and each.problem.choices)
        or is_understood(actor, each.typed)
        for each in receipt.refused
    )


def _carry_out_all(actor: Actor, requests: list[Request], receipt: Receipt) -> None:
    for command in requests:
        typed = "\n".join(map(without_secrets, command.typed.split("\n")))
        try:
            if reply := carry_out(actor, command, is_check=receipt.is_check):
                receipt.replies.append((typed, reply))
        except Refusal as refusal:
            may_be_chat = isinstance(command, Command) and command.may_be_chat
            is_chat = may_be_chat and not (actor.office or is_verb(command, "join"))
            reading = Reading(typed, problem=None if is_chat else Problem(str(refusal)))
            receipt.readings.append(reading)
            if reading.problem:
                receipt.refused_commands.append(question_of(reading))
