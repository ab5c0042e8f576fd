from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from app.language.decisions import features, finder, training, wording
from app.language.decisions.shapes import FindingKind, KnownStatement, Passage, TalkLine
from app.language.reader import linear

AT = datetime(2026, 12, 1, 10, tzinfo=ZoneInfo("Asia/Shanghai"))


def read(passages, known):
    return finder.find(passages, known).findings


def chat(*texts):
    """Each line is by somebody else."""
    return tuple(
        TalkLine(str(n), f"p{n}", AT + timedelta(minutes=n), t) for n, t in enumerate(texts)
    )


def find(*texts):
    return read([Passage(chat(*texts))], [])


def decided(*texts):
    return [finding.text for finding in find(*texts) if finding.kind is FindingKind.DECISION]


def later(olds, text):
    """What a later review finds, knowing what an earlier one did."""
    earlier = [find(old)[0] for old in olds]
    known = [KnownStatement(f.text, f.kind, f.subject, f.text, AT) for f in earlier]
    return read([Passage((TalkLine("new", "p", AT + timedelta(days=1), text),))], known)


@pytest.mark.parametrize("answer", ["行", "👌", "可以，就这么办", "+1", "好的👍🏻"])
def test_a_proposal_is_decided_by_assent_even_after_chatter(answer):
    (found,) = find("要不缓存用Redis吧", "打印机又卡纸了", answer)
    assert (found.subject, found.text) == ("缓存", "缓存用Redis")
    assert [quote.line for quote in found.quotes] == ["0", "2"]


def test_assent_goes_to_the_line_that_it_quotes():
    lines = (*chat("缓存用Redis吧", "队列用Kafka吧"), TalkLine("2", "p2", AT, "行", reply_to="0"))
    assert [f.text for f in read([Passage(lines)], [])] == ["缓存用Redis"]


def test_an_earlier_proposal_is_decided_once():
    lines = chat("缓存用Redis吧", "行", "同意")
    assert [f.text for f in read([Passage(lines[1:], lines[:1])], [])] == ["缓存用Redis"]
    assert read([Passage(lines[2:], lines[:2])], []) == []


def test_nobody_agrees_with_themselves():
    lines = (TalkLine("0", "p", AT, "缓存用Redis吧"), TalkLine("1", "p", AT, "行"))
    assert read([Passage(lines)], []) == []


@pytest.mark.parametrize(
    "texts",
    [
        ["缓存用Redis吧"],
        ["缓存用Redis吧", "不行，太贵", "好"],
        ["缓存用Redis吧", "行", "我反对"],
        ["上线改到周五了吗"],
        ["是不是决定用Redis了？", "对"],
        ["周五上线？"],
        ["如果测试不过，上线就改到下周", "行"],
        ["我决定明天收购腾讯哈哈哈"],
        ["中午就定黄焖鸡了", "👌"],
        ["中午吃啥", "就兰州那家吧", "行"],
        ["周六去爬山，就这么定了"],
        ["隔壁公司决定用Go重写"],
        ["听说上线改到下周了"],
        ["上线不会推迟"],
        ["Should we use Redis?"],
        ["If QA slips, we'll move the launch to Friday", "ok"],
        ["Acme decided to use Azure"],
        ["let's get pizza", "👍"],
        ["Let's use Redis for caching", "no way"],
    ],
)
def test_what_is_no_decision(texts):
    assert decided(*texts) == []


@pytest.mark.parametrize(
    ("old", "new", "subject"),
    [
        ("小李负责计费", "计费改由小王接手", "计费"),
        ("周五上线", "上线改到下周三", "上线"),
        ("缓存决定用Redis", "不用Redis了，换成Memcached", "缓存"),
        ("团购定在周六", "团购取消", "团购"),
        ("REQ-052 定在周五交付", "REQ-052 改到下周一", "REQ-052"),
        ("Ann owns billing", "Bob is taking over billing", "billing"),
        ("We launch on Friday", "The launch is moved to next Wednesday", "launch"),
    ],
)
def test_an_explicit_change_replaces_and_keeps_the_subject(old, new, subject):
    (found,) = later([old, "小赵负责客服"], new)
    assert (found.replaces, found.subject) == (find(old)[0].text, subject)


