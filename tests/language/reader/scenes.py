"""A week to talk about, and answers written briefly enough to compare."""

from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from app.language.answer import Answer
from app.language.reader.answers import read
from app.language.scene import EarlierMessage, Scene, SceneEvent, SceneTask, WaitingCard

ZONE = ZoneInfo("Asia/Shanghai")


def at(words):
    return datetime.fromisoformat(f"2030-{words}").replace(tzinfo=ZONE)


def event(handle, title, start, minutes=60, **more):
    return SceneEvent(handle, title, at(start), at(start) + timedelta(minutes=minutes), **more)


MONDAY = at("05-06 09:00")
WEEK = Scene(
    now=MONDAY,
    speaker="Lin",
    tasks=(
        SceneTask("t1", "写开题报告", at("05-10 18:00"), sections=3),
        SceneTask("t2", "交水电费", at("05-08 23:59")),
        SceneTask("t3", "Renew car insurance", at("05-15 12:00")),
        SceneTask("t4", "整理访谈记录"),
    ),
    events=(
        event("e1", "产品周会", "05-07 10:00"),
        event("e2", "羽毛球", "05-07 19:00", 120),
        event("e3", "供应商面谈", "05-08 14:00"),
        event("e4", "Budget review", "05-09 09:30"),
        event("e5", "Lunch with Omar", "05-09 12:00"),
        event("e6", "Omar 1:1", "05-09 16:00", 30),
        event("e7", "钢琴课", "05-11 10:00", series="s"),
        event("e8", "钢琴课", "05-18 10:00", series="s"),
    ),
)


def brief(answer: Answer):
    """Each change and lookup as its name and its arguments' values, without the year."""
    parts = (*answer.changes, *answer.lookups)
    lines = (" ".join([part.name, *map(str, part.args.values())]) for part in parts)
    return "; ".join(lines).replace("2030-", "")


def talk(*messages, scene=WEEK):
    """The last answer. Each one before it leaves its card waiting."""
    for text in messages:
        answer = read(text, scene)
        card = WaitingCard("", answer.changes) if answer.changes else scene.card
        scene = replace(scene, card=card, talk=(*scene.talk, EarlierMessage("Lin", text)))
    return answer
