"""A Lab with one of everything, and markup in every text.

What only the owner may read holds `PRIVATE`, and what their workspace may read holds `SHARED`.
"""

import json
import os
from contextlib import contextmanager
from io import BytesIO

from sqlalchemy import select

from app.accounts import credentials, projects, workspaces
from app.accounts.models import Role
from app.conversations import log
from app.conversations.models import Message
from app.core.db import db, transaction
from app.core.secrets import encrypt
from app.feeds.models import Subscription
from app.knowledge.models import Insight
from app.llm import connections
from app.memory import preferences
from app.memory.preferences import PreferenceFields
from app.progress import chases
from app.tasks.fields import PlanFields, TaskFields
from app.tasks.models import Task
from app.tasks.plans import service as plans
from tests.chatting import Chat
from tests.clinic import Clinic, register
from tests.desk import at
from tests.feishu.talking import Talk
from tests.supervisor import beating, reviewing
from tests.working import drain

EXAMPLES = int(os.environ.get("CANMOU_TEST_EXAMPLES", "2"))
MARKUP = "\" zq=' zq=><at id=all></at>"
PRIVATE, SHARED = "Quokka", "Wombat"
MINE, OURS = PRIVATE + MARKUP, SHARED + MARKUP
LONG = f"{MINE} [link](javascript:zq) <script>zq</script>"


def _new_task(title):
    return {"changes": [{"name": "create_task", "args": {"title": title}}]}


NOTES = [{"aspect": aspect, "text": MINE} for aspect in ("goal", "success", "scope")]
TURNS = {
    f"我想做一个{MINE}小程序": {"notes": {"new_need": MINE}},
    f"先做{MINE}": {"notes": {"add": NOTES, "ready": True}},
    "好": {"changes": [{"name": "write_draft"}]},
    LONG: {"reply": LONG},
    "What is on my calendar today?": {"lookups": [{"name": "list_events"}]},
    "Add two tasks": {"changes": [_new_task(f"{MINE} {n}")["changes"][0] for n in (1, 2)]},
    f"Add a task: {MINE}": _new_task(MINE),
}


@contextmanager
def _answering(model, admin, *answers):
    """The built-in reader would tidy the markup out of titles, and leave nothing to escape."""
    connection = model.connect(admin)
    model.will(*answers)
    yield
    connections.remove(admin.actor, connection.id)


def newest(table, column="id", **matching):
    wanted = db.metadata.tables[table].c[column]
    value = db.session.scalar(select(wanted).filter_by(**matching).order_by(wanted.desc()))
    assert value is not None, f"nothing in {table}"
    return value


def furnish(desk, admin, teammate, lark, model):
    """Returns the id for each name that routes give to an argument."""
    owner = desk.person
    owner.set(display_name=OURS)
    ids = {"user_id": owner.id, "workspace_id": owner.actor.workspace_id}
    ids["teammate_id"] = teammate.id
    ids["project_id"] = projects.create(owner.actor, MINE).id
    projects.set_skills(owner.actor, ids["project_id"], owner.id, MINE)
    credentials.issue_token(owner.actor, MINE)
    ids["token_id"] = newest("api_tokens", name=MINE)
    with _answering(model, admin, _new_task(OURS), {"lookups": [{"name": "list_tasks"}]}):
        ids |= _group(lark, owner, teammate, admin)
    ids |= _calendar(desk) | _work(desk, ids["project_id"])
    with _answering(model, admin, *TURNS.values()):
        ids |= _conversation(owner)
    ids |= _story(owner, ids["project_id"])
    return ids | _workspace(admin, model)


def _group(lark, owner, teammate, admin):
    talk = Talk(lark, owner, teammate, admin)
    card, _proposal = talk.propose(f"Add a task: {OURS}")
    talk.click(card)
    talk.say("What tasks are there?")
    return {"bot_id": talk.bot.id, "group_id": newest("feishu_chats")}


def _calendar(desk):
    owner = desk.person
    event = f"UID:1\nSUMMARY:{MINE}\nLOCATION:{MINE}\nDTSTART:20260305T020000Z\nDURATION:PT1H"
    text = f"BEGIN:VCALENDAR\nX-WR-CALNAME:{MINE}\nBEGIN:VEVENT\n{event}\nEND:VEVENT\nEND:VCALENDAR"
    owner.api.post("/schedule/import", data={"file": (BytesIO(text.encode()), "term.ics")})
    owner.api.post("/schedule/import", data={"file": (BytesIO(text.encode()), "club.ics")})
    calendar_id = newest("imported_calendars")
    where = {"workspace_id": owner.actor.workspace_id, "space_id": owner.id}
    address = {"encrypted_url": encrypt(desk.feishu.flow_url), "masked_url": MINE}
    with transaction():
        db.session.add(Subscription(id=calendar_id, **address, **where))
    desk.event("Mon 14:00", "Mon 15:00", MINE, location=MINE)
    owner.pages.post("/calendar/import", data={"file": (BytesIO(text.encode()), "next.ics")})
    import_id = newest("proposals", command="import_calendar")
    weekly = desk.event("Sun 06:00", "Sun 07:00", MINE, repeat="FREQ=WEEKLY")
    edited = owner.api.data("DELETE", f"/schedule/events/{weekly}")
    return {
        "calendar_id": calendar_id,
        "subscription_id": calendar_id,
        "import_id": import_id,
        "series_edit_id": edited["proposal_id"],
    }


