from tests.desk import at
from tests.feishu.talking import Talk, buttons
from tests.working import drain


def labels(card):
    return [button["text"]["content"] for button in buttons(card.content)]


def test_a_group_picks_a_time_and_the_guest_answers_in_private(team, lark, admin, model):
    mei, tom, _li = team
    talk = Talk(lark, mei.person, tom.person, admin)
    tom.person.set(share_busy=None, password_hash=None)
    model.connect(mei.person)
    wish = {"title": "Review", "people": ["@Tom"], "window_start": "2026-03-03"}
    model.will({"changes": [{"name": "arrange_meeting", "args": wish}]})

    card, _proposal = talk.propose("find an hour with Tom from tomorrow")
    assert labels(card)[:2] == ["Tue 3 Mar 09:00–10:00", "Wed 4 Mar 09:00–10:00"]
    assert "Only Mei can decide" in talk.click(card, 1, by="ou_admin")["toast"]["content"]
    talk.click(card, 1)
    drain()

    direct = {labels(sent)[0]: sent for sent in lark.sent if sent.receive_id == "ou_b"}
    assert sorted(direct) == ["Accept", "Share"]
    assert talk.click(direct["Accept"], 1, by="ou_b")["toast"]["content"] == "You declined."
    talk.click(direct["Share"], by="ou_b")
    window = {"from": at("Wed 00:00"), "to": at("Thu 00:00")}
    [event] = tom.api.data("GET", "/schedule/events", **window)["items"]
    assert (event["rsvp"], tom.person.user.share_busy) == ("declined", True)
