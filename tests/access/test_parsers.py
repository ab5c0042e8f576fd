"""Whatever is typed, uploaded or streamed, a parser answers or refuses.

Inputs are splices of real ones, which reach further than random text. ICS files and Feishu's
contents and frames have such tests beside their other ones.
"""

import json
import re
import signal
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from app import language
from app.agenda.profile import profile_of
from app.agenda.timetables import service as timetables
from app.chat_import.formats import files
from app.chat_import.formats.times import Stamp
from app.core.errors import Refusal
from app.language import numbers, reader, times
from app.language.decisions import finder
from app.language.decisions.shapes import Passage, TalkLine
from app.llm.client import ModelReply
from app.llm.fastgpt import Transcript
from app.llm.problems import NoAnswer
from tests.access.world import EXAMPLES
from tests.fake_model import streamed, whole
from tests.language.reader.scenes import WEEK

SAMPLES = Path(language.__file__).parent / "samples"
NOW = datetime(2028, 2, 29, 23, 30, tzinfo=ZoneInfo("America/New_York"))
ODD = [
    *("0", "00", "13", "24", "31", "60", "99", "9999", "0001", "9" * 12, "9" * 4400, "-1", "1.5"),
    *("零", "半", "十十", "九千万", "²", "٣", "①", "İ", "ß", "😀", "\u200b", "\ue000"),
    *(" ", "\n", "\r", "\t", ",", "，", ":", "-", "~", "/", '"', "(", "）", "[", "{", "<", "\\"),
]
WEEKS = ["1-16周", "第1,3,5-9周(单)", "2-18双周", "weeks 1-8, 10 (odd)", "第三至十二周", "1~16(周)"]
TABLES = [
    "课程,星期,节次,周次,地点\n高等数学,周一,1-2节,1-16周,A101\n英语,3,第3-4节,2-8周(双),B2",
    "Course,Date,Start,End,Room\nOptics,2026-03-04,09:00,10:30,E1",
    "节次,星期一,星期二,星期三\n第1-2节 08:00-09:40,高数 1-16周 A101,,英语{第1-8周}\n3-4,,物理,",
    '<table><tr><th>节次<th>周一<th>周二<th>周三<tr><td>1<td rowspan="2" colspan="1">高数<br>'
    "(1-2节)1-16周<td><td><tr><td>2<td>英语 3-9周<td></table>",
]
CHATS = [
    "小王 2026-03-02 09:15:00\n用 MySQL 吧\n\n小李 昨天 下午3:20\n好",
    "[3/2/26, 9:15:00 AM] Ann: Hello\n13/2/2026, 21:15 - Bo: Yes",
    "WEBVTT\n\n00:00:01.000 --> 00:00:04.000\n<v Ann>Shall we start?",
    "2026年3月2日 下午 2:30|5分钟\n\n文字记录:\n小王 00:08\n好\n\n说话人 2 05:40\n行",
    "1\n00:00:01,000 --> 00:00:04,000\nAnn: Shall we start?",
    '{"data": {"items": [{"msg_type": "text", "sender": {"id": "a"}, "body": {"content": "1"}}]}}',
    "sender,time,text\nAnn,2026-03-02T09:15:00+08:00,Hello\nBo,1772414100,Yes",
    '[{"id": 1, "sender": "Ann", "time": 1772414100000, "text": "Hello"}]',
]
CALL = {"tool_calls": [{"index": 0, "id": "c", "function": {"name": "f", "arguments": '{"a":1}'}}]}
STREAMS = [
    *(b"".join(raw.pieces).decode() for raw in (streamed("<think>", "Hi", CALL), whole("Hi"))),
    'event: flowResponses\ndata: [{"inputTokens": 3, "outputTokens": 1}]\n\n',
    'event: toolCall\ndata: {"tool": {"id": "1", "params": "{}"}}\n\n',
    'event: interactive\ndata: {"interactive": {"params": {"description": "Which?"}}}\n\n',
    'event: error\ndata: {"statusText": "unAuthApiKey", "code": 514}\n\n',
]


def samples(name, field):
    lines = (SAMPLES / name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line)[field] for line in lines]


@st.composite
def splices(draw, texts):
    """One of the texts, with numbers changed, and pieces dropped, repeated or brought in."""
    dice = draw(st.randoms(use_true_random=True))
    pieces = re.findall(r"\d+|[A-Za-z]+|.", dice.choice(texts), re.S)
    for _ in range(dice.randint(1, 4)):
        numbers = [place for place, piece in enumerate(pieces) if piece.isnumeric()]
        if numbers and dice.random() < 0.5:
            pieces[dice.choice(numbers)] = dice.choice(ODD[:20])
            continue
        place = dice.randint(0, len(pieces))
        repeated = "".join(pieces[place : place + 2])[:20] * 200
        new = dice.choice(["", dice.choice(ODD), dice.choice(texts), repeated])
        pieces[place : place + dice.randint(0, 2)] = [new]
    return "".join(pieces)


class Hung(BaseException):
    pass


@contextmanager
def answered_or(refusal):
    """Counts processor time, so a busy machine is not taken for a hang."""

    def give_up(*_signal):
        raise Hung

    before = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, 20)
    try:
        with suppress(refusal):
            yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


many = settings(max_examples=50 * EXAMPLES)


@many
@given(splices(samples("times.jsonl", "phrase")))
def test_any_time_phrase(text):
    with answered_or(()):
        times.scan(text, NOW)


@many
@given(splices(samples("utterances.jsonl", "text")))
def test_any_command(text):
    with answered_or(()):
        reader.read(text, replace(WEEK, now=NOW))


TALK = samples("chats/software.jsonl", "text") + samples("chats/bakery.jsonl", "text")


@settings(max_examples=15 * EXAMPLES)
@given(st.lists(splices(TALK), min_size=3, max_size=6))
def test_any_talk_gives_only_findings_that_quote_it(texts):
    lines = [
        TalkLine(str(number), "AB"[number % 2], NOW + timedelta(minutes=number), text)
        for number, text in enumerate(texts)
    ]
    with answered_or(()):
        for finding in finder.find([Passage(tuple(lines))], []).findings:
            assert all(any(quote.text in text for text in texts) for quote in finding.quotes)


@many
@given(splices(WEEKS))
def test_any_week_spec_gives_weeks_in_order(text):
    with answered_or(()):
        weeks = numbers.week_list(text) or []
    assert weeks == sorted({week for week in weeks if 0 < week < 100})


@many
@given(text=splices(TABLES))
def test_any_timetable(owner, text):
    with answered_or(Refusal):
        timetable = timetables.read(text.encode())
        timetables.to_calendar(timetable, date(2026, 3, 2), profile_of(owner.actor))


@many
@given(splices(CHATS), st.sampled_from([None, date(2026, 3, 2)]))
def test_any_chat_log(text, day):
    with answered_or(Refusal):
        files.read(text.encode(), "chat.txt", Stamp(day))


@many
@given(splices(STREAMS))
def test_any_model_stream(text):
    with answered_or(NoAnswer):
        reply = ModelReply()
        list(reply.read([text.encode()]))
        reply.completion(0)
    with answered_or(NoAnswer):
        list(Transcript().read([text.encode()], ModelReply()))