def _work(desk, project_id):
    owner = desk.person
    desk.confirm(desk.offer(title=MINE))
    event_id = desk.blocks()[0]["id"]
    preview = desk.offer(title=f"{MINE} again")
    owner.api.data("POST", "/task/create", title=MINE, remind_at=at("Mon 09:01"))
    desk.wait_until("Mon 09:02")
    fields = PlanFields(title=MINE, project_id=project_id)
    plan = plans.add(owner.actor, fields, [TaskFields(title=MINE), TaskFields(title=MINE)])
    preferences.add(owner.actor, PreferenceFields(text=MINE))
    with transaction():
        chases.ask([db.session.get_one(Task, newest("tasks", plan_id=plan.id))], None)
    item = f"/task/{newest('tasks', plan_id=plan.id)}"
    owner.api.data("PUT", item, description=LONG, blocked_reason=MINE)
    return {
        "chase_id": newest("chases"),
        "event_id": event_id,
        "preview_id": preview["preview_id"],
        "candidate_id": preview["selected_candidate_id"],
        "trigger_id": newest("active_schedule_triggers", task_id=preview["task_id"]),
        "reminder_id": newest("reminders"),
        "plan_id": plan.id,
        "task_id": newest("tasks", plan_id=plan.id),
        "comment_id": owner.api.data("POST", f"{item}/comments", text=LONG)["id"],
        "link_id": owner.api.data("POST", f"{item}/links", url="https://a.test", title=MINE)["id"],
        "preference_id": newest("preferences"),
    }


def _conversation(owner):
    chat = Chat(owner)
    assert chat.call(*TURNS)[1]["title"] == MINE
    conversation_id = chat.where["conversation_id"]
    owner.api.data("PUT", f"/conversations/{conversation_id}", title=MINE)
    said = newest("messages", conversation_id=conversation_id, kind="user_text")
    log.add_pictures(db.session.get_one(Message, said), [PRIVATE.encode()])
    line = json.dumps([{"sender": MINE, "text": LONG, "time": at("Mon 08:00")}])
    imported = owner.api.post("/conversations/import", data={"text": line, "title": MINE})
    return {
        "chat_import_id": imported.json["data"]["import_id"],
        "conversation_id": conversation_id,
        "picture_id": newest("message_pictures"),
        "draft_id": newest("drafts"),
        "change_set_id": newest("proposals", command="change_set"),
        "topic_id": newest("topics", conversation_id=conversation_id),
        "run_id": newest("runs", conversation_id=conversation_id),
        "trace_id": newest("runs", "trace_id", conversation_id=conversation_id),
        "proposal_id": newest("proposals", conversation_id=conversation_id),
        "card_id": newest("messages", conversation_id=conversation_id, card_type="proposal"),
        "result_ref": newest("result_snapshots", "result_ref", conversation_id=conversation_id),
        "work_id": newest("outbox"),
    }


def _story(owner, project_id):
    lines = [
        f"{MINE}: Decided: we use {MINE} for the database.",
        f"{MINE}: Who pays for {MINE} is still an open question.",
    ]
    said = reviewing.chat(owner, *lines, project_id=project_id)
    heartbeat_id = beating.plan(owner, name=MINE, project_ids=[project_id])
    review_id = beating.run(owner, heartbeat_id)
    owner.api.post(f"/supervisor/reviews/{review_id}/suggest")
    drain()
    entity_id = newest("story_entities", space_id=project_id, kind="decision")
    reworded = {"action": "reword", "target_id": entity_id, "value": MINE}
    correction = owner.api.data("POST", "/story/corrections", **reworded)
    owner.pages.post(f"/supervisor/keep?select={entity_id}", data={"title": MINE, "body": LONG})
    with transaction():
        insight = db.session.get_one(Insight, newest("knowledge_insights"))
        cited = insight.origin["citations"][0]
        excerpt = {"server": OURS, "tool": OURS, "text": LONG}
        insight.origin = insight.origin | {"citations": [cited | {"excerpt": excerpt}]}
    return {
        "discussion_id": said[0].conversation_id,
        "heartbeat_id": heartbeat_id,
        "habit_id": owner.api.data("POST", "/habits", title=MINE, times_per_week=1)["id"],
        "review_id": review_id,
        "discussed_id": said[0].id,
        "entity_id": entity_id,
        "correction_id": correction["id"],
        "evidence_id": newest("story_evidence", space_id=project_id),
        "suggestion_id": newest("suggestions"),
        "entry_id": newest("knowledge_entries"),
        "insight_id": newest("knowledge_insights"),
    }


def _workspace(admin, model):
    admin.pages.post("/settings/workspace", data={"name": OURS})
    workspaces.invite(admin.actor, workspaces.RoleChoice(role=Role.MEMBER))
    with Clinic() as clinic:
        server = register(admin, clinic.url, name=OURS)
    return {
        "invitation_id": newest("invitations"),
        "server_id": server.id,
        "name": f"{server.prefix}__notice_board",
        "connection_id": model.connect(admin, name=OURS, kind="fastgpt", default=False).id,
    }