@pytest.mark.parametrize(
    ("olds", "new"),
    [
        (["小李负责计费"], "小李也看 logo"),
        (["小李负责计费"], "小王也看计费"),
        (["小李负责计费"], "计费改到周五"),
        (["小李负责计费"], "小李太忙，logo改由小王接手"),
        (["缓存决定用Redis"], "缓存也可以考虑Memcached"),
        (["REQ-052 定在周五交付"], "REQ-053 改到下周一"),
        (["周五上线"], "上线评审改到下周三"),
        (["周五上线"], "周五太忙，培训改到下周三"),
        (["安卓周五上线", "网页版周四上线"], "上线改到下周三"),
        (["测试环境决定用MySQL"], "生产环境改用PG"),
        (["精华版定价99元"], "普及版调到59元"),
        (["组会定在每周三"], "这周组会取消"),
    ],
)
def test_nothing_else_retires_a_decision(olds, new):
    assert [finding.replaces for finding in later(olds, new)] in ([], [None])


def test_one_share_of_the_work_is_handed_on_without_the_rest():
    billing, support, change = find("小李负责计费，小赵负责客服", "计费改由小王接手")
    assert (change.replaces, support.subject) == (billing.key, "客服")


@pytest.mark.parametrize(
    ("old", "new", "kind", "link"),
    [
        ("缓存决定用Redis", "缓存也可以考虑Memcached", FindingKind.OPTION, "about"),
        ("小李负责计费", "小李负责计费", FindingKind.RESTATED, "about"),
        ("小李负责计费", "计费做完了", FindingKind.DONE, "about"),
        ("场地还没定", "场地定在报告厅", FindingKind.DECISION, "resolves"),
        ("小李负责计费", "小王负责计费", FindingKind.DECISION, "may_replace"),
    ],
)
def test_later_words_point_at_what_is_known(old, new, kind, link):
    (found,) = later([old], new)
    assert (found.kind, getattr(found, link), found.replaces) == (kind, old, None)


def test_a_date_is_read_when_it_was_said_and_decided_is_not_done():
    (found,) = find("明天上线")
    assert (found.kind, found.due_at) == (
        FindingKind.DECISION,
        AT.replace(day=2, hour=23, minute=59),
    )


@pytest.mark.parametrize(
    ("old", "new", "day"),
    [
        ("开业定在2月6号", "开业推到12号", (2, 12)),
        ("开业定在2月6号", "开业改到3号", (2, 3)),
        ("开业定在2月27号", "开业推到3号", (3, 3)),
        ("开业定在2月2号", "开业提前到28号", (1, 28)),
        ("开业定在2月6号", "开业推到3月12号", (3, 12)),
        ("开业定在2月6号", "开业提前到明天", (12, 2)),
        ("The launch is set for February 6", "The launch is moved to the 12th", (2, 12)),
    ],
)
def test_a_day_with_no_month_is_read_from_the_date_that_it_changes(old, new, day):
    _first, change = find(old, new)
    assert (change.due_at.month, change.due_at.day) == day


def test_the_month_outlasts_a_second_change():
    assert find("开业定在2月6号", "开业推到12号", "开业推到15号")[-1].due_at.month == 2


def test_a_change_that_is_proposed_agreed_and_announced_is_found_once():
    texts = ("周会能换到周四吗", "我都行", "那周会改周四下午，地点不变", "嗯", "周会改到周四下午")
    assert len(decided(*texts)) == 1


def test_a_recap_decides_nothing():
    texts = ("缓存决定用Redis", "小李负责计费", "谁有胶带", "总结一下：缓存Redis，计费小李")
    assert decided(*texts) == ["缓存决定用Redis", "小李负责计费"]


def test_names_are_exact():
    assert features.names("OK，CRM里的REQ-052和REQ-053，ＣＲＭ") == ["CRM", "REQ-052", "REQ-053"]


@pytest.mark.parametrize("unit", ["改", "行", " ", "1", "那就", "ok ", "小李负责，", "a.", "周五"])
def test_quotes_from_endless_repetition_are_verbatim(unit):
    text = unit * 3000 + "。计费改由小王接手"
    quotes = [quote.text for finding in find(text) for quote in finding.quotes]
    assert "计费改由小王接手" in quotes
    assert all(quote in text for quote in quotes)


