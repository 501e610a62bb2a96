"""The receiving server's verdict on whether a From address is real."""

import re
from typing import Any, Literal

import authres

from judge.mail.headers import Headers

# authres takes quadratic time and recurses into comments.
_LONGEST = 4_000
_MOST_COMMENTS = 50
_MOST_HEADERS = 10


def dmarc_verdict(
    headers: Headers, sender: str, authserv_id: str
) -> Literal["pass", "fail"] | None:
    """Only the topmost verdict counts: a server writes above whatever the sender forged."""
    named = re.compile(rf"{re.escape(authserv_id.strip())}[ ;(].*?\bdmarc", re.I)
    values = [value for value in headers.all("authentication-results") if named.match(value)]
    for value in values[:_MOST_HEADERS]:
        results = _parse(value)
        if results is None:
            return None
        for result in results:
            if result.method == "dmarc":
                return _verdict(result, sender.rpartition("@")[2])
    return None


def _parse(value: str) -> list[Any] | None:
    if len(value) > _LONGEST or value.count("(") > _MOST_COMMENTS:
        return None
    try:
        header = authres.AuthenticationResultsHeader.parse_value(value.rstrip("; "))
    except authres.core.AuthResError:
        return None
    return [result for result in header.results if hasattr(result, "method")]


def _verdict(result: Any, domain: str) -> Literal["pass", "fail"] | None:
    domains = {
        (each.value or "").lower().rpartition("@")[2]
        for each in result.properties
        if (each.type, each.name) == ("header", "from")
    }
    if result.result == "pass" and domains == {domain}:
        return "pass"
    return "fail" if result.result == "fail" and domains <= {domain} else None
