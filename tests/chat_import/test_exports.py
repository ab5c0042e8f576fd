"""Each app's export, as that app writes it."""

import json
import struct
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest
import time_machine

from app.chat_import.formats import files
from app.chat_import.formats.times import Stamp
from app.core import i18n
from app.core.errors import BadInput, TooLarge
from tests.agenda.test_timetables import zipped

ZONE = ZoneInfo("Asia/Shanghai")
AT = int(datetime(2026, 3, 25, 14, 30, tzinfo=ZONE).timestamp())
TALK = [("韩梅", "03-25 14:30", "场地订三楼"), ("Tom Ash", "03-25 14:32", "OK & thanks")]


@pytest.fixture(autouse=True)
def _at_noon_in_shanghai(_same_start):
    i18n.set_reader(i18n.Reader("en", ZONE))
    with time_machine.travel(datetime(2026, 11, 3, 4, tzinfo=UTC), tick=False):
        yield


def read(content, name="", **options):
    text = json.dumps(content) if isinstance(content, dict | list) else content
    return files.read(text if isinstance(text, bytes) else text.encode(), name, **options)


def said(content, name="", clock="%m-%d %H:%M", **options):
    return [
        (line.sender, at.astimezone(ZONE).strftime(clock), line.text)
        for line, at in read(content, name, **options).messages
    ]


def left_out(content):
    return {line.where: line.problem for line in read(content).unreadable}


def feishu(number, author, kind, body, **more):
    return {
        "message_id": f"om_{number}",
        "msg_type": kind,
        "create_time": str((AT + 120 * number) * 1000),
        "sender": {"id": author, "id_type": "open_id", "sender_type": "user"},
        "body": {"content": json.dumps(body)},
        **more,
    }


def slack(minutes, user, text, **more):
    ts = f"{AT + 60 * minutes}.000100"
    return {"type": "message", "user": user, "ts": ts, "text": text, **more}


