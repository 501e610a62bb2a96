"""Stands between the judge and a game, and puts whatever goes wrong in a call down to the game."""

import inspect
from functools import partial
from typing import Any

from judge.errors import Refusal
from judge.rules.battles.battle import Tabletop
from judge.rules.installed.answers import WrongAnswer, checked
from judge.rules.installed.blame import defined_at, fault, raised_at
from judge.rules.installed.protocol import lack, members


class Watched:
    """A game, or its tabletop, with the same members."""

    def __init__(self, own: object, protocol: type, name: str, package: str) -> None:
        self.own = own
        self._members = members(protocol)
        self._name = name
        self._package = package

    def __getattr__(self, member: str) -> Any:
        if member not in self._members:
            return getattr(self.own, member)
        if not hasattr(self.own, member):
            raise fault(self._name, lack(self.own, [member]), defined_at(type(self.own)))
        if inspect.isfunction(self._members[member]):
            return partial(self._call, member)
        value = getattr(self.own, member)
        if member == "tabletop" and value:
            return Watched(value, Tabletop, self._name, self._package)
        return value

    def _call(self, member: str, *args: object) -> Any:
        method = getattr(self.own, member)
        try:
            return checked(member, method(*args))
        except Refusal:
            raise
        except WrongAnswer as wrong:
            where = defined_at(wrong.culprit) or defined_at(method)
            raise fault(self._name, f"`{member}` {wrong}", where) from None
        except Exception as error:
            where = raised_at(error, self._package) or defined_at(method)
            what = f"{type(error).__name__} in `{member}`"
            raise fault(self._name, what, where, error) from error
