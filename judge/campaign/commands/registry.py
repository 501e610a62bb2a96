"""Every command that works in all games, under the headings of HELP. A new one is added here."""

from judge.campaign.commands import (
    accounts,
    dice_server,
    editing,
    enquiries,
    gm,
    house_rules,
    membership,
    messages,
    names,
    pace,
    resend,
    rulings,
    shorten,
    undo,
    waiting_letters,
)
from judge.campaign.commands.command import Command, Reply, Trait, Verb
from judge.campaign.core.actor import Actor

_GM = Trait.FOR_THE_GM | Trait.NEEDS_OPEN_PHASE
_OPEN, _MAIL, _TEXT = Trait.NEEDS_OPEN_PHASE, Trait.MAKES_MAIL, Trait.FREE_TEXT
_EVERYDAY, _HEADING, _CAPITALS = Trait.EVERYDAY_WORD, Trait.HEADING_WORD, Trait.CAPITALS_ONLY
_MESSAGE = Trait.MESSAGE | _TEXT | _MAIL
_HOME_MADE = _GM | _HEADING | Trait.HOME_MADE
_GM_LINES = _GM | _TEXT | _EVERYDAY | Trait.LINES_JOIN


def _help(actor: Actor, command: Command) -> Reply:
    return enquiries.explain_commands(actor, TOPICS)


