"""Pictures in a turn: how they come in, who sees them, what they cause and when they go."""

import os
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

from app.accounts import projects
from app.agenda.models import Event
from app.agui import runs
from app.assistant import api
from app.conversations import log, pictures
from app.conversations.models import Message, Picture
from app.core.db import db
from app.core.settings import Settings, settings
from app.data import backup, export, restore
from app.data.backup import connected
from app.proposals.models import Proposal, ProposalStatus
from app.tasks.models import Task
from tests.chatting import Chat
from tests.desk import at, count
from tests.fake_model import error
from tests.picturing import inline, picture, sizes_shown
from tests.working import drain

FEE = {"changes": [{"name": "create_task", "args": {"title": "Pay the fee"}}]}
OPTICS = {"title": "Optics", "weekday": 2, "start": "10:00", "end": "11:40", "place": None}


def timetable(*classes):
    args = {"classes": list(classes), "term_start": at("Mon 00:00")[:10]}
    return {"changes": [{"name": "import_timetable", "args": args}]}


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(api, "WAIT_SECONDS", 0)
    monkeypatch.setattr(runs, "WAIT_SECONDS", 0)


@pytest.fixture
def chat(desk, model):
    model.connect(desk.person, sees_pictures=True)
    return Chat(desk.person)


def show(chat, words="", data=None):
    chat.where["pictures"] = [inline(data or picture())]
    return chat.say(words)


def send_form(person, *files, words="", **fields):
    data = {"message": words, "message_id": "m1", **fields}
    data["pictures"] = [(BytesIO(one), "notice.png") for one in files]
    return person.pages.post("/assistant/new", data=data)


def stored():
    return db.session.query(Picture).one()


def preview_in(answer):
    return re.search(r"\]\((/calendar/import/\w+)\)", answer["reply"])[1]


def test_a_picture_alone_reaches_the_model_and_causes_only_a_card(chat, model):
    model.will(FEE)
    [call] = show(chat)["pending_calls"]
    assert call["args"]["title"] == "Pay the fee"
    assert sizes_shown(model.requests[0]) == [(60, 40)]
    assert count(Task) == 0


def test_a_picture_neither_approves_nor_drops_the_waiting_card(chat, model):
    model.will(FEE, {"card": "drop"}, {"card": "confirm"})
    chat.say("I must pay the fee")
    show(chat)
    show(chat, "yes")
    assert len(model.requests) == 3
    assert db.session.query(Proposal).one().status is ProposalStatus.PENDING


@pytest.mark.parametrize("has_model", [False, True])
def test_with_no_model_that_sees_the_reply_says_so_and_the_words_are_read(desk, model, has_model):
    if has_model:
        model.connect(desk.person, sees_pictures=False)
        model.will(FEE)
    chat = Chat(desk.person)
    alone = show(chat)
    assert alone["reply"].startswith("I cannot see the picture")
    assert "did not catch" not in alone["reply"]
    worded = show(chat, "Add a task: Pay the fee")
    assert "I cannot see the picture" in worded["reply"]
    assert worded["pending_calls"][0]["args"]["title"] == "Pay the fee"
    assert [sizes_shown(request) for request in model.requests] == [[]] * has_model


def test_a_model_that_fails_leaves_the_picture_named_as_unread(chat, model):
    model.otherwise = error(400)
    answer = show(chat, "Add a task: Pay the fee")
    assert "the picture was not read" in answer["reply"]
    assert answer["pending_calls"]


def test_a_photo_is_stored_small_upright_and_without_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Secret camera"
    kept = pictures.shrink(picture((8000, 6000), kind="JPEG", exif=exif))
    assert Image.open(BytesIO(kept)).size == (1500, 2000)
    assert b"Secret" not in kept


def test_what_is_transparent_becomes_white():
    kept = pictures.shrink(picture(colour=(0, 0, 0, 0), mode="RGBA"))
    assert Image.open(BytesIO(kept)).getpixel((0, 0)) == (255, 255, 255)


