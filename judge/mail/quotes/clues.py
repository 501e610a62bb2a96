"""What attributions and quoted header blocks have in common, in any language."""

import re

ADDRESS = re.compile(r"\w@\w")
# As a mail program writes one, and a person seldom does.
BRACKETED_ADDRESS = re.compile(r"(?:<|&lt;|\[mailto:) ?[^\s<>@]{1,80}@\w")
# These two open with a plain digit, which lets a search skip quickly through other text.
TIME = re.compile(r"\d(?<![\d.]\d)\d?(?:[:.h：時时]| h |시 )\d\d(?!\d|\.\d)")
# A year alone must be of this millennium, since a game's own dates are not.
DATE = re.compile(
    r"\d(?<![\d+]\d)(?:(?<=2)\d\d\d"
    r"|\d?[/.-] ?\d\d?[/.-] ?(?:19)?\d\d"  # 4/2/25
    r"|\d?[/-][^\W\d_]{3,9}\.?[/-]\d\d"  # 04-Feb-25
    r"|(?<=[^\W\d_]-\d)\d-\d\d"  # February-04-25
    r"|\d?,?(?: [^\W\d_]{3,9}\.?)? '?\d\d(?=,?(?: at)? \d\d?:\d\d)"  # 4 Feb 25 09:15
    r")(?!\d)"
)


def has_timestamp(text: str) -> bool:
    return bool(TIME.search(text) and DATE.search(text))
