"""The chapters of the rule book that any campaign may have."""

from collections.abc import Iterator

from judge.games.club.battles import dicing
from judge.games.club.book.effects import chances, done, figures, provided, said, sentence, text
from judge.games.club.file.moments import OF_THE_TURN
from judge.games.club.formulas import effects as does
from judge.games.club.scenario import Deed, Rule, Scenario
from judge.games.club.values import FLAG, shown
from judge.rules.wording import count_of, listing, possessive

_ORDERS = {
    "together": "All sides give their orders at once, in secret.",
    "fixed": "The sides move one at a time, always in the same order.",
    "diced": "The sides move one at a time, in an order that is diced each turn.",
    "weakest first": "The sides move one at a time, from the lowest score up. Dice break ties.",
}
_WHENS = {
    "start": "At the start",
    "turn begins": "When a turn begins",
    "after moves": "After the orders and moves",
    "turn ends": "When a turn ends",
    "the end": "At the end",
    "before battle": "Before a battle",
    "after battle": "After a battle",
    "win": "After a win",
    "draw": "After a draw",
    "defeat": "After a defeat",
    "side out": "When a side is out",
    "place taken": "When a place is taken",
    "army moves": "Before each step of a march",
    "army enters": "When an army enters a place",
    "place explored": "When a place is first entered",
    "army raised": "When an army is raised",
    "army destroyed": "When an army is destroyed",
}
_PAIRINGS = {
    "round robin": "Each turn the sides are paired, so that all meet in turn.",
    "swiss": "Each turn the sides are paired by score, with no rematch that can be avoided.",
    "rank": "Each turn the first plays the second, the third the fourth, and so on.",
    "random": "Each turn the sides are paired by dice.",
}
_RIVALS = {
    "together": "Rivals who attack the same place fight one battle, with its owner.",
    "in sequence": "Rivals who attack the same place fight in sequence, each against its holder.",
    "barred": "A place that has been attacked cannot be attacked again in that turn.",
}
_BUILT_IN = {
    "ATTACK": (
        "An undefended place is taken at once. Any other is fought for: the winner takes it, and "
        "a draw leaves it as it was"
    ),
    "REINFORCE": "You fight beside an ally who attacks or defends it",
    "CHALLENGE": "You play that side in this turn",
    "ALLY": (
        "An alliance is made, and announced, when each has offered it within a turn of the other"
    ),
    "LEAVE ALLIANCE": "It is announced",
    "SUBMIT": "You become that side's vassal",
}


def campaign(scenario: Scenario) -> Iterator[str]:
    turns, start = scenario.turns, scenario.start
    yield from (" ".join(part.split()) for part in scenario.about.split("\n\n"))
    yield scenario.played_with and f"Battles are played with {scenario.played_with}."
    yield (
        f"The sides are {listing(scenario.sides)}."
        if scenario.sides
        else f"Up to {scenario.most_sides} players name their own sides."
    )
    for name, entry in scenario.sides.items():
        if own := figures(
            entry.values, scenario.counters["side"], *["home"] * bool(scenario.sight)
        ):
            yield f"{name} starts with: {own}."
    yield "Others may join after the start." * scenario.takes_late_joiners
    span = (
        f", from {turns.title(1)} to {turns.title(turns.count)}"
        if turns.count and turns.title(1) != "Turn 1"
        else ""
    )
    yield (
        f"It lasts {count_of(turns.count, 'turn')}{span}."
        if turns.count
        else "It has no last turn."
    )
    yield _ORDERS[turns.order] * bool(scenario.deeds or scenario.armies)
    among = provided(start.among, ", from {}")
    yield (
        f"Each side drafts {count_of(start.draft, 'place')}{among}. Send PICK and your choices, "
        "the best first." * bool(start.draft)
    )
    yield f"Each side is dealt {count_of(start.deal, 'place')}{among}." * bool(start.deal)
    yield (
        f"Each side's first place is {start.apart} steps from the others', if that can be."
        * bool(start.apart)
    )
    yield f"An alliance has at most {scenario.largest_alliance} sides." * (
        0 < scenario.largest_alliance < 24
    )
    yield (
        "Any order that I do not know goes to the umpire in your own words, and he answers with "
        "the turn's result. To be sure, start its line with UMPIRE:" * scenario.has_umpire
    )
    yield sentence(scenario.credit)