@pytest.mark.parametrize(
    ("old", "trouble", "new"),
    [
        ("12月6号开业", "6号消防来不了", "推到12号"),
        ("宴席定20桌", "又多了些亲戚", "加到23桌"),
        ("猪肉决定用老刘家的", "老刘又涨价", "下个月起换成双汇"),
    ],
)
def test_a_change_with_no_subject_may_replace_what_the_talk_before_it_recalls(old, trouble, new):
    first, change = find(old, "打印机卡纸", "我看看", "修不了", "叫人", trouble, new)
    assert (change.replaces, change.may_replace) == (None, first.key)


@pytest.mark.parametrize(
    ("old", "trouble", "new"),
    [
        ("12月6号开业", "师傅有事", "推到12号"),
        ("测试环境决定用MySQL", "MySQL有点慢", "生产环境改用PG"),
        ("12月6号开业", "6号人手不够", "培训改到12号"),
    ],
)
def test_the_talk_before_a_change_of_something_else_retires_nothing(old, trouble, new):
    found = find(old, "打印机卡纸", "我看看", "修不了", "叫人", trouble, new)
    assert [finding.replaces for finding in found] == [None, None]


def test_what_is_still_not_decided_is_an_open_item():
    (found,) = find("We still haven't decided who pays for the server.")
    assert found.kind is FindingKind.OPEN_ITEM


@pytest.mark.parametrize(
    ("text", "subject"), [("尾款验收后付3万，就这么定了", "尾款验"), ("决定了，3.0先放10%", "3.")]
)
def test_a_subject_is_not_cut_inside_a_word(text, subject):
    (found,) = find(text)
    assert found.subject != subject


@pytest.mark.parametrize("opening", ["决定了，", "我们商量好了，", "就这么定了：", "确定了，"])
def test_a_ruling_may_open_with_the_fact_that_it_is_one(opening):
    (found,) = find(f"{opening}数据库用 MySQL")
    assert (found.kind, found.subject, found.text) == (
        FindingKind.DECISION,
        "数据库",
        "数据库用 MySQL",
    )


def test_a_subject_leaves_out_the_verb_of_choosing():
    subjects = [find(text)[0].subject for text in ("那就定周五上线", "决定采用 PostgreSQL")]
    assert subjects == ["上线", "PostgreSQL"]


@pytest.mark.parametrize("aside", ["我看一下", "我看看日志", "我想一下", "我看到了"])
def test_taking_a_look_is_no_proposal(aside):
    assert find(aside, "好的") == []


def test_a_heading_is_not_the_subject_of_what_follows_it():
    found = find("Decided: Ana owns the invoices.", "Conclusion: the offsite is on March 3.")
    assert [(f.kind, f.subject) for f in found] == [
        (FindingKind.DECISION, "invoices"),
        (FindingKind.DECISION, "offsite"),
    ]


def test_a_choice_and_its_alternative_share_their_subject():
    found = find("We decided to build the shed with pine.", "Oak is also an option for the shed.")
    choice, option = found
    assert (option.kind, option.subject, option.about) == (
        FindingKind.OPTION,
        choice.subject,
        choice.key,
    )


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("要不要支持访客预订？还没定", "访客预订"),
        ("要不要做会员积分，还没定", "会员积分"),
        ("是否需要短信通知还没定", "短信通知"),
        ("需不需要请摄影师？待定", "摄影师"),
        ("首页要不要放视频？还没想好", "首页"),
        ("会议室预订怎么收费？还没定", "会议室预订"),
        ("设备安装谁来？还没定", "设备安装"),
        ("要不要加班？还没定", "加班"),
        ("We decided to use Feishu login", "Feishu login"),
        ("We'll use Feishu login", "Feishu login"),
        ("We will use Feishu login", "Feishu login"),
        ("Decision: use Feishu login", "Feishu login"),
        ("We're going with Stripe", "Stripe"),
        ("We agreed to stick with weekly releases", "weekly releases"),
        ("Use cases are still undecided", "Use cases"),
    ],
)
def test_a_subject_is_whole_words_without_the_verb_or_the_question(text, subject):
    assert [found.subject for found in find(text)] == [subject]


def test_the_weights_are_not_stale():
    stamp, _models = linear.load(finder.WEIGHTS)
    assert stamp == training.stamp(), "Run: python -m app.language.decisions.training"