CLI = [
    {"message_id": id_, "msg_type": "text", "create_time": f"2026-{at}", "content": text}
    | {"sender": {"id": "ou_1", "name": name}}
    for id_, (name, at, text) in enumerate(TALK)
]
EXPORTS = {
    "Minutes": "2026年3月25日 下午 2:30|3分钟\n\n关键词:\n场地\n\n文字记录:\n"
    "韩梅 00:04\n场地订三楼\n\nTom Ash 02:10\nOK & thanks",
    "Minutes by API": "2026-03-25 14:29:00 CST|4min 2s\n\nKeywords:\nvenue\n\n"
    "韩梅 00:01:04.160 \n场地订三楼\n\nTom Ash 00:03:10.000 \nOK & thanks",
    "Minutes in English": "March 25, 2026 2:30 PM|3min\n\nKeywords:\nvenue\n\nTranscript:\n"
    "韩梅 00:04\n场地订三楼\n\nTom Ash 02:10\nOK & thanks",
    "Tencent Meeting": "会议时间：2026-03-25 14:30\n\n"
    "韩梅(00:00:04): 场地订三楼\n\nTom Ash(00:02:10): OK & thanks",
    "Zoom captions": "2026-03-25\n[韩梅] 14:30:04\n场地订三楼\n\n[Tom Ash] 14:32:00\nOK & thanks",
    "Zoom chat": "2026-03-25 14:30:04 From 韩梅 To Everyone:\n\t场地订三楼\n\n"
    "2026-03-25 14:32:00 From  Tom Ash  to  韩梅(Direct Message) : OK & thanks",
    "Feishu CLI": {"ok": True, "data": {"messages": CLI[::-1]}},
    "Feishu CLI thread": {"data": {"messages": [CLI[0] | {"thread_replies": CLI[1:]}]}},
    "Feishu CLI pages": "\n".join(json.dumps({"data": {"items": [each]}}) for each in CLI),
    "Feishu CLI table": "content,create_time,msg_type,sender.id,sender.name\n"
    "场地订三楼,2026-03-25 14:30,text,ou_1,韩梅\nOK & thanks,2026-03-25 14:32,text,ou_2,Tom Ash",
    "WeChatMsg": "localId,Type,IsSender,CreateTime,StrContent,Remark,NickName,Sender\n"
    f"1,1,0,{AT},场地订三楼,韩梅,梅子,mei88\n2,3,0,{AT},<msg><img/></msg>,韩梅,梅子,mei88\n"
    f"3,10000,0,{AT},撤回了一条消息,,,\n"
    f"4,49,1,{AT + 120},<msg><title>OK &amp; thanks</title></msg>,,Tom Ash,wxid_t",
    "chatlog": "Time,SenderName,Sender,TalkerName,Talker,Content\n"
    "2026-03-25 14:30:00,韩梅,wxid_m,筹备,1@chatroom,场地订三楼\n"
    "2026-03-25 14:32:00,Tom Ash,wxid_t,筹备,1@chatroom,OK & thanks",
    "a remark that is no name": "发言人,时间,内容,备注\n"
    "韩梅,2026-03-25 14:30,场地订三楼,重要\nTom Ash,2026-03-25 14:32,OK & thanks,",
    "QQ exporter": {
        "chatInfo": {"name": "筹备"},
        "messages": [
            {"timestamp": (AT + 120 * n) * 1000, "sender": {"uin": "12345", "name": name}}
            | {"content": {"text": text, "html": "<b>", "resources": []}, "system": False}
            for n, (name, _at, text) in enumerate(TALK)
        ],
    },
    "QQ text": "消息分组:我的群聊\n====\n消息对象:筹备\n====\n\n"
    "2026-03-25 14:30:00 【管理员】韩梅(123456)\n场地订三楼\n\n"
    "2026-03-25 14:31:00 系统消息(10000)\n有人加入本群\n\n"
    "2026-03-25 14:32:00 Tom Ash<tom@example.com>\nOK & thanks\n",
    "QQ with a friend": "2026-03-25 14:30:00 韩梅\n场地订三楼\n\n"
    "2026-03-25 14:32:00 Tom Ash\nOK & thanks",
    "QQ pasted": "韩梅: 03-25 14:30:00\n场地订三楼\n\nTom Ash: 03-25 14:32:00\nOK & thanks",
    "Slack": [
        slack(0, "U01MEI", "场地订三楼", user_profile={"real_name": "韩梅"}),
        slack(1, "U02TOM", "joined", subtype="channel_join", user_profile={"real_name": "Tom Ash"}),
        slack(2, "U02TOM", "OK &amp; thanks"),
    ],
    "Telegram": {
        "name": "筹备",
        "messages": [
            {"id": 1, "type": "service", "date": "2026-03-25T14:00:00", "actor": "韩梅"},
            {"id": 2, "date": "2026-03-25T07:30:00", "date_unixtime": str(AT), "from": "韩梅"}
            | {"text": ["场地订", {"type": "bold", "text": "三楼"}]},
            {"id": 3, "date": "2026-03-25T14:32:00", "from": "Tom Ash", "text": "OK & thanks"},
        ],
    },
    "Telegram pasted": "韩梅, [25.03.2026 14:30]\n场地订三楼\n\n"
    "Tom Ash, [25 Mar 2026 at 2:32:00 PM]:\nOK & thanks",
    "WhatsApp zip": zipped(
        {
            "a.jpg": "",
            "_chat.txt": "[25/3/26, 14:00:00] 筹备: \u200eMessages are end-to-end encrypted.\n"
            "[25/3/26, 14:30:00] ~\u202f韩梅: 场地订三楼\n"
            "\u200e[25/3/26, 14:32:00] \u202aTom Ash\u202c: OK & thanks",
        }
    ),
}


@pytest.mark.parametrize("app", EXPORTS)
def test_each_export_gives_the_same_talk(app):
    assert said(EXPORTS[app]) == TALK


