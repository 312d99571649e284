"""Reads variables from the environment, and from `.env` in the current folder."""

import io
import os
import re
from pathlib import Path
from urllib.request import getproxies_environment

import webencodings
from dotenv.parser import parse_stream

from ..errors import Fatal

ENV_FILE = Path(".env")


def from_environment() -> dict[str, str]:
    """Proxy variables may also be in lower case. As in other programs, the lower-case one wins."""
    others = {name: value for name, value in os.environ.items() if not name.upper().endswith("_PROXY")}
    proxies = {f"{kind.upper()}_PROXY": value for kind, value in getproxies_environment().items()}
    return _given(others | {name: value.encode(errors="replace").decode() for name, value in proxies.items()})


def from_lines(lines: list[tuple[str, str]]) -> dict[str, str]:
    return _given(dict(lines))


def file_lines() -> list[tuple[str, str]]:
    """The names and values in `.env`.

    python-dotenv's own loader would ignore a byte-order mark, expand `$`, and skip a bad line without an error.
    """
    try:
        text, _ = webencodings.decode(ENV_FILE.read_bytes(), "utf-8", errors="strict")
    except (FileNotFoundError, IsADirectoryError):  # A folder named .env is someone's virtual environment.
        return []
    except OSError as error:
        raise Fatal(f"Cannot read .env ({error.strerror}): let this user read it, or remove it.") from None
    except UnicodeError:
        raise Fatal("Cannot read the text of .env: save it as UTF-8.") from None
    lines = []
    for line in parse_stream(io.StringIO(text, newline=None)):
        if line.error or (line.key and (line.value is None or not re.fullmatch(r"[\w.-]+", line.key))):
            # The parser counts the blank lines before a statement as part of it.
            written = line.original.string
            number = line.original.line + written[: -len(written.lstrip())].count("\n")
            raise Fatal(
                f"Line {number} of .env is not NAME=value: mend it, or start it with # to leave it out. "
                "If the file looks right, save it as UTF-8."
            )
        if line.key and line.value is not None:
            lines.append((line.key.upper(), line.value))
    return lines


def _given(values: dict[str, str]) -> dict[str, str]:
    """Strips spaces, and the quotes that `docker run --env-file` and Windows' `set` leave on a value."""
    bare = {name: re.sub(r"""^(["'])(.*)\1$""", r"\2", value.strip()).strip() for name, value in values.items()}
    return {name: value for name, value in bare.items() if value}
