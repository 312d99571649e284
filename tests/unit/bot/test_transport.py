"""One broken character in a reply must not block the whole batch of updates."""

import pytest
from telegram.error import NetworkError

from napoleon_tg.bot.api.transport import Transport


@pytest.mark.parametrize(
    ("written", "read"), [("Città".encode(), "Città"), (b"A\xff", "A\ufffd"), (rb"A\ud83c", "A\ud83c")], ids=ascii
)
def test_a_reply_is_read_even_if_a_name_in_it_is_broken(written, read):
    assert Transport.parse_json_payload(b'{"name": "%s"}' % written) == {"name": read}


@pytest.mark.parametrize("payload", [b"", b"{", b"[1]", b"[" * 100_000], ids=len)
def test_a_reply_that_is_no_json_object_is_a_network_error(payload):
    with pytest.raises(NetworkError, match="not JSON"):
        Transport.parse_json_payload(payload)
