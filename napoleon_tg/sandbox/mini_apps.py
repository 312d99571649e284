"""The signed data with which Telegram opens a Mini App, and a stand-in for the script that it gives to one."""

import base64
import hashlib
import hmac
import json
from pathlib import Path
from urllib.parse import quote, urlencode

from .errors import Json
from .messages import User

SCRIPT = Path(__file__).with_name("telegram-web-app.js")


def launch_data(user: User, token: str, now: float) -> str:
    """It has the traps of the real data: an escaped slash, an empty value, and a `signature` under the hash."""
    about = {"last_name": ""} | user.to_json() | {"photo_url": f"https://t.me/i/userpic/320/{user.id}.svg"}
    del about["is_bot"]
    noise = hashlib.sha512(f"{user.id} {now}".encode()).digest()
    fields = {
        "query_id": base64.urlsafe_b64encode(noise[:18]).decode(),
        "user": json.dumps(about, ensure_ascii=False, separators=(",", ":")).replace("/", "\\/"),
        "auth_date": str(int(now)),
        "signature": base64.urlsafe_b64encode(noise).decode().rstrip("="),
    }
    key = hmac.new(b"WebAppData", token.encode(), hashlib.sha256).digest()
    lines = sorted(f"{name}={value}".encode(errors="ignore") for name, value in fields.items())
    fields["hash"] = hmac.new(key, b"\n".join(lines), hashlib.sha256).hexdigest()
    return urlencode(fields, quote_via=quote, errors="ignore")


def launch_address(address: str, data: str, platform: str, version: str, theme: Json) -> str:
    fields = {
        "tgWebAppData": data,
        "tgWebAppVersion": version,
        "tgWebAppPlatform": platform,
        "tgWebAppThemeParams": json.dumps(theme),
    }
    return f"{address}#{urlencode(fields, quote_via=quote)}"
