"""The shapes of a club's orders and reports, for letters in plain English."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from judge.games.club.battles.table import battles_of
from judge.games.club.legality import deed_order
from judge.games.club.orders import AVOID, FIGHT, WARY
from judge.games.club.reading.grammar import TERMINALS, vocabulary
from judge.games.club.scenario import Deed, Scenario
from judge.games.club.values import plural
from judge.games.club.view import View
from judge.rules.battles.battle import Battle
from judge.rules.prose.battles import TELLING, battle_names, battle_shapes, battle_slot, side_in
from judge.rules.prose.shapes import NUMBER, Match, Phrasebook, Shape, Slot, Written
from judge.rules.reading.words import folded_words

_WORDS = {
    "seize": """capture, seize, conquer, grab, occupy, claim, annex, take over, go for, try for,
        make play/bid for, target, liberate, besiege, lay siege to, scout, retake, take back,
        win back, expand into/to""",
    "dare": """challenge, call out, throw down gauntlet to?, fancy/want/like game with/against,
        take on, fight, play, pick fight with, have go/crack at, raid""",
    "befriend": """ally, ally myself/ourselves, alliance, offer/propose/accept/form/make alliance,
        team up, join forces, pact""",
    "swear": "submit, swear fealty, bend knee, become vassal, pay homage",
    "choose": "pick, choose, draft, choice, preference, start in/at, prefer, home, first choice",
    "forced": "force/forced march, double time, at double, march hard",
    "shy": """avoid/refuse/decline battle/combat/fight/fighting/contact, do not fight,
        fall back if attacked, withdraw if attacked, retreat if attacked, retire if attacked""",
    "wary": """fall back if outnumbered, withdraw/retreat/retire if outnumbered/weaker,
        avoid/refuse battle if outnumbered/weaker""",
    "hold": "keep up siege, continue/maintain siege",
    "stout": "stand and fight, fight if attacked, accept/give battle",
    "casualty": "lost, lose, losses, casualty, took/suffered, down, dead",
    "wiped": "wiped out, destroyed, annihilated, eliminated, lost all/whole/entire",
    "unscathed": "no other/further? losses/casualties, without loss/losses/casualties, unscathed",
    "unhurt": "is/are/was/were fine/ok/okay/unhurt/untouched/unscathed/intact, survived",
    "scored": "scored, got, had, with, was, were, took, came to",
    "filler": "army, road",
}
_PAST = {"taken": "took", "lost": "lost", "held": "held", "won": "won", "slain": "slew"}
_GOING = "move send enter attack seize want"
_GOAL = Slot("to", "place", "_ to on for in enter attack against seize send move want")
_PREPOSITIONS = "_ to on in for of with against from"


def phrasebook(view: View) -> Phrasebook:
    if view.seat is None:
        return Phrasebook()
    scenario, known = view.scenario, vocabulary(view)
    battles = battles_of(view.facts, view.seat)
    names = {"place": known["PLACE"], "power": known["POWER"], **battle_names(battles)}
    names |= {
        terminal.lower(): known[terminal]
        for terminal in known
        if terminal not in ("PLACE", "POWER")
    }
    words = _WORDS | {"purse": _phrases(c.label for c in scenario.counters["side"].values())}
    shapes = battle_shapes(
        battles, view.seat, has_figures=bool(scenario.battle.figures or scenario.rosters)
    )
    # "The horse lost" may be the start of a list of losses.
    shapes = [replace(shape, unless=f"{shape.unless} fielded") for shape in shapes]
    shapes = list(_graded(shapes)) if scenario.battle.results else shapes
    shapes += _reports(view, view.seat, battles) if battles else ()
    for key, (noun, verb) in _told_with_a_verb(scenario).items():
        words |= {f"what/{key}": noun, f"did/{key}": f"{verb}, {_PAST.get(verb, verb)}"}
    for number, deed in enumerate(scenario.deeds.values()):
        words[f"deed{number}"] = _phrases((deed.verb, *deed.aliases))
        words |= {f"stake{n}": _phrases([c]) for n, c in enumerate(_stakes(deed))}
        shapes += _of_a_deed(view, deed, number)
    if scenario.armies:
        words["filler"] += f", {scenario.armies.called}, {plural(scenario.armies.called)}"
        shapes += _of_armies(view, view.seat)
    if scenario.rosters and scenario.rosters.money and "RECRUIT" not in scenario.deeds:
        shapes.append(_recruiting(view, view.seat))
    if view.world.stage == "draft":
        places = Slot(
            "places", "place", f"{_PREPOSITIONS} choose want send", many="_ , and or then"
        )
        shapes.append(
            Shape(lambda m: f"PICK {', '.join(m['places'])}", (places,), "choose|want|send")
        )
    headings = ("battle", "army") if scenario.armies else ("battle",)
    is_reporting = any(not each.is_casual for each in battles) or scenario.has_only_league_games
    used = {kind: each for kind, each in names.items() if each.all or kind in ("battle", "side")}
    return Phrasebook(used, shapes, words, headings, {}, is_reporting)


def _phrases(names: Iterable[str]) -> str:
    return ", ".join(" ".join(folded_words(name)) for name in names)


def _stakes(deed: Deed) -> tuple[str, ...]:
    return deed.choices if deed.verb == "CHALLENGE" and deed.is_built_in else ()


def _told_with_a_verb(scenario: Scenario) -> dict[str, tuple[str, str]]:
    """The figure "tanks lost" is told as "I lost 2 tanks"."""
    split = {key: folded_words(figure.label) for key, figure in scenario.battle.figures.items()}
    return {
        key: (" ".join(words[:-1]), words[-1])
        for key, words in split.items()
        if words[1:] and (words[-1] in _PAST or words[-1].endswith("ed"))
    }


def _subject(view: View, seat: str) -> Slot:
    own = view.facts.owned("army", seat)
    return Slot("army", "army", "_ with for of send move keep hold", own, "implied")


def _of_a_deed(view: View, deed: Deed, number: int) -> Iterator[Shape]:
    cue = f"deed{number}"
    needs, allows = {
        "ATTACK": (f"{cue}|attack|seize|move|enter|send", _GOING),
        "REINFORCE": (f"{cue}|support", ""),
        "CHALLENGE": (f"{cue}|dare|attack", "battle want"),
        "ALLY": (f"{cue}|befriend", "want"),
        "SUBMIT": (f"{cue}|swear", ""),
    }.get(deed.verb if deed.is_built_in else "", (cue, "want purse"))
    after, slots = f"{_PREPOSITIONS} {needs.replace('|', ' ')}", []
    if deed.targets:
        kind = TERMINALS[deed.target_kind].lower()
        is_a_list = not (deed.choices or deed.has_amount or deed.is_an_armys)
        after = after.replace(" from", "").replace(" with", "") if deed.verb == "ATTACK" else after
        # With nothing before it, a side is likelier to be the one who acts.
        before = after.removeprefix("_ ") if deed.target_kind == "side" else after
        slots.append(Slot("target", kind, before, many=", and" * is_a_list))
    if deed.verb == "ATTACK":
        own = view.facts.owned("place", view.seat)
        slots += [
            Slot("start", "place", "from", own, "optional"),
            Slot("foe", "power", "from of against attack", unsaid="optional"),
        ]
    slots += [Slot("choice", f"choice_{number}", after)] * bool(deed.choices)
    slots += [Slot("amount", NUMBER, after)] * deed.has_amount
    slots += [_subject(view, view.seat or "")] * deed.is_an_armys
    yield Shape(partial(_written, deed), tuple(slots), needs, allows)
    for count, stake in enumerate(_stakes(deed)):
        target = Slot("target", "power", f"stake{count} on against with")
        yield Shape(f"CHALLENGE {stake} {{target}}", (target,), f"stake{count}", "want")


def _written(deed: Deed, match: Match) -> Written:
    given = match.values
    targets = given.get("target") or ""
    army, choice = given.get("army") or "", given.get("choice") or ""
    amount = int(given.get("amount") or 0)
    each = [targets] if isinstance(targets, str) else targets
    return [deed_order(deed, army, target, choice, amount).text for target in each]


def _of_armies(view: View, seat: str) -> list[Shape]:
    army, facts, rules = _subject(view, seat), view.facts, view.scenario.armies
    assert rules is not None
    start = Slot(
        "start", "place", "from in", {facts.where(a) for a in army.among or ()}, "optional"
    )
    via = Slot("via", "place", "via", unsaid="optional", many=", and then")
    foe = Slot("foe", "power", "attack against", facts.rivals(seat), "optional")
    engaged = {a for clash in view.world.clashes for party in clash.parties for a in party.armies}

    def is_there(match: Match) -> bool:
        return match.values.get("start") in (None, facts.where(match["army"]))

    def march(match: Match) -> Written:
        verb = "FORCE MARCH" if match.has("forced") else "ATTACK" if match.has("attack") else "MOVE"
        by = f" VIA {', '.join(match['via'])}" if match["via"] else ""
        # While it has a battle, "runs back to York" is where it retreats.
        if match["army"] in engaged and match.has("retreat"):
            return f"RETREAT {match['army']} TO {match['to']}"
        return f"{verb} {match['army']} TO {match['to']}{by}" if is_there(match) else None

    def plain(form: str, match: Match) -> Written:
        return form.format(**match.values) if is_there(match) else None

    def retreat(match: Match) -> Written:
        return f"RETREAT {match['army']} TO {' ELSE '.join(match['to'])}"

    here = replace(start, after="_ in on hold")
    shapes = [
        Shape(
            march,
            (army, start, _GOAL, via, foe),
            "move|send|enter|attack|seize|forced",
            f"{_GOING} sail all both rest",
            "army",
            unless="retreat" * bool(engaged),
        ),
        Shape(march, (army, start, replace(_GOAL, after="to on for"), via), "retreat", "move"),
        Shape(
            march,
            (replace(army, unsaid="never"), start, replace(_GOAL, after="to"), via),
            unless="retreat",
        ),
        Shape(
            partial(plain, "HOLD {army}"),
            (army, here),
            "hold|unmoved|keep",
            "all both rest",
            "army",
        ),
        Shape(
            retreat, (army, replace(_GOAL, after="to on in", many="or , then")), "retreat if beaten"
        ),
        *(
            Shape(partial(plain, f"STANCE {{army}} {stance}"), (army,), cue)
            for stance, cue in ((AVOID, "shy"), (WARY, "wary"), (FIGHT, "stout"))
        ),
    ]
    for kind in ("place", "army") if rules.has_supports else ():
        helped = Slot("helped", kind, "support on in for attack")
        shapes.append(
            Shape(partial(plain, "SUPPORT {helped} WITH {army}"), (army, helped), "support")
        )
    return shapes


def _recruiting(view: View, seat: str) -> Shape:
    def write(match: Match) -> str:
        army = f" TO {match['army']}" if match.values.get("army") else ""
        return f"RECRUIT {match['count'] or 1} {match['type']}{army}"

    slots = (
        Slot("count", NUMBER, "_ build want", unsaid="optional"),
        Slot("type", "type", "_ of build want"),
    )
    army = replace(_subject(view, seat), after="_ to for in")
    return Shape(
        write, (*slots, *[army] * bool(view.scenario.armies)), "build|want", each="count type"
    )


def _graded(shapes: Iterable[Shape]) -> Iterator[Shape]:
    """A result such as "minor victory" is a grade, and does not say that the writer won."""

    def write(plain: Callable[[Match], Written], match: Match) -> Written:
        line = plain(match)
        return [str(line), f"BATTLE {match['battle']} RESULT {match['result']}"] if line else None

    for shape in shapes:
        if callable(shape.write) and {"won", "lost", "beat"} & set(shape.needs.split()):
            grade = Slot("result", "result", "_ with by in won")
            yield replace(shape, write=partial(write, shape.write), slots=(*shape.slots, grade))
            yield replace(shape, unless=f"{shape.unless} result")
        else:
            yield shape


def _reports(view: View, seat: str, battles: Sequence[Battle]) -> Iterator[Shape]:
    rules, where, scored = view.scenario.battle, battle_slot(battles), f"{TELLING} scored"
    by_name = {battle.name: battle for battle in battles}
    whose = Slot("whose", "side", "_ for of wiped", unsaid="optional")

    def told(form: str, match: Match) -> Written:
        named = match.values.get("whose")
        side = side_in(by_name[match["battle"]], seat, named) if named else ""
        if side is None:
            return None
        return f"BATTLE {match['battle']} {form.format(**match.values, side=side)}"

    if rules.results:
        slots: tuple[Slot, ...] = (where, Slot("result", "result", "_ with by"))
        yield Shape(partial(told, "RESULT {result}"), slots, "", scored, unless="side")
        victor = Slot("whose", "side", "for to")
        form = "WINNER {side} RESULT {result}"
        yield Shape(partial(told, form), (where, Slot("result", "result"), victor), "", TELLING)
    if rules.figures:
        after = "_ with by of scored"
        slots = (where, whose, Slot("figure", "figure", after), Slot("count", NUMBER, after))
        write = partial(told, "{figure} {side} = {count}")
        yield Shape(write, slots, "", scored, each="figure count")
    for key in _told_with_a_verb(view.scenario):
        count = Slot("count", NUMBER, f"_ did/{key}")
        form = f"{rules.figures[key].label} {{side}} = {{count}}"
        yield Shape(partial(told, form), (where, whose, count), f"what/{key} did/{key}", TELLING)
    if view.scenario.keeps_losses:
        unit = Slot("unit", "fielded", "_ of from in casualty wiped")
        count = Slot("count", NUMBER, "_ casualty")
        slots, losses = (where, whose, unit), "LOSSES {side} {unit}"
        write = partial(told, losses + " = {count}")
        yield Shape(write, (*slots, count), "casualty", TELLING, each="unit count")
        yield Shape(partial(told, f"{losses} ALL"), slots, "wiped", f"{TELLING} casualty")
        yield Shape(partial(told, f"{losses} = 0"), slots, "unhurt")
        yield Shape(partial(told, "NO LOSSES"), (where,), "unscathed", TELLING)