def winning(scenario: Scenario) -> Iterator[str]:
    victory, measure = scenario.victory, scenario.victory.measure
    score = scenario.computed.get(("side", "score"))
    yield (
        provided(score, f"A side's {measure} is {{}}.") if score and said(score) != measure else ""
    )
    yield (
        f"After the last turn, the side with the {'highest' if measure == 'score' else 'most'} "
        f"{measure} wins."
    )
    yield "A team wins together, by the total of its sides." * any(
        e.values.get("team") for e in scenario.sides.values()
    )
    yield f"A side wins sooner if it ends a turn with {shown(victory.reach)} or more." * (
        victory.reach is not None
    )
    yield f"A side wins sooner if it ends a turn holding {listing(victory.places)}." * bool(
        victory.places
    )
    yield provided(victory.condition, "A side wins sooner if, when a turn ends, {}.")
    yield f"Ties are broken by {listing(map(said, victory.ties), 'and then by')}." * bool(
        victory.ties
    )
    usual = f"A side is out when it has lost all its places{' and armies' * bool(scenario.armies)}."
    out = (
        provided(victory.out, "A side is out if, when a turn ends, {}.") or usual * scenario.has_map
    )
    yield out and f"{out} The last side standing wins."


def orders(scenario: Scenario) -> Iterator[str]:
    yield from (_deed(deed) for deed in scenario.deeds.values() if not deed.card)
    if attacks := scenario.attacks:
        yield _RIVALS[attacks.rivals]
        yield "You must attack if you can. If you do not, the dice choose where." * attacks.must


def _deed(deed: Deed) -> str:
    details = ["a number"] * deed.has_amount + [listing(deed.choices, "or")] * bool(deed.choices)
    details += [f"one of {said(deed.targets)}"] if deed.targets else []
    price = listing(f"{said(amount)} {counter.label}" for counter, amount in deed.price)
    parts = [
        f"{deed.verb}{' and '.join(['', *details])}",
        deed.about,
        "It is one army's order for the turn" * deed.is_an_armys,
        provided(deed.condition, "It needs this: {}"),
        price and f"It costs {price}",
        provided(deed.limit, "The most in a turn is {}"),
        "It is carried out after the battles" * (deed.when == "after battles"),
        _BUILT_IN[deed.verb]
        if deed.is_built_in
        else f"Its effect: {done(deed.effects)}" * bool(deed.effects),
        "It is secret" * deed.is_secret,
    ]
    return " ".join(sentence(part) for part in parts if part)


def games(scenario: Scenario) -> Iterator[str]:
    yield _PAIRINGS.get(scenario.pairings or "", "")
    times = "once" if scenario.league_games == 1 else f"up to {scenario.league_games} times"
    yield (
        f'Play whom you like, each opponent {times} in a turn, and report it, as in "I beat Jo".'
        * bool(scenario.league_games)
    )
    if track := scenario.track:
        yield f"The first battle is at {track.start}. The winner of each attacks in the next."
        first = next(iter(scenario.sides), "the first side")
        ladder = (
            f"The steps are {listing(track.steps)}, from {possessive(first)} end. The winner "
            "pushes the loser one step towards the loser's end, and a side that is pushed off it "
            "has lost."
        )
        yield ladder * track.is_a_ladder
        for name, step in track.steps.items():
            ways = (
                f"{'a draw' if by == 'draw' else f'a win for {by}'} leads to: {goal}"
                for by, goal in step.next.items()
            )
            attacker = f" {step.attacker} attacks there." if step.attacker else ""
            yield f"At {name}, {'; '.join(ways) or 'any win ends the campaign'}.{attacker}" * (
                not track.is_a_ladder
            )


def battles(scenario: Scenario) -> Iterator[str]:
    rules = scenario.battle
    yield provided(rules.points, f"A side's {rules.measure}: {{}}.")
    yield from (text(line) for line in rules.briefing)
    played_by = (
        "dice decide their battles" if scenario.sight else "another player stands in for them"
    )
    yield provided(
        rules.garrison,
        f"A place's garrison is {{}}. {rules.neutrals} hold unowned places that have one, and "
        f"{played_by}.",
    )
    yield f"A win is one of these: {listing(rules.results, 'or')}." * bool(rules.results)
    yield "A battle cannot be drawn." * (not rules.has_draws)
    for figure in rules.figures.values():
        usual = (
            ""
            if figure.default is None
            else (
                " Unless it is given, it is "
                f"{shown(bool(figure.default) if figure.is_a_flag else figure.default)}."
            )
        )
        whose, by_dice = " for each side" * figure.is_each_sides, " By dice it is {}."
        yield f"A report gives {figure.label}{whose}.{usual}{provided(figure.dice, by_dice)}"
    yield (
        f"Past {count_of(rules.most or 0, 'battle')} in a turn, a free player stands in for a "
        "defender." * bool(rules.most)
    )
    yield {
        "void": "A battle that is not played in time is called off.",
        "next turn": "A battle that is not played in time waits for the next turn.",
    }.get(rules.unplayed, "")
    usual = (
        f"2d6, plus 1 for each full {dicing.EDGE_FOR_EACH * 100}% more {rules.measure} than the "
        f"weakest, up to {dicing.MOST_EDGE}"
    )
    yield (
        f"If a battle goes to dice, each side rolls {said(rules.dice) if rules.dice else usual}. "
        "The highest wins."
    )