def test_a_change_may_give_its_reason_first():
    old, new = find("夜班补贴定为80元", "嗯", "谁有胶带", "人事说80元太少，夜班补贴改成120元")
    assert (new.replaces, new.subject) == (old.key, old.subject)


def test_a_choice_that_is_left_open_is_no_decision():
    assert [f.kind for f in find("用钉钉还是企业微信？待定")] == [FindingKind.OPEN_ITEM]


def test_a_decision_that_only_points_back_carries_what_it_points_at():
    (found,) = find("我建议先请十家老客户，一周后再全部放开", "试用就按这个定了")
    assert "十家老客户" in found.text
    assert [quote.line for quote in found.quotes] == ["0", "1"]


@pytest.mark.parametrize(
    "text", ["@参谋 提醒我周五上线", "帮我把评审改到周四", "@参谋 数据库定的是哪个", "预算定了多少"]
)
def test_what_is_said_to_the_assistant_is_no_evidence(text):
    assert find(text, "好") == []


@pytest.mark.parametrize(("name", "count"), [("q", 1), ("p", 0)])
def test_a_reaction_by_someone_else_is_assent(name, count):
    line = TalkLine("0", "p", AT, "要不缓存用Redis吧", agreed_by=(name,))
    assert len(read([Passage((line,))], [])) == count


@pytest.mark.parametrize(
    ("request_", "who", "answer", "work"),
    [
        ("孙明你周四前把压测报告给我", "孙明", "好", "压测报告"),
        ("Bob, can you send me the Q3 numbers by Thursday?", "Bob", "sure", "Q3 numbers"),
        ("孙明你周四前把压测报告给我", "孙明", "不行，来不及", None),
        ("孙明你周四前把压测报告给我", "李娜", "好", None),
        ("孙明你把压测报告给我", "孙明", "好", None),
    ],
)
def test_a_promise_needs_a_date_and_the_yes_of_the_person_asked(request_, who, answer, work):
    lines = (TalkLine("0", "Ann", AT, request_), TalkLine("1", who, AT, answer))
    found = finder.find([Passage(lines)], [])
    promised = [
        (p.who, wording.work_in(p.request.text, who, AT), p.due_at.day) for p in found.promises
    ]
    assert promised == ([(who, work, 3)] if work else [])


def test_in_speech_only_what_is_settled_outright_is_a_decision():
    musing = ["Um, so we use a rubber case", "Yeah", "Uh, the buttons go on the side", "Okay"] * 2
    assert decided(*musing[:4]) != []
    (only,) = decided(*musing, "We decided to use Postgres for the database")
    assert "Postgres" in only


@pytest.mark.parametrize(
    ("said", "is_done"),
    [
        ("缓存Redis已经做完了", True),
        ("联调要等缓存Redis做完", False),
        ("缓存Redis做完了再联调", False),
    ],
)
def test_work_that_is_waited_for_is_not_done(said, is_done):
    kinds = [found.kind for found in later(["决定了，缓存用Redis"], said)]
    assert (FindingKind.DONE in kinds) is is_done


@pytest.mark.parametrize("asked", ["发票开专票还是普票？", "monthly or yearly invoices?"])
def test_a_question_that_is_put_off_stays_open(asked):
    (found,) = find(asked, "这个回头再说")
    assert (found.kind, found.text) == (FindingKind.OPEN_ITEM, asked[:-1])
    assert [quote.line for quote in found.quotes] == ["0", "1"]
    assert find("中午吃火锅还是烧烤？", "这个回头再说") == []


def test_only_a_date_may_replace_a_date_that_it_does_not_name():
    known = KnownStatement(
        "k", FindingKind.DECISION, "验收", "验收定在3月12号", AT - timedelta(days=2)
    )
    (other,) = read([Passage(chat("仓库说一箱一组太亏了", "那改成两箱一组"))], [known])
    assert (other.text, other.replaces, other.may_replace) == ("改成两箱一组", None, None)
    (moved,) = later(["验收定在3月12号"], "那改成3月19号")
    assert moved.replaces or moved.may_replace


def test_a_long_passage_keeps_an_answer_with_the_far_line_that_it_quotes():
    lines = chat("缓存用Redis吧", *["打印机又卡纸了"] * 120)
    answer = TalkLine("yes", "p", lines[-1].at, "行", reply_to="0")
    assert [f.text for f in read([Passage((*lines, answer))], [])] == ["缓存用Redis"]
