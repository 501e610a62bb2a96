"""Fills in the Jinja templates. A home's own `templates/` take precedence over the shipped ones."""

import re
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import jinja2
from jinja2.bccache import Bucket
from jinja2.loaders import split_template_path
from markupsafe import Markup

from judge import disk_cache
from judge.decoding import decode
from judge.errors import GameFault, Refusal, StorageFault
from judge.games import find_game, own_package, own_templates
from judge.mail_types import ECHO_PREFIX
from judge.reports import structure
from judge.reports.blocks import Row, paragraphs, rows_of
from judge.reports.broken_templates import note_fault
from judge.reports.own_templates import (
    CAUSES,
    complaint,
    fault_in_causes,
    own_folder,
    place_of,
    versions,
)
from judge.reports.roll_lines import roll_lines
from judge.resources import shipped
from judge.rules.causes import forget_sentences, in_words
from judge.rules.installed.blame import fault, raised_at
from judge.rules.wording import FILTERS

_SETTINGS_CHANGED = Path(__file__).stat().st_mtime_ns


class Renderer:
    """One of a home's own files that fails is left out, and the fault is noted for the GM."""

    def __init__(self, own_templates: Path | None, left_out: frozenset[Path] = frozenset()) -> None:
        self._own_templates = own_templates
        self._loader = _Loader(own_templates, left_out)
        self._without = cache(lambda path: Renderer(own_templates, left_out | {path}))
        self._environment = jinja2.Environment(
            loader=self._loader,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            bytecode_cache=_Compiled(),
            extensions=["jinja2.ext.do"],
            autoescape=jinja2.select_autoescape(["html"]),
        )
        # Jinja loads a template afresh for each import by one that has a global which it lacks.
        self._environment.globals |= {"rules": None, **structure.GLOBALS}
        self._environment.filters |= {
            **FILTERS,
            "echo": echo,
            "when": when,
            "blocks": lambda text: [self.rows(each) for each in paragraphs(text)],
            "plain_text": structure.plain_text,
            "roll_lines": roll_lines,
            "zip": zip,
        }

    def text(self, template: str, **context: Any) -> str:
        return self._filled(template, lambda words: words._text(template, context))

    def has(self, template: str) -> bool:
        return self._loader.path_of(template) is not None

    def macro(self, template: str, macro: str, /, *args: Any, **kwargs: Any) -> str:
        return self._filled(template, lambda words: words._macro(template, macro)(*args, **kwargs))

    def events(self, game: str, events: Iterable[dict[str, Any]]) -> str:
        """Each event in the words of the macro that has its name.

        A macro with a parameter `all_events` is given the whole list too.
        """
        template, story = f"{game}/events.txt", self._in_words(game, list(events))
        return self._filled(template, lambda words: words._events(template, story))

    def rows(self, paragraph: str) -> list[Row]:
        return rows_of(paragraph, lambda piece: Markup(self.macro("blocks.html", "piece", piece)))

    def fault_in(self, path: Path) -> str | None:
        """What can be told of one of the home's files without filling it in."""
        try:
            if path.name == CAUSES:
                return fault_in_causes(path, self._environment)
            self._environment.compile(decode(path.read_bytes()), path.name, str(path))
        except (jinja2.TemplateError, OSError) as error:
            return complaint(error, path)
        return None

    def _filled(self, template: str, fill: Callable[["Renderer"], str]) -> str:
        if self._own_templates is None:
            with _blaming(template):
                return _tidy(fill(self))
        try:
            return _tidy(fill(self))
        except StorageFault:
            raise
        except Exception as error:
            # If the shipped ones fail too, this raises, and the home's are not to blame.
            renderer()._filled(template, fill)
            path = self._culprit(error, fill)
            note_fault(path, complaint(error, path))
            return self._without(path)._filled(template, fill)

    def _culprit(self, error: Exception, fill: Callable[["Renderer"], str]) -> Path:
        """The file in which it arose, or else one without which all is well."""
        suspects = list(self._loader.own_files)
        for path in suspects:
            if place_of(error, path) or getattr(error, "filename", None) == str(path):
                return path
        for path in suspects:
            with suppress(Exception):
                fill(self._without(path))
                return path
        if not suspects:
            raise error
        return suspects[-1]

    def _text(self, template: str, context: dict[str, Any]) -> str:
        text = self._environment.get_template(template).render(context)
        # A game's templates give parts of a mail, any of which may be left empty.
        if self._own_templates and "/" not in template and not text.strip():
            raise jinja2.TemplateError("it gives no text")
        return text

    def _events(self, template: str, story: list[dict[str, Any]]) -> str:
        texts = []
        for event in story:
            macro = self._macro(template, event["event"])
            wants_all = "all_events" in macro.arguments
            texts.append(macro(event, all_events=story) if wants_all else macro(event))
        return "".join(texts)

    def _in_words(self, game: str, events: list[dict[str, Any]]) -> Any:
        with _blaming(f"{game}/{CAUSES}"):
            story = in_words(events)
        if self._own_templates and (path := self._own_templates / game / CAUSES).is_file():
            try:
                return in_words(events, self._own_templates)
            except Exception as error:
                note_fault(path, self.fault_in(path) or complaint(error, path))
        return story

    def _macro(self, template: str, name: str) -> Any:
        loaded = self._environment.get_template(template)
        macro = getattr(loaded.module, name, None)
        if macro is None and self._own_templates and (shipped("templates") / template).is_file():
            # A home's own copy may be older than the macro.
            return renderer()._macro(template, name)
        if macro is None:
            raise Refusal(f"{loaded.filename} has no macro called {name}. Add one.")
        return macro


