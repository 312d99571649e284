"""Parses Telegram's HTML into text and entities, or raises the error that Telegram would."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Any

from .errors import ApiError, malformed
from .links import find_links
from .messages import Entity, User

MAX_RAW_BYTES = 32768
MAX_ENTITIES = 100

_TYPES = {
    "a": "text_link",
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "span": "spoiler",
    "tg-spoiler": "spoiler",
    "tg-emoji": "custom_emoji",
    "tg-time": "date_time",
}
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_REFERENCE = re.compile(r"&(?:(lt|gt|amp|quot)(?![a-zA-Z])|#([0-9]{1,7})(?![0-9])|#x([0-9a-fA-F]{1,6}));?")
_TAG_NAME = re.compile(r"[^\s>]*")
_ATTRIBUTE = re.compile(r"""\s*([^\s=>/"']+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]*)(?=[\s>])))?""")
_TAG_END = re.compile(r"\s*>")
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f]")
_MENTION = re.compile(r"tg://user\?id=([0-9]+)")
_TIME_FORMAT = re.compile(r"r|w?[dD]?[tT]?")
LINK = re.compile(r"https?://[^\s/.]+\.[^\s/]+(/\S*)?|tg://\S+")


@dataclass(slots=True)
class _Span:
    """An entity while it is being parsed. Its positions count code points."""

    tag: str
    type: str
    start: int
    end: int = 0
    details: dict[str, Any] = field(default_factory=dict)


def parse(raw: str, mode: str | None, users: Mapping[int, User]) -> tuple[str, tuple[Entity, ...]]:
    """The text as a reader sees it. `users` are those who can be mentioned."""
    if len(raw.encode()) > MAX_RAW_BYTES:
        raise malformed("text is too long")
    if mode and mode.lower() != "html":
        raise malformed("unsupported parse_mode")
    text, spans = _parse_html(raw, users) if mode else (_clean(raw), [])
    spans += _links(text, spans)
    return _trim(text, spans)


def typed(raw: str, mention: User | None = None) -> tuple[str, tuple[Entity, ...]]:
    """Parses what a person typed.

    The first name of `mention` in the text becomes a link to that user, as if it was picked from the app's list.
    """
    if mention is None:
        return parse(raw, None, {})
    before, name, after = map(escape, raw.rpartition(mention.first_name))
    if not name:
        raise ValueError(f"{raw!r} does not name {mention.first_name}")
    return parse(f'{before}<a href="tg://user?id={mention.id}">{name}</a>{after}', "html", {mention.id: mention})


def _clean(text: str) -> str:
    return _CONTROL.sub(" ", text.replace("\r", ""))


def _plain(html: str) -> str:
    return _clean(_REFERENCE.sub(_decode, html) if "&" in html else html)


def _decode(reference: re.Match[str]) -> str:
    name, decimal, hexadecimal = reference.groups()
    if name:
        return _NAMED[name]
    code = int(decimal) if decimal else int(hexadecimal, 16)
    if 0xD800 <= code <= 0xDFFF:
        raise malformed("can't parse entities: Text contains invalid Unicode characters after decoding HTML entities")
    return chr(code) if 0 < code < 0x10FFFF else reference[0]


def _broken(raw: str, at: int, problem: str, detail: str = "") -> ApiError:
    return malformed(f"can't parse entities: {problem} at byte offset {len(raw[:at].encode())}{detail}")


def _parse_html(raw: str, users: Mapping[int, User]) -> tuple[str, list[_Span]]:
    text, position = "", 0
    spans: list[_Span] = []
    unclosed: list[_Span] = []
    while (at := raw.find("<", position)) >= 0:
        text += _plain(raw[position:at])
        if raw.startswith("</", at):
            position = _read_end_tag(raw, at, unclosed)
            unclosed.pop().end = len(text)
        else:
            tag, attributes, position = _read_start_tag(raw, at)
            span = _Span(tag, _TYPES[tag], len(text))
            unclosed.append(span)
            if _describe(span, attributes, users):
                spans.append(span)
    if unclosed:
        raise malformed(f"can't parse entities: Can't find end tag corresponding to start tag \"{unclosed[-1].tag}\"")
    return text + _plain(raw[position:]), spans