@pytest.mark.parametrize(
    "stamp",
    [
        "3/25/26, 2:{}\u202fPM -",
        "25/3/2026, 2:{} p.\xa0m. -",
        "[25/3/26, 2:{}:00 p.\u202fm.]",
        "25.03.26, 2:{} nachm. -",
        "25/03/2026 à 14:{} -",
        "25/03/26 14.{} -",
        "25.3.2026 klo 14.{} -",
        "25-03-2026 14:{} -",
        "25/03/2026 2:{} da tarde -",
        "2026/3/25 下午2:{} -",
        "[2026/3/25 下午2:{}:00]",
        "2026. 3. 25. 오후 2:{} -",
        "[2:{} PM, 3/25/2026]",
    ],
)
def test_whatsapp_in_its_locales(stamp):
    rows = [f"{stamp.format(at[-2:])} {name}: {text}" for name, at, text in TALK]
    if stamp.endswith("-"):
        rows.insert(1, f"{stamp.format(31)} Tom Ash joined, using a link")
        assert left_out("\n".join(rows)) == {"Line 2": "It is a system message."}
    assert said("\n".join(rows)) == TALK


def test_a_date_with_dots_has_the_day_first():
    assert said("Mei, [04.03.2026 09:00]\nhi") == [("Mei", "03-04 09:00", "hi")]


@pytest.mark.parametrize(
    "text",
    [
        "WEBVTT\n\nNOTE by a tool\n\na1/7-0\n00:04.000 --> 00:06.000\n<v 韩梅>场地订\n三楼</v>\n\n"
        "a1/8-0\n0:2:10.0 --> 0:2:12.5 align:start\n<v.loud Tom Ash>OK &amp;\n<i>thanks</i></v>",
        "WEBVTT\n\n1\n00:00:04.000 --> 00:00:06.000\n韩梅: 场地订三楼\n\n"
        "2\n00:02:10.000 --> 00:02:12.000\n\x1b[32mTom\xa0Ash: OK & thanks",
        "1\n00:00:04,000 --> 00:00:06,000\n韩梅：场地订三楼\n\n"
        "2\n00:02:10,000 --> 00:02:12,000\n[Tom Ash] OK & thanks",
        "0:00:04.000,0:00:06.000\n韩梅: 场地订三楼\n\n"
        "0:02:10.000,0:02:12.000\nTom Ash: OK & thanks",
        "00:00:04\t韩梅:\t场地订三楼\n00:02:10\tTom Ash:\tOK & thanks",
        "韩梅  0:04\n场地订三楼\n\nTom Ash  2:10\nOK & thanks",
    ],
)
def test_a_recording_counts_from_its_start(text):
    assert said(text, began=Stamp(date(2026, 3, 25), time(14, 30))) == TALK
    assert said(text, "GMT20260325-063000_Recording.txt") == TALK
    assert [at for _name, at, _text in said(text)] == ["11-03 11:57", "11-03 12:00"]
    assert read(text).is_undated


def test_offsets_pass_what_a_clock_shows():
    text = (
        "2026年3月25日 上午 9:00|2小时\n\n文字记录:\n说话人 1 31:05\n改到 10:00\n\n甲 01:02:03\n好"
    )
    assert said(text, clock="%X") == [
        ("说话人 1", "09:31:05", "改到 10:00"),
        ("甲", "10:02:03", "好"),
    ]
    assert left_out(text) == {}


def test_cues_with_no_name_and_broken_ones():
    def srt(*texts):
        cue = "{0}\n00:00:0{0},000 --> 00:00:09,000\n{1}\n"
        return "\n".join(cue.format(*each) for each in enumerate(texts, 1))

    def speakers(*texts):
        return [name for name, _at, _text in said(srt(*texts))]

    assert speakers("Ann: we go", "on Friday", "Bo: yes") == ["Ann", "Ann", "Bo"]
    assert speakers("Ann: we go", "Ann: on Friday", "yes") == ["Ann", "Ann", ""]
    assert speakers("we go", "she said: Friday", "yes") == ["", "", ""]
    assert left_out(srt("a", "b", "c").replace("02,000", "xx")) == {
        "Line 6": "Its times cannot be read."
    }


