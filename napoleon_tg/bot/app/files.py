"""The page's files and words, compressed once, and the policy under which a browser runs them."""

import gzip
import hashlib
from importlib.resources import files
from pathlib import PurePath
from typing import NamedTuple

import msgspec
from aiohttp import web

from ...screens import LANGUAGES, words
from ...screens.app.page_words import page_words

INDEX = "index.html"

_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".json": "application/json",
}


class Embedding(NamedTuple):
    """Where the script that talks to Telegram's app comes from, and who may put the page in a frame."""

    script: str
    framed_by: str
    host: str | None = None
    """The one network address on which to serve it, as the demo does. None stands for all."""

    @property
    def policy(self) -> str:
        return (
            f"default-src 'none'; script-src 'self' {self.script}; style-src 'self'; img-src 'self' data:; "
            f"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors {self.framed_by}"
        )


TELEGRAM = Embedding("https://telegram.org/js/telegram-web-app.js", "https://web.telegram.org https://*.telegram.org")


class File:
    def __init__(self, name: str, content: bytes, embedding: Embedding) -> None:
        self.content, self.compressed = content, gzip.compress(content, mtime=0)
        self._tag = hashlib.sha256(content + embedding.policy.encode()).hexdigest()[:20]
        self._headers = {
            "Content-Type": f"{_TYPES[PurePath(name).suffix]}; charset=utf-8",
            "Content-Security-Policy": embedding.policy,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cache-Control": "no-cache",
            "Vary": "Accept-Encoding",
            "ETag": f'W/"{self._tag}"',
        }

    async def serve(self, request: web.Request) -> web.Response:
        if any(tag.value == self._tag for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=self._headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=self.compressed, headers=self._headers | {"Content-Encoding": "gzip"})
        return web.Response(body=self.content, headers=self._headers)


def page_files(embedding: Embedding) -> dict[str, File]:
    folder = files(__package__) / "page"
    contents = {entry.name: entry.read_bytes() for entry in folder.iterdir() if PurePath(entry.name).suffix in _TYPES}
    contents[INDEX] = contents[INDEX].replace(TELEGRAM.script.encode(), embedding.script.encode())
    return {name: File(name, content, embedding) for name, content in contents.items()}


def word_files(embedding: Embedding) -> dict[str, File]:
    """The page's words, by language."""
    return {code: File("words.json", msgspec.json.encode(page_words(words(code))), embedding) for code in LANGUAGES}
