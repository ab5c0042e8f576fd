"""The one table from outbox topic to function."""

from app.accounts import projects
from app.agenda import changes
from app.assistant import orchestrator, topics, turns
from app.data import erasure
from app.feeds import digest, subscriptions
from app.feishu import quota
from app.feishu.groups import chats, roster
from app.feishu.identity import linking
from app.feishu.messages import contents, history, minutes
from app.feishu.replies import relay
from app.feishu.sync import service as feishu_sync
from app.meetings import invitations
from app.meetings import service as meetings
from app.notifications import notices
from app.progress import follow_ups
from app.query import connection_check, snapshots
from app.scheduling import trigger_job, triggers, watch
from app.scheduling.repair import service as repair
from app.scheduling.week import planning
from app.story.store import STORY_CHANGED
from app.supervisor.heartbeats import service as heartbeats
from app.supervisor.heartbeats import suggestions, task_cards
from app.supervisor.reviews import service as reviews
from app.supervisor.reviews import steps
from app.tasks import ownership, reminder_card, reminders
from jobs.leases import Handler


def _agenda_changed(user_id: str) -> None:
    feishu_sync.changed_here(user_id)
    reminders.check_events(user_id)
    watch.look(user_id)
    topics.follow_plans(user_id)
    follow_ups.agenda_changed(user_id)


def _story_changed(space_id: str) -> None:
    repair.story_changed(space_id)
    follow_ups.story_changed(space_id)
    task_cards.offer_promises(space_id)


HANDLERS: dict[str, Handler] = {
    changes.AGENDA_CHANGED.name: Handler(_agenda_changed),
    projects.MEMBER_LEFT.name: Handler(ownership.release_leavers_work),
    turns.TURN.name: Handler(orchestrator.answer, on_dead=orchestrator.give_up),
    contents.EXPAND.name: Handler(contents.expand),
    erasure.ERASE_LEFTOVERS.name: Handler(erasure.erase_leftovers),
    snapshots.SWEEP.name: Handler(snapshots.sweep),
    connection_check.STEP.name: Handler(connection_check.step, on_dead=connection_check.give_up),
    watch.WATCH.name: Handler(watch.wake),
    triggers.TRIGGERED.name: Handler(trigger_job.answer, on_dead=trigger_job.give_up),
    planning.HABITS_SAVED.name: Handler(planning.offer_for_habits),
    planning.BLOCK_PASSED.name: Handler(planning.drop_passed_blocks),
    watch.BURST.name: Handler(watch.plan_burst, on_dead=watch.give_up_burst),
    reminders.TASK_DUE.name: Handler(reminders.send_task_reminder),
    reminders.EVENT_DUE.name: Handler(reminders.check_events),
    reminder_card.SNOOZE_OVER.name: Handler(reminder_card.end_snooze),
    meetings.TELL_GUEST.name: Handler(invitations.notify_guest),
    meetings.DECLINED.name: Handler(invitations.notify_organiser),
    history.FILL.name: Handler(history.fill),
    minutes.IMPORT.name: Handler(minutes.run, on_dead=minutes.give_up),
    relay.SEND.name: Handler(relay.send),
    relay.PATCH.name: Handler(relay.patch),
    chats.CHECK.name: Handler(roster.check),
    chats.ROSTER.name: Handler(roster.read),
    chats.INTRODUCE.name: Handler(roster.fetch_name),
    linking.SIGN_IN.name: Handler(linking.send_link),
    linking.MERGE.name: Handler(linking.link),
    feishu_sync.SYNC.name: Handler(feishu_sync.run),
    feishu_sync.CATCH_UP.name: Handler(feishu_sync.catch_up),
    feishu_sync.FIND_TASK.name: Handler(feishu_sync.find_task),
    quota.RESUME.name: Handler(feishu_sync.resume),
    heartbeats.DUE.name: Handler(heartbeats.wake, on_dead=heartbeats.give_up),
    heartbeats.TALK_PAUSED.name: Handler(heartbeats.talk_paused),
    STORY_CHANGED.name: Handler(_story_changed),
    follow_ups.CHECK_PROJECT.name: Handler(follow_ups.check_project),
    follow_ups.REPORT_DUE.name: Handler(follow_ups.post_report),
    reviews.ASKED.name: Handler(reviews.start_asked),
    reviews.STEP.name: Handler(steps.step, on_dead=steps.give_up),
    reviews.PUBLISHED.name: Handler(suggestions.after_publish, on_dead=suggestions.give_up),
    suggestions.AGAIN.name: Handler(suggestions.suggest_again, on_dead=suggestions.give_up),
    subscriptions.DUE.name: Handler(subscriptions.refresh_on_timer),
    digest.DUE.name: Handler(digest.send_if_due),
    notices.REQUESTED.name: Handler(notices.deliver, on_dead=notices.give_up),
}
