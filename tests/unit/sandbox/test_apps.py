"""What a person's app does with what the server has accepted."""

import json
from urllib.parse import parse_qsl

import pytest
from telegram.error import BadRequest

BARE = "https://t.me/NapoleonBot"
LINK = f"{BARE}?start=seat"


@pytest.mark.parametrize(("text", "opened"), [(None, LINK), ("Press Start", None)])
async def test_an_answer_opens_its_link_only_if_it_has_no_text(telegram, client, ann, text, opened):
    tap = ann.tap_data(ann.chat.messages[0], "join")
    await client.answer_callback_query(tap.update.body["id"], text, url=LINK)
    assert ((await tap).url, telegram.calls[-1].params["url"]) == (opened, LINK)


def test_a_start_link_needs_no_press_in_a_chat_that_exists(ann):
    assert ann.follow(LINK, press_start=False).text == "/start seat"
    assert ann.follow(BARE) is None


@pytest.mark.parametrize(("link", "sent"), [(LINK, "/start seat"), (BARE, "/start")])
def test_a_new_or_blocked_chat_waits_for_start(telegram, ann, link, sent):
    ann.block()
    for person in (ann, telegram.person("Bo")):
        assert person.follow(link, press_start=False) is None
        assert person.chat.blocked or not person.chat.started
        assert person.follow(link).text == sent
        assert person.chat.started and not person.chat.blocked


@pytest.mark.parametrize(("noun", "field"), [("Description", "description"), ("ShortDescription", "short_description")])
async def test_a_description_is_shown_in_the_readers_language_or_else_the_general_one(telegram, api, noun, field):
    async def get(language):
        return (await api(f"getMy{noun}", language_code=language))["result"][field]

    def shown():
        readers = [telegram.person("Bo", language_code=code) for code in ("it-CH", "de", None)]
        return [reader.description(short=noun != "Description") for reader in readers]

    assert (await get(""), shown()) == ("", ["", "", ""])
    getattr(telegram, f"{field}s")[""] = "Cards"
    await api(f"setMy{noun}", language_code="it", **{field: "Carte"})
    assert shown() == ["Carte", "Cards", "Cards"]
    assert [await get(language) for language in ("it", "de", "")] == ["Carte", "", "Cards"]
    telegram.description_falls_back = True
    assert await get("de") == "Cards"
    await api(f"setMy{noun}", language_code="it")
    assert shown() == ["Cards"] * 3


async def test_topics_in_a_private_chat(client, news, ann):
    ann.send("/practice", topic=7)
    heard = (await news())[0].message
    assert (heard.message_thread_id, heard.is_topic_message) == (7, True)
    await client.send_message(ann.id, "Inside", message_thread_id=7)
    await client.send_message(ann.id, "Outside")
    assert [message.topic for message in ann.chat.bot_messages] == [7, None]
    ann.chat.delete_topic(7)
    assert ann.chat.newest("Inside") is None
    with pytest.raises(BadRequest, match="thread not found"):
        await client.send_message(ann.id, "Inside", message_thread_id=7)


async def test_mentions(telegram, news, ann):
    bo = telegram.person("B<o>")
    group = telegram.group("Club", [ann, bo])
    telegram.updates.pending.clear()
    ann.send("/stats@NapoleonBot @bruno or a@mail.it", group)
    ann.send("/stats 🎩 B<o>", group, mention=bo)
    ann.send("B<o>, is it you?", group, mention=bo)
    by_username, by_name = (update.message for update in await news())
    assert list(by_username.parse_entities(["mention"]).values()) == ["@bruno"]
    [(entity, name)] = by_name.parse_entities(["text_mention"]).items()
    assert (entity.user.id, name) == (bo.id, "B<o>")


async def test_a_mini_app_needs_https_a_dot_and_a_private_chat(telegram, refusal, ann):
    async def send(url, chat=ann.id, **more):
        markup = {"inline_keyboard": [[{"text": "App", "web_app": {"url": url}, **more}]]}
        return await refusal("sendMessage", chat_id=chat, text="Cards", reply_markup=markup)

    assert "Only HTTPS links" in await send("http://bot.example.org/")
    assert "Wrong HTTP URL" in await send("https://localhost/")
    assert "BUTTON_TYPE_INVALID" in await send("https://bot.example.org/", telegram.group("Club", [ann]).id)
    assert await send("https://bot.example.org/", callback_data="both")
    assert await send("https://bot.example.org/") is None

    address, _, fragment = ann.open_app(ann.chat.messages[-1], platform="ios").partition("#")
    launch = dict(parse_qsl(fragment))
    data = dict(parse_qsl(launch["tgWebAppData"]))
    assert (address, launch["tgWebAppPlatform"]) == ("https://bot.example.org/", "ios")
    assert json.loads(data["user"])["id"] == ann.id and r"https:\/\/" in data["user"]
    assert data.keys() == {"query_id", "user", "auth_date", "signature", "hash"}