# fmt: off
TOPICS = {
    "questions": (
        Verb("help", "", _help, "HELP", _HEADING, help=()),
        Verb("status", "", enquiries.status, "STATUS", _HEADING),
        Verb("orders", "", enquiries.orders, "ORDERS", _HEADING),
        Verb("map", "", enquiries.current_map, "MAP", _HEADING),
        Verb("rules", "TEXT?", enquiries.rules, "RULES", _HEADING | _EVERYDAY,
             r"(rules|rule ?book)\b", help=("RULES", "RULES and a topic")),
        Verb("who", "", enquiries.who, "WHO", _HEADING, r"who( (is playing|plays (what|who)))?\b"),
        Verb("history", "NAME?", enquiries.history, "HISTORY", _EVERYDAY),
        Verb("resend", "(_TO? TEXT)?", resend.resend, "RESEND", _MAIL | _EVERYDAY,
             terminal=("[SEAT|ADDRESS|ALL]", "Send this phase's mail again, and any that failed.")),
    ),
    "taking back": (
        Verb("cancel", "TEXT", membership.players_only, "CANCEL ALL", spelling=r"cancel\b:?"),
    ),
    "pace": (
        Verb("wait", "", pace.wait, "WAIT", spelling=r"(set )?wait\b"),
        Verb("ready", "", pace.ready, "READY", _OPEN | _HEADING, r"(ready|(set )?no ?wait)\b"),
        Verb("away", "TEXT", pace.away, "AWAY 3 August TO 17 August", _OPEN | _MAIL),
        Verb("back", "", pace.back, "BACK", _HEADING),
    ),
    "messages": (
        Verb("press", 'SEATS (":" TEXT?)?', messages.press, "PRESS TO Wales: Shall we talk?",
             _MESSAGE, r"press to\b", help=("PRESS TO {other}: Shall we talk?",)),
        Verb("broadcast", '(":" TEXT?)?', messages.broadcast, "BROADCAST: Peace to all.", _MESSAGE),
        Verb("trace", "", messages.trace, "TRACE", Trait.FOR_THE_GM | _EVERYDAY, help=(),
             terminal=("", "Say who wrote the latest anonymous press.")),
        Verb("gm", "TEXT?", messages.to_gm, "GM: May we play our battle next month?",
             _MESSAGE | _HEADING, "gm *:"),
    ),
    "battles": (
        Verb("meet", "TEXT", messages.meet, "MEET Thursday 19:30", _MAIL | _EVERYDAY | _TEXT),
    ),
    "chronicle": (
        Verb("account", "TEXT?", accounts.account, "ACCOUNT: We won.", _MESSAGE | _HEADING,
             r"((?-i:ACCOUNT|AAR)\b|(my |our )?(account|story|aar|after.action report)"
             r"(?=( of [^:]{1,40})?:| *$))", help=("ACCOUNT battle-name: It began at dawn.",)),
        Verb("publish", "NUMBERS?", accounts.publish, "PUBLISH", _HEADING | _EVERYDAY,
             r"(yes,? )?publish( it| them)?\b", help=()),
        Verb("unpublish", "NUMBERS?", accounts.unpublish, "UNPUBLISH 3", _MAIL | _EVERYDAY,
             r"(unpublish|take down|(do not|don.?t) publish)( it| them)?\b",
             terminal=("NUMBER...", "Take an account or a photo out of the record.")),
    ),
    "dice": (
        Verb("roll", "DICE (_AND DICE)* (_FOR? PURPOSE)?", dice_server.roll,
             "ROLL 3d6+1 for the ambush", _OPEN | _MAIL,
             terminal=("DICE", "Roll in public, as in: 3d6+1 for the ambush.")),
        Verb("shuffle", "TEXT", dice_server.shuffle, "SHUFFLE hill, wood, marsh",
             _OPEN | _MAIL | _EVERYDAY, r"shuffle\b:?",
             terminal=("ITEMS", "Shuffle a list in public.")),
    ),
    "ending": (
        Verb("vote", "(DRAW TEXT? | NONE | _CONCEDE_TO TEXT)", pace.vote, "VOTE DRAW",
             _OPEN | _MAIL, help=("VOTE DRAW", "VOTE CONCEDE TO {other}", "VOTE NONE")),
    ),
    "taking part": (
        Verb("join", "(NAME (_AS TEXT)?)?", membership.join, "JOIN saxons AS Wales, Mercia",
             _MAIL | _EVERYDAY, help=("JOIN {name} AS {other}",)),
        Verb("watch", "NAME?", membership.watch, "WATCH saxons", _MAIL | _EVERYDAY,
             help=("WATCH {name}",)),
        Verb("address", "(ADD | CHANGE | REMOVE) _TO? EMAIL", membership.address,
             "ADDRESS ADD second@example.org", _OPEN | _MAIL,
             help=("ADDRESS ADD second@example.org", "ADDRESS CHANGE new@example.org")),
        Verb("name", "TEXT", names.name, "NAME Jo Smith", _EVERYDAY, r"(name\b:?|my name is\b)"),
        Verb("share", "", names.share, "SHARE ADDRESS", _OPEN, r"share (my )?address\b"),
        Verb("hide", "", names.share, "HIDE ADDRESS", _HEADING, r"hide (my )?address\b"),
        Verb("everything", "", names.choose_mails, "SEND EVERYTHING", _HEADING,
             r"(send (me )?(everything|every result|all results)|all results)\b"),
        Verb("fewer", "", names.choose_mails, "FEWER MAILS", _HEADING,
             r"(send (me )?)?(fewer|less) (e-?)?(mails?|results)\b"),
        Verb("resign", "", membership.resign, "RESIGN", _OPEN | _CAPITALS),
    ),
    "proof": (
        Verb("game", "NAME", membership.already_heeded, "GAME saxons", _EVERYDAY,
             r"(game|campaign)\b:?", help=("GAME {name}",)),
        Verb("seat", "TEXT", membership.already_heeded, "SEAT Scotland", _EVERYDAY, r"seat\b:?",
             help=("SEAT {own}",)),
        Verb("password", "TEXT", membership.password, "PASSWORD and then your password", _TEXT,
             r"password\b( *[:=])?", help=("PASSWORD some-words-of-your-own",)),
        Verb("new_password", "TEXT", membership.password, "NEW PASSWORD and then the new one",
             _OPEN | _TEXT | _HEADING, r"(new|set|change) password\b( *[:=])?", help=()),
        Verb("confirm", "NUMBER?", membership.players_only, "CONFIRM",
             spelling=r"(yes,? )?confirm(ed)?\b", help=()),
    ),
    "clock": (
        Verb("start", "", gm.start_campaign, "START", _GM | _EVERYDAY | _HEADING | _CAPITALS,
             terminal=("", "Start a campaign that is not full.")),
        Verb("extend", "(TO | _BY)? TEXT", gm.extend, "EXTEND 3 days", _GM,
             help=("EXTEND 3 days", "EXTEND TO 17 August 21:00"),
             terminal=("LENGTH|TO DATE", "Put the deadline off, as in: 3 days.")),
        Verb("shorten", "(TO | _BY)? TEXT", shorten.shorten, "SHORTEN 2 days", _GM | _EVERYDAY,
             help=("SHORTEN 2 days", "SHORTEN TO 17 August 21:00"),
             terminal=("LENGTH|TO DATE", "Bring the deadline forward, with fair warning.")),
        Verb("pause", "", gm.pause, "PAUSE", _GM, terminal=("", "Stop a campaign's clock.")),
        Verb("resume", "", gm.resume, "RESUME", _GM,
             terminal=("", "Start it again, with a full deadline.")),
        Verb("run", "_phase", gm.run, "RUN S651M", _GM | _EVERYDAY, r"run( now)?\b",
             help=("RUN {phase}",)),
        Verb("finish", "(_WINNER TEXT)?", gm.finish, "FINISH WINNER Wales",
             _GM | _EVERYDAY | _CAPITALS, r"(finish|end campaign)\b",
             help=("FINISH WINNER {other}",), terminal=("[WINNER SEAT]", "End a campaign.")),
    ),
    "people": (
        Verb("replace", "SEAT_BEFORE_WITH _WITH PERSON? EMAIL", gm.replace,
             "REPLACE Wales WITH new@example.org", _GM,
             help=("REPLACE {other} WITH new@example.org",),
             terminal=("SEAT WITH ADDRESS", "Give a seat to a new player.")),
        Verb("dismiss", "EMAIL", gm.dismiss, "DISMISS watcher@example.org", _GM,
             terminal=("ADDRESS", "Drop an applicant, a reserve or a watcher.")),
        Verb("deputy", "(EMAIL | NONE)", gm.deputy, "DEPUTY deputy@example.org", _GM,
             terminal=("ADDRESS|NONE", "Name a deputy, who may do all that the GM may.")),
        Verb("order_for", 'SEATS ":" TEXT', gm.order_for, "FOR Wales: A Cardiff - Gwent",
             _GM_LINES | _HEADING, help=("FOR {other}: an order",)),
        Verb("release", "NUMBER", waiting_letters.release, "RELEASE 12", _GM,
             terminal=("NUMBER", "Have a held or set-aside letter read.")),
        Verb("discard", "NUMBER", waiting_letters.discard, "DISCARD 12", _GM,
             terminal=("NUMBER", "Throw a held or set-aside letter away.")),
    ),
    "rulings": (
        Verb("rule", "TEXT", rulings.rule, "RULE BATTLE Belfast WINNER Scotland", _GM_LINES,
             help=("RULE BATTLE battle-name WINNER side-name",),
             terminal=("REPORT", "Rule on a battle, as in: BATTLE Belfast WINNER Scotland.")),
        Verb("set", "OPTION (_EQUALS | _TO)? TEXT", gm.set_option, "SET deadline = 5 days",
             _GM | _EVERYDAY, help=("SET deadline = Thursdays 21:00",),
             terminal=("KEY=VALUE", "Set an option from the next phase on.")),
        Verb("edit", "TEXT", editing.edit, "EDIT Percy: ARMY 650", _GM | _TEXT | _EVERYDAY,
             help=("EDIT an entry of the position, and its new value",),
             terminal=("CHANGE", "Edit the position, as in: Percy: ARMY 650.")),
        Verb("correct", "TEXT", undo.correct, "CORRECT Wales: A Cardiff - Gwent", _GM_LINES,
             help=("CORRECT {other}: an order", "CORRECT BATTLE battle-name WINNER side-name"),
             terminal=("SEAT: ORDER|REPORT",
                       "Correct the last phase, and replay it with the same dice.")),
        Verb("undo", "_phase", undo.undo, "UNDO S651M", _GM, help=("UNDO phase-name",),
             terminal=("PHASE", "Reopen the last phase under new dice.")),
    ),
    "rules file": (
        Verb("update", "NOW?", house_rules.update_by_mail, "UPDATE", _HOME_MADE,
             r"update( (the )?rules)?\b", help=("UPDATE", "UPDATE NOW")),
        Verb("admit", "SEAT_BEFORE_WITH _WITH PERSON? EMAIL", house_rules.admit_side,
             "ADMIT Vikings WITH new@example.org", _HOME_MADE,
             terminal=("SEAT WITH ADDRESS", "Bring a new side into a club's campaign.")),
        Verb("tell", 'SEATS ":" TEXT?', house_rules.tell, "TELL Wales: The bridge is down.",
             _HOME_MADE | Trait.MESSAGE | _TEXT, r"(?-i:TELL)\b",
             help=("TELL {other}: The bridge is down.",),
             terminal=("SEAT: WORDS", "Answer a side in private, as the umpire.")),
        Verb("secret", "DICE (_AND DICE)* (_FOR? PURPOSE)?", house_rules.secret_roll,
             "SECRET ROLL 2d6 for the weather", _HOME_MADE, r"secret( roll)?\b",
             terminal=("ROLL DICE", "Roll in secret, as the umpire.")),
    ),
}
# fmt: on

VERBS = {verb.name: verb for verbs in TOPICS.values() for verb in verbs}

# These have no line of their own: the letter's reader finds them in plain words.
DISPUTE_LATE = Verb("dispute_late", "", messages.dispute_late, "DISPUTE", _MAIL)
ACCOUNT_FOUND = Verb("account_found", "", accounts.account_found, "ACCOUNT", _MAIL)
