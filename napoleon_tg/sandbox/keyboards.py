"""Inline keyboards, checked against Telegram's limits."""

from .errors import Json, bad_request, malformed
from .formatting import LINK
from .messages import Button, ButtonRows

MAX_ROW = 8
MAX_BUTTONS = 100
MAX_BYTES = 10_000
MAX_DATA_BYTES = 64
_FIELDS = {"text", "callback_data", "url", "style", "web_app"}


def parse_keyboard(markup: Json | None, *, private: bool = True, plain_http: bool = False) -> ButtonRows:
    """`plain_http` says whether a Mini App may have an address without TLS."""
    if not markup:
        return ()
    rows = markup.get("inline_keyboard")
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise malformed('field "inline_keyboard" of the InlineKeyboardMarkup must be an Array of Arrays')
    keyboard = tuple(tuple(map(_parse_button, row)) for row in rows if row)
    buttons = [button for row in keyboard for button in row]
    for address in filter(None, (button.web_app for button in buttons)):
        _check_app(address, private, plain_http)
    labels_and_data = [button.text + (button.callback_data or button.url or button.web_app or "") for button in buttons]
    if (
        any(len(row) > MAX_ROW for row in keyboard)
        or len(labels_and_data) > MAX_BUTTONS
        or len("".join(labels_and_data).encode()) > MAX_BYTES
    ):
        raise malformed("reply markup is too long")
    return keyboard


def _check_app(address: str, private: bool, plain_http: bool) -> None:
    """A bad address is the host's mistake, so it does not count as a malformed call."""
    invalid = f"inline keyboard button Web App URL '{address}' is invalid"
    if not address.startswith("https://") and not (plain_http and address.startswith("http://")):
        raise bad_request(f"{invalid}: Only HTTPS links are allowed")
    if not LINK.fullmatch(address):
        raise bad_request(f"{invalid}: Wrong HTTP URL")
    if not private:
        raise malformed("BUTTON_TYPE_INVALID")


def _parse_button(fields: object) -> Button:
    if not isinstance(fields, dict):
        raise malformed("can't parse inline keyboard button: InlineKeyboardButton must be an Object")
    if "web_app" in fields:
        if not isinstance(app := fields["web_app"], dict) or app.keys() != {"url"}:
            raise malformed('can\'t parse inline keyboard button: Field "web_app" must be an Object with a "url"')
        fields = fields | {"web_app": app["url"]}
    for name, value in fields.items():
        if name not in _FIELDS:
            raise malformed(f'the sandbox does not support the button field "{name}"')
        if not isinstance(value, str):
            raise malformed(f'can\'t parse inline keyboard button: Field "{name}" must be of type String')
    if not fields.get("text"):
        raise malformed("can't parse inline keyboard button: Can't find field \"text\"")
    button = Button(**fields)
    if button.style not in (None, "primary", "success", "danger"):
        raise malformed("can't parse inline keyboard button: Invalid button style specified")
    if sum(map(bool, (button.url, button.callback_data, button.web_app))) != 1:
        raise malformed("can't parse inline keyboard button: Text buttons are unallowed in the inline keyboard")
    if button.callback_data and len(button.callback_data.encode()) > MAX_DATA_BYTES:
        raise malformed("BUTTON_DATA_INVALID")
    if button.url and not LINK.fullmatch(button.url):
        raise malformed(f"inline keyboard button URL '{button.url}' is invalid: Wrong HTTP URL")
    return button
