"""A call's parameters, from whichever encoding they came in."""

import re
from typing import Any
from urllib.parse import parse_qsl

import msgspec
from aiohttp import web

from .errors import Json, malformed, too_large

_INTEGER = re.compile(r"-?[0-9]{1,19}")


class Params:
    """Forms carry everything as strings, with JSON inside them; a JSON body has the values themselves."""

    def __init__(self, values: Json, file_names: dict[str, str] | None = None) -> None:
        self.values = values
        self.file_names = file_names or {}

    def text(self, name: str) -> str:
        value = self.values.get(name, "")
        if not isinstance(value, str | int):
            raise malformed(f"parameter {name} must be a String")
        return str(value)

    def flag(self, name: str) -> bool:
        return self.text(name).lower() in ("true", "yes", "1")

    def integer(self, name: str, default: int = 0) -> int:
        value = self.text(name)
        if value and not _INTEGER.fullmatch(value):
            raise malformed(f"parameter {name} must be an Integer")
        return int(value) if value else default

    def object(self, name: str) -> Json | None:
        value = self._decoded(name)
        if value is None or isinstance(value, dict):
            return value
        raise malformed(f"object expected as {name}")

    def array(self, name: str, of: type) -> list[Any] | None:
        value = self._decoded(name)
        if value is None or (isinstance(value, list) and all(isinstance(item, of) for item in value)):
            return value
        raise malformed(f"can't parse {name}: expected an Array of {of.__name__}")

    def _decoded(self, name: str) -> Any:
        value = self.values.get(name)
        try:
            return msgspec.json.decode(value) if isinstance(value, str) else value
        except msgspec.DecodeError:
            raise malformed(f"can't parse {name} JSON object") from None

    @property
    def chat_id(self) -> int | None:
        """The chat that the call is about, if it names one in a way that can be read."""
        value = str(self.values.get("chat_id"))
        return int(value) if _INTEGER.fullmatch(value) else None


async def read_params(request: web.Request) -> Params:
    values: Json = dict(request.query)
    file_names = {}
    try:
        if request.content_type == "multipart/form-data":
            for name, part in (await request.post()).items():
                if isinstance(part, web.FileField):
                    values[name], file_names[name] = part.file.read(), part.filename
                else:
                    values[name] = part
        elif body := await request.read():
            if request.content_type == "application/json":
                values |= msgspec.json.decode(body, type=dict[str, Any])
            else:
                values |= parse_qsl(body.decode(), keep_blank_values=True, errors="strict")
    except web.HTTPRequestEntityTooLarge:
        raise too_large() from None
    except UnicodeError:
        raise malformed("strings must be encoded in UTF-8") from None
    except (ValueError, msgspec.DecodeError):
        raise malformed("can't parse the request's body") from None
    return Params({name: value for name, value in values.items() if value is not None}, file_names)
