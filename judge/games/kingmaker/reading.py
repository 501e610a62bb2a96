"""Turns a parsed line into Kingmaker's orders and reports, or says why it is illegal."""

from collections.abc import Sequence
from functools import partial

from judge.games.kingmaker.battles import TABLE, Losses
from judge.games.kingmaker.orders import Pick, Stance
from judge.games.kingmaker.parsed import house_in
from judge.games.kingmaker.read_orders import read_orders
from judge.games.kingmaker.read_reports import read_death, read_losses
from judge.games.kingmaker.sheet import form
from judge.games.kingmaker.state import Lord
from judge.games.kingmaker.view import View
from judge.resources import shipped
from judge.rules.battles.battle import Battle
from judge.rules.battles.lines import battle_vocabulary, read_battle_line
from judge.rules.orders import Illegal, Reading
from judge.rules.reading.grammar import Clause
from judge.rules.reading.names import Names, cached_names
from judge.rules.reading.phrase import Built
from judge.rules.reading.pieces import Pieces
from judge.rules.reading.reader import Reader

_READER = Reader(shipped("grammars") / "kingmaker.lark")


def read(view: View, line: str) -> list[Reading]:
    battles = TABLE.battles(view)
    fighting = [view.lord(side.name) for battle in battles for side in battle.sides]
    lords = lord_names(view)
    vocabulary = battle_vocabulary(battles) | {
        "PLACE": view.scenario.targets,
        "LORD": lords,
        "OTHER_LORD": lords,
        "SIDE": lord_names(view, fighting) if fighting else lords,
    }
    build, pieces = partial(_build, view, battles), partial(_pieces, view)
    return _READER.read(line, vocabulary, build, pieces, partial(_examples, view))


def _examples(view: View) -> list[str]:
    if view.stage == "draft":
        return [Pick(tuple(view.scenario.by_strength()[:2])).text]
    own = view.lords_of(view.seat) or view.lords
    fighting = [lord for lord in own if view.stage == "battles" and view.opponent_of(lord)]
    lines = [Losses(lord.name, 3500, 16000, killed=False).text for lord in fighting[:1]]
    return lines or form(view).splitlines()[:3] or [Stance(own[0].name, sortie=False).text]


def _pieces(view: View) -> Pieces:
    places = tuple((name, place.aliases) for name, place in view.scenario.places.items())
    own = [lord.name for lord in view.lords_of(view.seat)]
    return Pieces(own, ("LORD",), cached_names("place", places))


def lord_names(view: View, fighting: Sequence[Lord] = ()) -> Names:
    """A lord in play also goes by his family, and one in battle by his House and his player."""
    scenario = view.scenario
    aliases = {name: [*peer.aliases, f"{name}'s"] for name, peer in scenario.lords.items()}
    playing = [lord.name for lord in view.lords] or scenario.lords
    families = {name: family for name in playing if (family := scenario.lords[name].family)}
    for name, family in families.items():
        aliases[name].append(family)
    for lord in fighting:
        aliases[lord.name].append(lord.house)
        if scenario.targets.find(lord.seat) is None:
            aliases[lord.name].append(lord.seat)
    spellings = tuple((name, tuple(others)) for name, others in aliases.items())
    return cached_names("lord", spellings, tuple(families.values()))


def _build(view: View, battles: list[Battle], line: Clause) -> Built:
    clause = line.need()
    if clause.rule == "battle_line":
        return read_battle_line(clause, battles, view.seat)
    if clause.rule == "losses":
        return read_losses(view, clause)
    if clause.rule == "death":
        return read_death(view, clause)
    if clause.rule == "wish" and view.stage != "draft":
        return ()
    if view.outcome:
        raise Illegal("The war is over.")
    if view.seat is None:
        raise Illegal("Only a player can give that order.")
    if clause.rule == "orders":
        return read_orders(view, clause)
    if view.stage != "draft":
        raise Illegal("The draft is over: lords and Houses are settled.")
    return Pick(tuple(dict.fromkeys(clause.all("LORD"))), house_in(clause))