def counters(scenario: Scenario) -> Iterator[str]:
    for kind, some in scenario.counters.items():
        for key, counter in some.items():
            if counter.origin != "counters" or counter.seen_by == "umpire":
                continue
            whose = "The campaign" if kind == "campaign" else f"Each {kind}"
            start = (
                ""
                if counter.holds.is_thing or counter.start == ""
                else f", which starts at {shown(counter.loaded(counter.start))}"
            )
            start = (
                f", which is {said(scenario.computed[kind, key])}"
                if (kind, key) in scenario.computed
                else start
            )
            bounds = [
                f"never {word} {shown(n)}"
                for word, n in (("below", counter.least), ("above", counter.most))
                if n is not None
            ]
            secret = " Only its owner knows it." * (counter.seen_by == "owner")
            name = f'the mark "{counter.label}"' if counter.holds == FLAG else counter.label
            yield (
                f"{whose} has {name}{start}{', '.join(['', *bounds])}.{secret} {counter.about}"
            ).strip()


def rules(scenario: Scenario) -> Iterator[str]:
    """Of a secret one, there is only what the file says `about` it."""
    for rule in scenario.rules:
        has_one_side = rule.when not in (*OF_THE_TURN, "before battle", "after battle")
        who = ", for each side" * (rule.is_for_each_side and not has_one_side)
        scope = who + provided(rule.each, ", for each of {}") + provided(rule.condition, ", if {}")
        body = f"{_WHENS[rule.when]}{scope}: {done(rule.effects)}." * (not rule.is_secret)
        if told := " ".join(filter(None, [sentence(rule.about), body])):
            yield f"{rule.name}. {told}"
    yield "Some rules are secret." * any(rule.is_secret for rule in scenario.rules)


def tables(scenario: Scenario) -> Iterator[str]:
    owners: list[Rule | Deed] = [rule for rule in scenario.rules if not rule.is_secret]
    owners += scenario.deeds.values()
    pending = [each for owner in owners for each in chances(owner.effects)]
    seen: set[str] = set()
    for each in pending:
        name, rows = (
            (each.table, each.rows) if isinstance(each, does.RollOn) else (each.deck, each.cards)
        )
        for row in rows if name not in seen else ():
            pending += chances(row.effects)
            played = scenario.deeds.get(f"PLAY {row.name}") if isinstance(each, does.Draw) else None
            what = (
                _deed(played)
                if played
                else " ".join(
                    filter(
                        None,
                        [sentence(text(row.text)), sentence(done(row.effects)) * bool(row.effects)],
                    )
                )
            )
            yield (
                f"{name}, {row.name}{f' ({row.copies} cards)' * (row.copies > 1)}: "
                f"{what or 'Nothing happens.'}"
            )
        seen.add(name)


def places(scenario: Scenario) -> Iterator[str]:
    board, known, sight = scenario.board, scenario.counters["place"], scenario.sight
    yield "A place has value 1, unless it or its kind has another." * scenario.has_map
    for name, values in board.kinds.items():
        yield (
            f"{name[:1].upper()}{name[1:]}: {own}."
            if (own := figures(values, known, "looks"))
            else ""
        )
    if board.grid:
        yield (
            f"The map has {board.grid.columns} columns of {board.grid.rows} {board.grid.shape}, "
            "named from A1."
        )
    for name, place in board.places.items():
        own = (
            ""
            if sight and sight.is_unexplored
            else figures(
                place.values, known, "looks", *["kind"] * bool(place.cell and not place.aliases)
            )
        )
        links = [
            f"{other} (by {route})" if route else other
            for other, route in board.links[name].items()
        ]
        near = f" Next to {listing(links)}." if links and not place.cell else ""
        called = f"{name} ({place.aliases[-1]})" if place.cell and place.aliases else name
        yield f"{called}{own and ': '}{own.rstrip('.')}.{near}" if own or near else ""