def _read_name(raw: str, start: int) -> tuple[str, int]:
    name = _TAG_NAME.match(raw, start)
    assert name, "the pattern matches the empty string"
    return name[0].lower(), name.end()


def _read_start_tag(raw: str, at: int) -> tuple[str, dict[str, str], int]:
    tag, position = _read_name(raw, at + 1)
    if position == len(raw):
        raise _broken(raw, at, "Unclosed start tag")
    if tag not in _TYPES:
        raise _broken(raw, at, f'Unsupported start tag "{tag}"')
    attributes = {}
    while not (end := _TAG_END.match(raw, position)):
        attribute = _ATTRIBUTE.match(raw, position)
        if not attribute:
            raise _broken(raw, at, "Unclosed start tag")
        attributes[attribute[1].lower()] = _REFERENCE.sub(_decode, attribute[2] or attribute[3] or attribute[4] or "")
        position = attribute.end()
    if tag == "span" and attributes.get("class") != "tg-spoiler":
        raise _broken(raw, at, 'Tag "span" must have class "tg-spoiler"')
    return tag, attributes, end.end()


def _read_end_tag(raw: str, at: int, unclosed: list[_Span]) -> int:
    if not unclosed:
        raise _broken(raw, at, "Unexpected end tag")
    tag, position = _read_name(raw, at + 2)
    end = _TAG_END.match(raw, position)
    if not end:
        raise _broken(raw, at, "Unclosed end tag")
    if tag and tag != unclosed[-1].tag:
        raise _broken(raw, at, "Unmatched end tag", f', expected "</{unclosed[-1].tag}>", found "</{tag}>"')
    return end.end()


def _describe(span: _Span, attributes: dict[str, str], users: Mapping[int, User]) -> bool:
    """Copies the tag's attributes to the span. Returns False for an invalid link, which Telegram silently drops."""
    match span.tag:
        case "a":
            url = attributes.get("href", "")
            if mention := _MENTION.fullmatch(url):
                span.type, span.details = "text_mention", {"user": users.get(int(mention[1]))}
                return span.details["user"] is not None
            span.details = {"url": url}
            return bool(LINK.fullmatch(url))
        case "blockquote" if "expandable" in attributes:
            span.type = "expandable_blockquote"
        case "tg-emoji":
            if not attributes.get("emoji-id", "").isdecimal():
                raise malformed("can't parse entities: Invalid custom emoji identifier specified")
            span.details = {"custom_emoji_id": attributes["emoji-id"]}
        case "tg-time":
            unix, style = attributes.get("unix", ""), attributes.get("format", "")
            if not unix.isdecimal() or not _TIME_FORMAT.fullmatch(style):
                raise malformed("can't parse entities: Invalid date format used")
            span.details = {"unix_time": int(unix), "date_time_format": style or None}
    return True


def _links(text: str, spans: list[_Span]) -> list[_Span]:
    opaque = [span for span in spans if span.tag in ("a", "code", "pre")]
    return [
        _Span("", *link)
        for link in find_links(text)
        if not any(span.start < link.end and link.start < span.end for span in opaque)
    ]


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _trim(text: str, spans: list[_Span]) -> tuple[str, tuple[Entity, ...]]:
    first, last = len(text) - len(text.lstrip(" \n")), len(text.rstrip(" \n"))
    entities = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        start, end = max(span.start, first), min(span.end, last)
        if start < end:
            offset, length = _utf16_length(text[first:start]), _utf16_length(text[start:end])
            entities.append(Entity(span.type, offset, length, **span.details))
    return text[first:last], tuple(entities[:MAX_ENTITIES])
