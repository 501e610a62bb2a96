from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from judge.errors import Refusal
from judge.rules.validation import convert, parse_toml
from judge.rules.wording import hint, listing


class Server(Struct):
    host: str
    port: Annotated[int, Meta(ge=1, le=65535)] = 993
    load: Annotated[float, Meta(ge=0, le=1)] = 0
    paths: dict[str, list[Annotated[str, Meta(min_length=1)]]] = {}


class Settings(Struct):
    rotate: bool = False
    battles: Literal["table", "dice"] = "table"
    last_year: int | None = None
    names: tuple[str, ...] = ()
    servers: dict[str, Server] = {}


def test_numbers_switches_and_choices_may_be_given_as_text():
    given = {
        "rotate": " Yes",
        "battles": "DICE",
        "last_year": "655",
        "servers": {"a": {"host": "h"}},
    }
    assert convert(given, Settings) == Settings(True, "dice", 655, (), {"a": Server("h")})


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"rotat": True}, 'unknown key "rotat". Did you mean "rotate"?'),
        ({"rotate": "maybe"}, 'rotate is "maybe", but yes or no was expected.'),
        ({"battles": 1}, 'battles is 1, but "dice" or "table" was expected.'),
        ({"last_year": 6.5}, "last_year is 6.5, but a whole number was expected."),
        ({"last_year": True}, "last_year is true, but a whole number was expected."),
        ({"names": "Ann"}, 'names is "Ann", but a list was expected.'),
        ({"names": [3]}, "names is 3, but text in quotes was expected."),
        ({"servers": {"a": {}}}, "servers.a.host is missing: text in quotes was expected."),
        (
            {"servers": {"a": {"host": "h", "port": 0}}},
            "servers.a.port is 0, but a whole number from 1 up to 65535 was expected.",
        ),
        (
            {"servers": {"a": {"host": "h", "load": 54.9}}},
            "servers.a.load is 54.9, but a number from 0 up to 1 was expected.",
        ),
        (
            {
                "servers": {
                    "a": {"host": "h", "paths": {"in": ["x"]}},
                    "b c": {"host": "h", "paths": {"in": ["x"], "out": ["x", ""]}},
                    "d": {"host": "h", "paths": {"junk": ["x", ""]}},
                }
            },
            "Expected `str` of length >= 1 - at `servers.b c.paths.out[1]`",
        ),
        ([], "found [], but a table of keys was expected."),
    ],
)
def test_a_wrong_value_is_named_with_what_was_expected(given, message):
    with pytest.raises(Refusal) as refusal:
        convert(given, Settings)
    assert refusal.value.faults[0].startswith(message)


def test_curled_quotes_are_straightened_only_when_the_toml_needs_it():
    assert parse_toml("a = “b”") == {"a": "b"}
    assert parse_toml('a = "the “b”"') == {"a": "the “b”"}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a = b", "not valid TOML.*line 1.*Lines look like"),
        ("a = " + "[" * 5000, "nested"),
        ("a = 1\n[inland.Peak District]", r'line 2.*in quotes: \[inland."Peak District"\]'),
        ("[[lords.Glyndŵr]]", r'in quotes: \[\[lords."Glyndŵr"\]\]'),
        ("King's Lynn = 3", """in quotes: "King's Lynn" = """),
        ("[a]\n[a]", "only once"),
    ],
)
def test_bad_toml_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        parse_toml(text)


def test_a_listing_reads_as_english():
    assert [listing("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]


def test_a_hint_offers_the_nearest_word_and_lists_them_only_if_they_are_few():
    assert hint("yrok", ["York", "Bath"]) == 'Did you mean "York"? Expected York or Bath.'
    assert hint("yrok", [str(number) for number in range(30)]) == "Check the spelling."
