import math
import random
from itertools import combinations, pairwise

import pytest

from app.supervisor.graph import layouts
from app.supervisor.graph.layouts import CARD_WIDTH, LayoutEdge, StoryGroup, width, wrap

WORDS = ["数据库", "上线时间改到下周", "PostgreSQL", "a", "WWW.MMM", "ｃｒｍ", "🎉", "launch date"]


def laid_out(seed, *, is_circle, is_narrow=False):
    chance = random.Random(seed)
    groups = [
        StoryGroup(
            f"s{n}",
            wrap(" ".join(chance.choices(WORDS, k=chance.randint(1, 5))), CARD_WIDTH - 16),
            [f"s{n}-{m}" for m in range(chance.choice([1, 1, 2, 3, 14]))],
        )
        for n in range(chance.randint(0, 9))
    ]
    members = [member for group in groups for member in group.members]
    ties = [
        LayoutEdge(f"t{n}", *chance.sample(members, 2), chance.choice(["替代", "✓ depends on"]))
        for n in range(len(members) // 2)
    ]
    dates = ["", "2 Nov", "2026年11月20日"]
    marks = {f"m{n}": chance.choice(dates) for n in range(chance.randint(1, 34))}
    is_clustered = is_circle and seed % 2
    if is_clustered:
        layout = layouts.clusters(groups)
    else:
        layout = layouts.columns(groups, ties, is_narrow=is_narrow)
    layouts.surround(layout, marks, is_circle=is_circle, is_narrow=is_narrow)
    return layout, marks


@pytest.mark.parametrize("is_circle", [False, True])
def test_no_label_overlaps_another_or_a_node(is_circle):
    for seed in range(40):
        layout, _marks = laid_out(seed, is_circle=is_circle, is_narrow=seed % 3 == 0)
        assert not any(a.overlaps(b) for a, b in combinations(layout.boxes, 2)), seed


@pytest.mark.parametrize("is_circle", [False, True])
def test_events_run_counter_clockwise_round_the_entities_and_leave_a_gap(is_circle):
    for seed in range(10):
        layout, marks = laid_out(seed, is_circle=is_circle)
        turned = [math.atan2(-layout.nodes[m].x, -layout.nodes[m].y) % math.tau for m in marks]
        assert all(a < b for a, b in pairwise(turned))
        assert math.dist(layout.track[0], layout.track[-1]) > 100
        right, bottom = map(max, zip(*layout.track, strict=True))
        inside = (box for key, box in layout.nodes.items() if key not in marks)
        assert all(abs(box.x) < right and abs(box.y) < bottom for box in inside)


def test_a_label_wraps_by_its_drawn_width():
    assert width("数据") > width("data") / 4 * 3
    assert wrap("一二三四五六七八九十", 4 * 13, 2) == "一二三四\n五六七…"
    assert wrap("use PostgreSQL for reports", 120, 2) == "use PostgreSQL\nfor reports"


def test_no_line_begins_with_a_closing_mark():
    assert wrap("先上线再说，不改了", width("先上线再说"), 2) == "先上线再\n说，不改了"


def test_a_latin_word_among_chinese_stays_whole():
    assert wrap("数据库就定PostgreSQL", width("数据库就定PostgreSQ"), 2) == "数据库就定\nPostgreSQL"
