"""The main job, on a real `canmou serve`, from the first visit to a block on the calendar."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE
from tests.fake_feishu import FakeFeishu
from tests.serving import PASSWORD, Server

MONDAY_OF_WEEK_TWO = datetime.fromisoformat("2026-03-09T08:30+08:00")
TIMETABLE = """\
BEGIN:VCALENDAR
VERSION:2.0
BEGIN:VEVENT
UID:physics
SUMMARY:大学物理
DTSTART;TZID=Asia/Shanghai:20260302T101500
DTEND;TZID=Asia/Shanghai:20260302T115500
RRULE:FREQ=WEEKLY;COUNT=16
END:VEVENT
END:VCALENDAR
"""
CHINESE = {"locale": "zh-CN", "timezone_id": "Asia/Shanghai"}


def sign_in(page, button):
    page.locator("[name=name]").fill("小林")
    page.locator("[name=password]").fill(PASSWORD)
    page.get_by_role("button", name=button, exact=True).click()


def drag_by_finger(page, block, *, heights):
    box = block.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 3
    touch = page.context.new_cdp_session(page)
    for kind, points in [
        ("touchStart", [{"x": x, "y": y}]),
        ("touchMove", [{"x": x, "y": y + heights * box["height"]}]),
        ("touchEnd", []),
    ]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        # A finger that lifts while still moving is a fling, and the browser eats the next tap.
        page.wait_for_timeout(200)


@pytest.mark.journey
@pytest.mark.usefixtures("each_database")
def test_from_a_timetable_and_an_urgent_task_to_a_confirmed_block(new_page, tmp_path, database_env):
    timetable = tmp_path / "课表.ics"
    timetable.write_text(TIMETABLE, encoding="utf-8")
    with (
        FakeFeishu(secret="s3cret") as feishu,
        Server(env=database_env, now=MONDAY_OF_WEEK_TWO) as server,
    ):
        desktop = new_page(server.url, **CHINESE)
        desktop.goto("/")
        desktop.locator("[name=workspace]").fill("物理系")
        sign_in(desktop, "创建账号")
        desktop.get_by_role("link", name="暂时跳过").click()

        desktop.get_by_role("link", name="导入").first.click()
        desktop.locator("[name=file]").set_input_files(timetable)
        desktop.get_by_role("button", name="读取文件").click()
        desktop.get_by_role("button", name="导入", exact=True).click()
        desktop.get_by_role("link", name="在日历中查看").click()
        expect(desktop.locator(".week-block")).to_contain_text("大学物理")

        desktop.goto("/settings/notifications")
        desktop.locator("[name=webhook_url]").fill(feishu.bot_url)
        desktop.locator("[name=secret]").fill("s3cret")
        desktop.get_by_role("button", name="保存").click()
        expect(desktop.get_by_text("自定义机器人：")).to_be_visible()

        desktop.goto("/tasks")
        desktop.locator("[name=title]").fill("写实验报告")
        desktop.locator("[name=deadline_at]").fill("2026-03-09T22:00")
        desktop.locator("[name=estimated_sections]").select_option("2")
        desktop.locator("[name=title]").press("Enter")

        notice = feishu.wait()
        assert "写实验报告" in notice.raw.decode()
        assert "3月9日 周一 14:00–15:40" in notice.raw.decode()
        expect(desktop.locator("#inbox-count")).to_have_text("1")

        phone = new_page(server.url, **PHONE, **CHINESE)
        phone.goto(notice.action_url)
        sign_in(phone, "登录")
        phone.get_by_role("link", name="微调").tap()
        block = phone.locator("[data-draft]")
        expect(block).to_be_in_viewport(ratio=1)
        drag_by_finger(phone, block, heights=1.35)
        expect(phone.get_by_label("开始")).to_have_value("2026-03-09T16:15")
        phone.locator("#dialog").get_by_role("button", name="确认").tap()
        expect(phone.get_by_text("已排进日历：3月9日 周一 16:15–17:55")).to_be_visible()
        assert phone.evaluate("document.documentElement.scrollWidth") == 390

        phone.get_by_role("link", name="查看日历").tap()
        expect(phone.get_by_text("写实验报告").locator("visible=true")).to_have_count(1)
        desktop.goto("/calendar")
        expect(desktop.locator(".week-block.is-task")).to_contain_text("16:15–17:55")
        assert len(feishu.requests) == 1