@pytest.mark.parametrize(
    ("files", "status", "why"),
    [
        (lambda: [b"<svg xmlns='http://www.w3.org/2000/svg'/>"], 400, "could not be read"),
        (lambda: [picture((900, 900))[:200]], 400, "could not be read"),
        (lambda: [picture(kind="TIFF")], 400, "could not be read"),
        (lambda: [picture() + bytes(pictures.MAX_BYTES)], 413, "at most 10 MB"),
        (lambda: [picture((7000, 7000), 0, mode="1")], 413, "30 megapixels"),
        (lambda: [picture()] * 5, 413, "at most 4 pictures"),
    ],
)
def test_a_bad_picture_is_refused_and_the_words_stay_in_the_form(owner, files, status, why):
    page = send_form(owner, *files(), words="From the noticeboard")
    assert page.status_code == status
    assert why in re.search(r'role="alert">(.*?)<', page.text.partition('id="composer"')[2])[1]
    assert "From the noticeboard</textarea>" in page.text
    assert count(Message) == count(Picture) == 0


def test_a_picture_is_shown_to_those_who_may_read_its_message(owner, teammate, outsider):
    project = projects.create(owner.actor, "Lab")
    sent = send_form(owner, picture(), project_id=project.id)
    send_form(owner, picture(), project_id=project.id)
    url = f"/assistant/pictures/{stored().id}"
    assert f'<img src="{url}"' in owner.pages.get(sent.location).text
    served = owner.pages.get(url)
    assert (served.mimetype, served.data) == ("image/jpeg", stored().jpeg)
    assert teammate.pages.get(url).status_code == outsider.pages.get(url).status_code == 403
    projects.add_member(owner.actor, project.id, teammate.id)
    assert teammate.pages.get(url).status_code == 200


@pytest.mark.usefixtures("each_database")
def test_a_picture_is_in_the_export_and_comes_back_from_a_backup(owner, teammate, tmp_path):
    send_form(owner, picture())
    name, jpeg = f"pictures/{stored().id}.jpg", stored().jpeg
    export.write(owner.actor, own := BytesIO())
    export.write(teammate.actor, other := BytesIO())
    assert ZipFile(own).read(name) == jpeg
    assert name not in ZipFile(other).namelist()
    db.session.remove()
    backup.write(settings(), tmp_path / "backup.zip")
    new = Settings.from_env({"CANMOU_HOME": str(tmp_path / "new")})
    restore.restore(new, tmp_path / "backup.zip")
    with connected(new.database_url) as connection:
        assert connection.exec_driver_sql("SELECT jpeg FROM message_pictures").scalar() == jpeg


def agui(person, *parts):
    said = {"id": "m1", "role": "user", "content": list(parts)}
    body = {"threadId": "t1", "runId": "r1", "messages": [said]}
    return person.api.post("/agui", json=body, buffered=True).text


def test_agui_takes_inline_pictures_past_the_usual_size_of_a_body(owner, chat, model):
    noise = BytesIO()
    Image.frombytes("RGB", (700, 700), os.urandom(3 * 700 * 700)).save(noise, "PNG")
    source = {"type": "data", "value": inline(noise.getvalue()), "mimeType": "image/png"}
    old = {"type": "binary", "mimeType": "image/png", "data": inline(picture())}
    address = {"type": "url", "value": f"data:image/png;base64,{inline(picture((9, 9)))}"}
    parts = ({"type": "image", "source": source}, old, {"type": "image", "source": address})
    model.will(FEE)
    agui(owner, *parts)
    drain()
    assert "Pay the fee" in agui(owner, *parts)
    assert sizes_shown(model.requests[0]) == [(700, 700), (60, 40), (9, 9)]


def test_agui_fetches_no_address(owner, model):
    refused = agui(owner, {"type": "image", "source": {"type": "url", "value": model.url}})
    assert "picture_not_inline" in refused
    assert (model.requests, count(Message)) == ([], 0)


