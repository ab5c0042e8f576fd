import random

import pytest

from app.agenda.timetables import words
from app.language import numbers


@pytest.mark.parametrize(
    ("text", "weeks"),
    [
        ("１～３周，６周", [1, 2, 3, 6]),
        ("第2周-第4周", [2, 3, 4]),
        ("第九至十一周", [9, 10, 11]),
        ("1-2周,5-9周(单)", [1, 2, 5, 7, 9]),
        ("1-2,5-9周 单周", [1, 5, 7, 9]),
        ("2-3 双6-9", [2, 3, 6, 8]),
        ("Weeks 1 to 6 (even)", [2, 4, 6]),
        ("1月5日", [1, 2, 3, 4, 5]),
        ("2026/3/5", [3, 4, 5]),
        ("4-Feb", [2, 3, 4]),
    ],
)
def test_weeks_are_read_as_people_and_spreadsheets_write_them(text, weeks):
    assert numbers.week_list(text) == weeks


@pytest.mark.parametrize("text", ["", "单周", "9-3", "0-4", "1-99", "1-", "1-4或6", "2单", "46027"])
def test_unclear_weeks_are_not_guessed(text):
    assert numbers.week_list(text) is None


@pytest.mark.parametrize("seed", range(5))
def test_any_spelling_of_any_weeks_reads_back(seed):
    dice = random.Random(seed)
    for _ in range(200):
        weeks, parts = set(), []
        for _part in range(dice.randint(1, 4)):
            first = dice.randint(1, 20)
            last = first + dice.randint(0, 9)
            text = f"{first}{dice.choice('-~～—至')}{last}" if last > first else str(first)
            parity = dice.choice(["", "单", "双"]) if last > first else ""
            dropped = {"单": 0, "双": 1}.get(parity)
            weeks |= {week for week in range(first, last + 1) if week % 2 != dropped}
            forms = ["{}{}周", "{}周({})", "第{}周（{}周）", "第{{{}{}}}周"]
            parts.append(dice.choice(forms if parity else forms[::3]).format(text, parity))
        spec = dice.choice([",", "，", "、", ", "]).join(parts)
        assert numbers.week_list(spec) == sorted(weeks), spec
        (meeting,) = words.meetings(f"星期二 {spec} 3-4节 A101")
        assert numbers.week_list(meeting.weeks) == sorted(weeks), spec
