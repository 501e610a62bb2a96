"""The receiving server's verdict on whether a From address is real."""

import re
from collections.abc import Iterator
from typing import Any, Literal

import authres

from judge.mail.headers import Headers

# authres takes quadratic time and recurses into comments.
_LONGEST = 4_000
_MOST_COMMENTS = 50
_MOST_HEADERS = 10
_CLAUSE = re.compile(r'(?:"[^"]*"|\([^()]*\)|[^;])+')
_POLICY = re.compile(r"(?<![\w.-])(?:p|policy(?:\.dmarc|\.published-domain-policy)?)=(\w+)", re.I)


def dmarc_verdict(
    headers: Headers, sender: str, authserv_id: str
) -> Literal["pass", "fail"] | None:
    """A fail is none if the domain's policy is: its owner says that honest mail may fail."""
    domain = sender.rpartition("@")[2]
    checks: list[Any] = []
    for value in list(_own_block(headers, authserv_id.strip()))[:_MOST_HEADERS]:
        results = _parse(value)
        if results is None:
            if "dmarc" in value.lower():
                return None
            continue
        for result in (each for each in results if each.method == "dmarc"):
            domains = _domains(result, "from")
            if result.result == "pass" and domains == {domain} and _bear_out(checks, domain):
                return "pass"
            is_fail = result.result == "fail" and domains <= {domain}
            return "fail" if is_fail and _policy(value) != "none" else None
        checks += [each for each in results if each.method in ("spf", "dkim")]
    return None


def _own_block(headers: Headers, authserv_id: str) -> Iterator[str]:
    """The topmost run of results, if the server wrote it. All below that came with the letter."""
    named = re.compile(rf"{re.escape(authserv_id)}[ ;(]", re.I)
    stamped = re.compile(rf"\bby {named.pattern}", re.I)
    has_begun = has_stamped = is_beyond = False
    for name, value in headers.in_order():
        if name == "authentication-results":
            if is_beyond or not named.match(value):
                return
            has_begun = True
            yield value
        elif has_begun and name != "received-spf":
            return
        elif name == "received":
            is_beyond = has_stamped and not stamped.search(value)
            has_stamped = has_stamped or bool(stamped.search(value))


def _bear_out(checks: list[Any], domain: str) -> bool:
    """A forger's first header touches the server's last, so a pass must agree with those above."""
    passes = [_domains(each, "mailfrom", "d", "i") for each in checks if each.result == "pass"]
    return not checks or any(names <= {domain} for names in passes)


def _parse(value: str) -> list[Any] | None:
    if len(value) > _LONGEST or value.count("(") > _MOST_COMMENTS:
        return None
    try:
        header = authres.AuthenticationResultsHeader.parse_value(value.rstrip("; "))
    except authres.core.AuthResError:
        return None
    return [result for result in header.results if hasattr(result, "method")]


def _domains(result: Any, *names: str) -> set[str]:
    values = (each.value or "" for each in result.properties if each.name in names)
    return {value.lower().rpartition("@")[2] for value in values}


def _policy(value: str) -> str | None:
    """Most servers give it only in a comment, which authres drops."""
    clauses = (each for each in _CLAUSE.findall(value) if each.strip().lower().startswith("dmarc"))
    found = _POLICY.search(next(clauses, ""))
    return found[1].lower() if found else None