def renderer(home: Path | None = None) -> Renderer:
    own = own_folder(home) if home else None
    return _renderer(own, frozenset(versions(own)) if own else None)


@lru_cache(maxsize=4)
def _renderer(own_templates: Path | None, _versions: object) -> Renderer:
    """A new one after any edit, for a judge that stays up."""
    forget_sentences()
    return Renderer(own_templates)


class _Loader(jinja2.BaseLoader):
    def __init__(self, own_templates: Path | None, left_out: frozenset[Path]) -> None:
        self._folders = [*filter(None, [own_templates]), shipped("templates")]
        self._left_out = left_out
        self.own_files: dict[Path, None] = {}
        """Those of the home's that have been loaded, in that order."""

    def path_of(self, template: str) -> Path | None:
        paths = (folder.joinpath(*split_template_path(template)) for folder in self._folders)
        found = (each for each in paths if each.is_file() and each not in self._left_out)
        path = next(found, None) or _installed_path(template)
        return path if path and path.is_file() else None

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, None]:
        if (path := self.path_of(template)) is None:
            raise jinja2.TemplateNotFound(template)
        if any(path.is_relative_to(folder) for folder in self._folders[:-1]):
            self.own_files[path] = None
        return decode(path.read_bytes()), str(path), None

    def load(
        self, environment: jinja2.Environment, name: str, globals: Any = None
    ) -> jinja2.Template:
        own = {"rules": _Rules(name.partition("/")[0])} if "/" in name else {}
        return super().load(environment, name, ChainMap(own, globals))


class _Compiled(jinja2.BytecodeCache):
    """Compiling its templates would be a fifth of a run that answers one letter."""

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(disk_cache.read(self._key(bucket)) or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        disk_cache.write(self._key(bucket), bucket.bytecode_to_string())

    def _key(self, bucket: Bucket) -> str:
        """Jinja's own check leaves out its version, and our settings and filters."""
        return f"jinja {jinja2.__version__} {_SETTINGS_CHANGED} {bucket.key}"


class _Rules:
    """A game's `template_globals`, so that its templates need repeat no figure of its rules."""

    def __init__(self, game: str) -> None:
        self._game = game

    def __getitem__(self, name: str) -> Any:
        return getattr(find_game(self._game), "template_globals", {})[name]


def _installed_path(template: str) -> Path | None:
    game, _, name = template.partition("/")
    folder = own_templates(game)
    return folder / name if folder else None


def echo(text: str) -> str:
    """Marks an order as ours, so that it is not obeyed if it comes back with no quote mark."""
    return "\n".join(ECHO_PREFIX + line for line in text.splitlines())


def when(moment: datetime, timezone: str) -> str:
    local = moment.astimezone(ZoneInfo(timezone))
    return f"{local:%A} {local.day} {local:%B %Y, %H:%M %Z}"


def _tidy(text: str) -> str:
    lines = "\n".join(map(str.rstrip, text.split("\n")))
    return re.sub(r"\n\n\n+", "\n\n", lines).strip("\n")


@contextmanager
def _blaming(template: str) -> Iterator[None]:
    try:
        yield
    except jinja2.TemplateSyntaxError as error:
        raise Refusal(f"{error.filename}, line {error.lineno}: {error.message}") from error
    except jinja2.TemplateNotFound as error:
        missing, wanted_at = _installed_path(str(error.name)) or error.name, raised_at(error)
        cure = f"It is wanted at {wanted_at}." if wanted_at else "Write it."
        raise Refusal(f"The template {missing} is missing. {cure}") from error
    except jinja2.TemplateError as error:
        raise Refusal(f"{raised_at(error) or template}: {error}.") from error
    except (Refusal, GameFault):
        raise
    except Exception as error:
        game = template.partition("/")[0]
        if (package := own_package(game)) is None:
            raise
        where = raised_at(error, package) or str(_installed_path(template))
        raise fault(game, f"{type(error).__name__} in a template", where, error) from error