@pytest.mark.parametrize("mention", ["上线时间 2027-01-15 10:00", "发布会 2026-04-15 10:00"])
@pytest.mark.parametrize("gap", ["\n", " "])
def test_a_time_that_is_mentioned_is_no_speaker(mention, gap):
    rows = [f"{name} 2026-{at}{gap}{text}" for name, at, text in TALK]
    tail = f"\n{mention}\n别迟到" if gap == "\n" else f"\n{mention} 开始"
    assert said(f"{rows[0]}{tail}\n{rows[1]}") == [(*TALK[0][:2], TALK[0][2] + tail), TALK[1]]


def test_feishus_api_gives_rich_text_and_the_names_that_it_knows():
    post = [
        [{"tag": "text", "text": "见"}, {"tag": "a", "text": "表", "href": "https://a.example"}]
    ]
    post += [[{"tag": "at", "user_id": "@_user_1", "user_name": ""}, {"tag": "text", "text": "看"}]]
    mei = [{"key": "@_user_1", "id": "ou_mei", "name": "韩梅"}]
    items = [
        feishu(0, "ou_mei", "text", {"text": "订三楼"}),
        feishu(1, "ou_tom", "post", {"title": "安排", "content": post}, mentions=mei),
        feishu(2, "ou_tom", "image", {"image_key": "img_1"}),
        feishu(3, "ou_tom", "text", {"text": "secret"}, deleted=True),
    ]
    export = {"code": 0, "msg": "success", "data": {"items": items}}
    assert said(export) == [
        ("韩梅", "03-25 14:30", "订三楼"),
        ("ou_tom", "03-25 14:32", "安排\n见表 (https://a.example)\n@韩梅 看"),
    ]
    assert left_out(export) == {"Line 3": "It has no text.", "Line 4": "It was recalled."}
    assert said({"code": 230002, "msg": "Bot is not in the chat"}) == []


def test_a_slack_archive_gives_its_public_channels_or_the_one_asked_for():
    users = [{"id": "U01MEI", "profile": {"real_name": "韩梅"}}, {"id": "U02TOM", "name": "tom"}]
    parts = {
        "users.json": users,
        "channels.json": [{"name": "general"}, {"name": "venue"}],
        "general/2026-03-25.json": [slack(2, "U02TOM", "<@U01MEI> see <https://a.example|this>")],
        "venue/2026-03-25.json": [slack(0, "U01MEI", "<三楼>")],
        "D01/2026-03-25.json": [slack(1, "U01MEI", "between us")],
    }
    data = zipped({name: json.dumps(each) for name, each in parts.items()})
    assert said(data) == [
        ("韩梅", "03-25 14:30", "<三楼>"),
        ("tom", "03-25 14:32", "@韩梅 see this (https://a.example)"),
    ]
    assert list(left_out(data)) == ["D01"]
    assert said(data, channel="D01") == [("韩梅", "03-25 14:31", "between us")]
    with pytest.raises(BadInput, match="no channel"):
        read(data, channel="random")


def test_what_is_too_large_or_broken_is_refused():
    small = zipped({"chat.txt": "a: hi\n" * 1000})
    size = struct.pack("<I", 6000)
    with pytest.raises(TooLarge, match="unpacked"):
        read(small.replace(size, struct.pack("<I", 2**30)))
    with pytest.raises(BadInput, match="damaged"):
        read(small.replace(size, struct.pack("<I", 60)))
    with pytest.raises(BadInput, match="damaged"):
        read(small[:-30])
    with pytest.raises(BadInput, match="one chat"):
        read(zipped({"a.txt": "a: hi", "b.txt": "b: ho"}))
    with pytest.raises(TooLarge, match="too many lines"):
        read("a: hi\n" * 1_100_000)
    with pytest.raises(BadInput, match="whole account"):
        read({"chats": {"list": []}})
