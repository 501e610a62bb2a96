"""A game's page of the manual, as its players' rule book: the whole of it, or one topic."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from markupsafe import Markup

from judge.decoding import decode
from judge.games import own_templates
from judge.reports import structure
from judge.reports.render import echo
from judge.resources import shipped
from judge.rules.dice import slug

MOST_PASSAGES = 12
_FOR_THE_GM = re.compile(r"^## (For the GM|Position)\b", re.MULTILINE)
_AT_THE_TERMINAL = ("sh", "console")
_ENDING = re.compile(r"(?<=\w{3})(ies|ing|es|ed|[esy])$")


class Section(NamedTuple):
    title: str
    text: str
    """With its structure marked."""


class _Chapter(NamedTuple):
    title: str
    blocks: list[SyntaxTreeNode]


class RuleBook:
    def __init__(self, markdown: str) -> None:
        # Its links lead to other pages of the manual, which a player does not have.
        self._parser = MarkdownIt("commonmark", {"html": False}).enable("table")
        for kind in ("link_open", "link_close", "image"):
            self._parser.add_render_rule(kind, lambda *_: "")
        tokens = self._parser.parse(_FOR_THE_GM.split(markdown, 1)[0])
        self._tokens = [token for token in tokens if token.info not in _AT_THE_TERMINAL]
        self._chapters: list[_Chapter] = [_Chapter("", [])]
        for node in SyntaxTreeNode(self._tokens).children:
            if node.type != "heading":
                self._chapters[-1].blocks.append(node)
            elif node.tag != "h1":
                node.attrs["id"] = slug(_words(node))
                self._chapters.append(_Chapter(_words(node), []))

    @property
    def topics(self) -> list[str]:
        return [chapter.title for chapter in self._chapters if chapter.title and chapter.blocks]

    @property
    def html(self) -> Markup:
        """Without its title. Each topic's slug is the id of its heading."""
        tokens = self._tokens[3:] if self._tokens and self._tokens[0].tag == "h1" else self._tokens
        return Markup(self._parser.renderer.render(tokens, self._parser.options, {}))

    @property
    def sections(self) -> list[Section]:
        chapters = (each for each in self._chapters if each.blocks)
        return [Section(each.title, "\n\n".join(map(_marked, each.blocks))) for each in chapters]

    def about(self, topic: str) -> list[Section]:
        """The sections so headed, and then any other passages that have all its words."""
        stems = [_ENDING.sub("", word) for word in re.findall(r"\w+", topic.lower())[:8]]
        phrase = re.compile("(?is)^" + ("".join(rf"(?=.*?\b{stem})" for stem in stems) or "$."))
        whole = [section for section in self.sections if phrase.search(section.title)]
        others = (each for each in self._chapters if not phrase.search(each.title))
        return whole + list(_passages(others, phrase))


def rule_book(game: str) -> RuleBook | None:
    """A club's own game keeps it as `rules.md` among its templates, or has none."""
    own = own_templates(game)
    path = own / "rules.md" if own else shipped("docs") / "games" / f"{game}.md"
    return RuleBook(decode(path.read_bytes())) if path.is_file() else None


def _passages(chapters: Iterator[_Chapter], phrase: re.Pattern[str]) -> Iterator[Section]:
    room = MOST_PASSAGES
    for chapter in chapters:
        found = [text for block in chapter.blocks if (text := _marked(block, phrase))][:room]
        room -= len(found)
        if found:
            yield Section(chapter.title, "\n\n".join(found))


def _marked(block: SyntaxTreeNode, phrase: re.Pattern[str] = re.compile("")) -> str:
    """Of a list, a table or an example, only the lines that have the phrase."""

    def chosen(lines: Sequence[str]) -> list[str]:
        return [line for line in lines if phrase.search(line)]

    if block.type in ("bullet_list", "ordered_list"):
        return structure.bullets(chosen([_words(item) for item in block.children]))
    if block.type == "table":
        titles, *rows = ([*map(_words, row.children)] for row in block.walk() if row.type == "tr")
        return structure.table(titles, [row for row in rows if chosen(row)])
    if block.type in ("fence", "code_block"):
        return echo("\n".join(chosen(block.content.splitlines())))
    return "".join(chosen([_words(block)]))


def _words(node: SyntaxTreeNode) -> str:
    def of(leaf: SyntaxTreeNode) -> str:
        if leaf.type in ("text", "code_inline", "fence", "code_block"):
            return leaf.content
        return " " if leaf.type in ("softbreak", "hardbreak", "inline") else ""

    return " ".join("".join(map(of, node.walk())).split())