def test_a_timetable_waits_in_the_import_preview(desk, chat, model):
    model.will({"reply": "Hello"}, timetable(OPTICS | {"weeks": "1-5 odd"}, {"title": "Smudge"}))
    chat.say("Hello there")
    answer = show(chat)
    offered = ["import_timetable(" in one.json["messages"][0]["content"] for one in model.requests]
    assert offered == [False, True]
    assert "1 class from the picture. 1 more could not be read" in answer["reply"]
    page = desk.pages.get(url := preview_in(answer)).text
    assert "Optics" in page
    assert "Smudge" in page
    assert count(Event) == 0

    form = {"save": "true", "term_start": at("Mon 00:00")[:10]}
    desk.pages.post(f"{url}/decide", data=form)
    window = {"from": at("Mon 00:00"), "to": at("Tue+ 00:00")}
    found = desk.api.data("GET", "/schedule/events", **window)["items"]
    assert [(one["title"], one["start"]) for one in found] == [("Optics", at("Tue 10:00"))]


def test_the_picture_is_shown_again_with_the_answer_to_a_question_about_it(chat, model):
    model.will(timetable(OPTICS), timetable(OPTICS | {"weeks": "1-16"}), {"reply": "Welcome"})
    assert "in which weeks" in show(chat)["reply"]
    assert preview_in(chat.say("weeks 1 to 16"))
    chat.say("thanks a lot")
    assert [len(sizes_shown(request)) for request in model.requests] == [1, 1, 0]


def test_no_timetable_comes_without_a_picture(chat, model):
    model.will(timetable(OPTICS | {"weeks": "1-16"}))
    assert "Send a picture" in chat.say("import my timetable")["reply"]
    assert count(Proposal) == 0


@pytest.mark.parametrize("how", ["recalled", "deleted"])
def test_a_projects_timetable_goes_on_in_private_and_goes_with_its_message(desk, chat, model, how):
    chat.where["project_id"] = projects.create(desk.person.actor, "Lab").id
    model.otherwise = timetable(OPTICS | {"weeks": "1-16"})
    answer = show(chat)
    assert "That is personal" in answer["reply"]
    assert "/calendar/import" not in answer["reply"]
    proposal = db.session.query(Proposal).one()
    assert (proposal.space_id, count(Picture)) == (desk.person.id, 2)

    if how == "recalled":
        first = db.session.query(Message).filter_by(conversation_id=answer["conversation_id"])
        log.recall(desk.person.actor, first.filter_by(position=1).one().id)
    else:
        desk.api.data("DELETE", f"/conversations/{answer['conversation_id']}")
    db.session.expire_all()
    assert (count(Picture), db.session.query(Proposal).one().seen) == (0, None)


PASTE = """async (data) => {
  const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([bytes], "pasted.png", { type: "image/png" }));
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""


def test_the_composer_keeps_words_and_pictures_through_a_refusal(owner, visit):
    page = visit(owner, f"/assistant/{Chat(owner).say('hello')['conversation_id']}")
    box = page.get_by_label("Your message")
    box.fill("From the noticeboard")
    page.evaluate(PASTE, inline(picture()))
    broken = {"name": "broken.png", "mimeType": "image/png", "buffer": b"no picture"}
    page.get_by_label("Attach a picture").set_input_files(broken)
    box.press("Enter")
    page.get_by_text("could not be read as a picture").wait_for()
    page.get_by_role("button", name="broken.png").click()
    assert box.input_value() == "From the noticeboard"
    box.press("Enter")
    page.locator(".entry-pictures img").wait_for()
    assert page.locator("#composer-pictures button").count() == 0
    assert Image.open(BytesIO(stored().jpeg)).size == (60, 40)


def test_a_picture_is_sent_without_scripts(owner, visit):
    page = visit(owner, "/assistant/new", java_script_enabled=False)
    file = {"name": "notice.png", "mimeType": "image/png", "buffer": picture()}
    page.locator("[name=pictures]").set_input_files(file)
    page.get_by_role("button", name="Send").click()
    page.locator(".entry-pictures img").wait_for()
    assert count(Picture) == 1
