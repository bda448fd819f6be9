"""The templates, and the `tr`, `trn` and `trc` that they word their sentences with."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from barpoint.club.look import logo_files
from barpoint.messages import Phrase
from barpoint.rules.variants import VARIANTS
from barpoint.web.accent import theme_colour
from barpoint.web.assets import EVERY_PAGE, load_order, static_prefix
from barpoint.web.courses.catalogue import COURSES
from barpoint.web.language import reader, tags

_TAG = re.compile(r"&lt;(/?(?:a|b|i|small))&gt;")


def _markup(wording: str, parameters: dict[str, object]) -> Markup:
    """Return a translated message as HTML, with its parameters filled in.

    It may hold a few plain tags, and its `<a>` leads to the parameter `href`. All else is escaped.
    """
    html = _TAG.sub(r"<\1>", str(escape(wording)))
    if "href" in parameters:
        html = html.replace("<a>", '<a href="{href}">')
    language = reader.get()
    return Markup(html).format_map(
        {
            name: value if name == "href" or isinstance(value, Markup) else language.parameter(name, value)
            for name, value in parameters.items()
        }
    )


def _tr(message: str, /, **parameters: object) -> Markup:
    return _markup(reader.get().wording(message), parameters)


def _trn(message: str, plural: str, count: int, /, **parameters: object) -> Markup:
    return _markup(reader.get().wording_for(message, plural, count), {"count": count, **parameters})


def _trc(context: str, message: str) -> Markup:
    return _markup(reader.get().wording(message, context), {})


def _worded(phrase: Phrase, /, **parameters: object) -> Markup:
    """Translate a phrase that was written in Python, keeping its tags. `parameters` replace its own."""
    return _markup(reader.get().wording(phrase.message, phrase.context), {**phrase.parameters, **parameters})


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
_templates.globals |= {
    "every_page": EVERY_PAGE,
    "language_tags": tags,
    "courses": COURSES,
    "load_order": load_order,
    "logo_files": logo_files,
    "theme_colour": theme_colour,
    "tr": _tr,
    "trn": _trn,
    "trc": _trc,
    "worded": _worded,
    "variants": VARIANTS,
}


def render(name: str, **context: object) -> str:
    return _templates.get_template(f"{name}.html").render(static=static_prefix(), language=reader.get(), **context)
