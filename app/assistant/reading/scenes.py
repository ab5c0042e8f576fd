"""Setting the scene for a message, with a short handle for each thing in it.

In a project's conversation the actor has that project alone, so nothing personal can get in.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta
from enum import StrEnum
from functools import cached_property
from typing import Any, TypeVar

from sqlalchemy import bindparam, select

from app.accounts import projects
from app.accounts.models import DayKind, User
from app.agenda import availability, occurrences
from app.agenda.day import DayProfile
from app.agenda.models import Rsvp
from app.agenda.occurrences import Occurrence
from app.agenda.profile import profile_of
from app.agenda.spans import Span
from app.assistant import change_set, drafts
from app.assistant.change_set import UNDO_CARD
from app.assistant.moves import Turn
from app.assistant.reading.story_graph import RecordedStory
from app.conversations.models import Message, MessageKind
from app.core import clock, dates
from app.core.db import Json, db
from app.core.errors import Forbidden
from app.core.shapes import END_OF_DAY
from app.language.answer import Answer, Change, Choice, Lookup
from app.language.reader.matching import resemblances
from app.language.scene import (
    EarlierMessage,
    Scene,
    SceneEvent,
    SceneName,
    SceneNeed,
    SceneNote,
    SceneQuestion,
    SceneTask,
    WaitingCard,
)
from app.meetings import tools as meetings
from app.meetings.arrange import ARRANGE_MEETING, NewMeeting
from app.memory import preferences
from app.proposals import commands, offers
from app.proposals.commands import CommandCall
from app.proposals.models import Proposal, ProposalStatus
from app.query import snapshots
from app.scheduling import previews, sessions, trigger_job
from app.scheduling.habits import records as habits
from app.scheduling.previews import PLACE_PREVIEW
from app.scheduling.week.command import PLAN_WEEK, Findings
from app.story import ties
from app.tasks import records
from app.tasks.models import Plan, Task

MOST_TASKS = 120
MOST_EVENTS = 150
MOST_RESEMBLING = 12
MOST_NAMED = 30
"""Of plans, members and preferences, each."""
LOOKS_BACK = timedelta(days=7)
LOOKS_AHEAD = timedelta(days=120)
RESEMBLES = 0.15
MOST_FINISHED = 3
FOCUS_LASTS = timedelta(hours=12)
"""After this, "it" no longer means what the last card made."""
REOPENED_WITHIN = timedelta(days=30)
_IN_REACH = (
    Task.space_id.in_(bindparam("spaces", expanding=True)),
    Task.deleted_at.is_(None),
    records.not_archived(),
)
_OPEN_TASKS = (
    select(Task.id, Task.title, Task.space_id, Task.owner_id, Task.priority, Task.open_status)
    .add_columns(Task.deadline_at, Task.remind_at, Task.total_sections, Task.done_sections)
    .where(*_IN_REACH, Task.completed_at.is_(None))
    .order_by(Task.id.desc())
)

Item = TypeVar("Item")


class HandleKind(StrEnum):
    """The first letter of a handle."""

    TASK = "t"
    EVENT = "e"
    MEMBER = "m"
    PREFERENCE = "p"
    NOTE = "n"
    CARD = "c"


_KIND_OF_ARGUMENT = {
    "task_id": HandleKind.TASK,
    "first_ids": HandleKind.TASK,
    "depends_on": HandleKind.TASK,
    "event_id": HandleKind.EVENT,
    "first_id": HandleKind.EVENT,
    "second_id": HandleKind.EVENT,
    "owner_id": HandleKind.MEMBER,
    "preference_id": HandleKind.PREFERENCE,
    "note_id": HandleKind.NOTE,
}


class Handles:
    """The short names by which a reader knows things. It can name only what it was shown."""

    def __init__(self) -> None:
        self._by_id: dict[str, str] = {}
        self._ids: dict[str, str] = {}
        self._counts: Counter[HandleKind] = Counter()

    def give(self, kind: HandleKind, row_id: str) -> str:
        if row_id not in self._by_id:
            self._counts[kind] += 1
            handle = self._by_id[row_id] = f"{kind}{self._counts[kind]}"
            self._ids[handle] = row_id
        return self._by_id[row_id]

    def of(self, row_id: str | None) -> str:
        """Empty for something that is not in the scene."""
        return self._by_id.get(row_id or "", "")

    def in_place_of_ids(self, args: Json) -> Json:
        return _mapped(args, lambda _name, row_id: self.of(str(row_id)))

    def resolved(self, answer: Answer) -> Answer:
        """With ids for handles. Raises `ValueError`, in words for a model, at an invented one."""
        notes = answer.notes
        if notes:
            removed = tuple(self._id("note_id", handle) for handle in notes.remove)
            notes = notes.model_copy(update={"remove": removed})
        choices = tuple(map(self._choice, answer.choices))
        changes = tuple(map(self._change, answer.changes))
        return answer.model_copy(update={"changes": changes, "choices": choices, "notes": notes})

    def _choice(self, choice: Choice) -> Choice:
        return choice.model_copy(update={"changes": tuple(map(self._change, choice.changes))})

    def _change(self, change: Change) -> Change:
        return change.model_copy(update={"args": _mapped(change.args, self._id)})

    def _id(self, argument: str, handle: object) -> str:
        row_id = self._ids.get(str(handle))
        if row_id is None:
            raise ValueError(f"{argument}: {str(handle)[:40]} is no handle in the scene")
        if not str(handle).startswith(kind := _KIND_OF_ARGUMENT.get(argument, "")):
            raise ValueError(f"{argument} takes a handle that begins with {kind}")
        return row_id


def ids_in(args: Json) -> list[str]:
    found: list[str] = []
    _mapped(args, lambda _name, row_id: found.append(str(row_id)))
    return found


def _mapped(args: Json, rename: Callable[[str, object], object]) -> Json:
    """Every argument that holds ids goes through `rename`, at any depth."""

    def mapped(name: str, value: object) -> object:
        if name.endswith("_ids") or name == "depends_on":
            values = value if isinstance(value, list) else [value]
            return [rename(name, each) for each in values if each]
        if name.endswith("_id"):
            return rename(name, value) if value else None
        if isinstance(value, list):
            return [mapped(name, each) for each in value]
        return _mapped(value, rename) if isinstance(value, dict) else value

    return {name: mapped(name, value) for name, value in args.items()}


def build(turn: Turn, related: Sequence[Message] = ()) -> tuple[Scene, Handles]:
    builder = _Builder(turn)
    return builder.build(related), builder.handles


def last_done(turn: Turn) -> Proposal | None:
    """The card that "undo" would take back."""
    theirs = (card for card in turn.memory.cards if card.decider_id == turn.actor.user_id)
    done = (card for card in theirs if card.status is ProposalStatus.APPLIED)
    return next((card for card in done if card.command != UNDO_CARD.name), None)


def waiting_card(turn: Turn) -> Proposal | None:
    """The one that the speaker's words can change."""
    card = turn.memory.open_card
    waits = (
        card and card.status_now is ProposalStatus.PENDING and card.decider_id == turn.actor.user_id
    )
    return card if waits else None


def waiting_lines(turn: Turn) -> list[tuple[CommandCall, Json]]:
    """The waiting card's lines, or none if they are not commands that a reader can give."""
    card = waiting_card(turn)
    lines = change_set.lines_of(card) if card else []
    known = commands.registered_intents()
    is_ours = all(isinstance(known.get(line.name), offers.ShownCommand) for line, _seen in lines)
    return lines if is_ours else []


def follows_suggestion(turn: Turn) -> bool:
    """The scheduler spoke last, so whatever was talked of before it is no longer in hand."""
    last = turn.memory.recent[-1].card_type if turn.memory.recent else None
    return last in (trigger_job.PREVIEW_CARD, trigger_job.NO_ROOM_CARD)


def offered_blocks(turn: Turn) -> list[str]:
    """Those that the scheduler has asked about."""
    session = sessions.holding(turn.conversation) if turn.holds_session else None
    return session.state.offered if session else []


class _Deferred(Sequence[Item]):
    """A list that is read at its first use. Most messages need few of the scene's lists."""

    def __init__(self, read: Callable[[], Iterable[Item]]) -> None:
        self._read = read

    @cached_property
    def _items(self) -> tuple[Item, ...]:
        return tuple(self._read())

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]


class _Builder:
    def __init__(self, turn: Turn) -> None:
        self.turn, self.actor, self.memory = turn, turn.actor, turn.memory
        self.handles = Handles()
        self.series: dict[str, str] = {}
        """By event id, its first occurrence in the scene."""
        quoted = self.memory.quoted
        self.words = f"{turn.message.text}\n{quoted.text}" if quoted else turn.message.text
        self.query = snapshots.active_task(turn.conversation.id) if self.memory.recent else None
        self.lines, self.focus, self.shown = waiting_lines(turn), self._focus(), self._shown()
        question = self.memory.left.question
        spoken_of = [line.args for line, _seen in self.lines]
        spoken_of += [question.change.args] if question else []
        self.in_hand = {*self.focus, *self.shown}.union(*map(ids_in, spoken_of))

    def build(self, related: Sequence[Message]) -> Scene:
        turn, profile = self.turn, profile_of(self.turn.person)
        members = self._members()
        tasks, more_tasks = self._tasks({user.id: user.display_name for user in members})
        events, until = self._meetings() if turn.is_shared else self._events()
        done, query = last_done(turn), self.query
        stage = Scene(
            now=turn.now,
            section=profile.section,
            working_hours="" if turn.is_shared else _working_hours(profile),
            term_start=None if turn.is_shared else profile.term_start,
            periods=() if turn.is_shared else _periods(profile),
            speaker=self.actor.name,
            project=projects.find(self.actor, turn.conversation.space_id).name
            if turn.is_shared
            else None,
            tasks=tasks,
            more_tasks=more_tasks,
            finished=self._when_needed(self._finished),
            events=events,
            events_until=until,
            plans=_Deferred(self._plans),
            habits=() if turn.is_shared else _Deferred(self._habits),
            members=tuple(
                self._named(HandleKind.MEMBER, one.id, one.display_name) for one in members
            ),
            preferences=() if turn.is_shared else self._when_needed(self._preferences),
            last_done=self._named(HandleKind.CARD, done.id, offers.headline(done))
            if done
            else None,
            last_lookup=Lookup(name=query.tool, args=query.conditions) if query else None,
            need=self._need(),
            story=RecordedStory(turn),
            talk=tuple(_line(one) for one in self.memory.recent if _is_talk(one)),
            quoted=_line(self.memory.quoted) if self.memory.quoted else None,
            related=tuple(map(_line, related)),
        )
        # These refer to the things above, whose handles exist only now.
        return replace(
            stage,
            card=self._card(),
            question=self._question(),
            focus=tuple(filter(None, map(self.handles.of, self.focus))),
            shown=tuple(map(self.handles.of, self.shown)),
        )

    def _focus(self) -> list[str]:
        """What the last turn was about, or its card made, or the conversation is for."""
        left, conversation = self.memory.left, self.turn.conversation
        done = last_done(self.turn)
        is_recent = done and done.decided_at and clock.now() - done.decided_at < FOCUS_LASTS
        results = change_set.results_of(done) if done and is_recent else []
        made = [id_ for result in results for id_ in _made(result)]
        subject = [task_id] if (task_id := trigger_job.task_in(conversation)) else []
        if subject and follows_suggestion(self.turn):
            return subject
        just_made = made if done and done.id == left.card_id else []
        return just_made or list(left.focus) or made or subject

    def _shown(self) -> list[str]:
        if listed := offered_blocks(self.turn) or self.memory.left.people:
            return list(listed)
        snapshot = snapshots.active_result(self.query) if self.query else None
        if snapshot is None or snapshot.expires_at <= clock.now():
            return []
        return [item.id or "" for item in snapshots.items_of(snapshot)]

    def _named(self, kind: HandleKind, row_id: str, name: str) -> SceneName:
        return SceneName(self.handles.give(kind, row_id), name)

    def _members(self) -> list[User]:
        if self.actor.spaces == {self.actor.user_id}:
            return []
        found = {user.id: user for each in projects.members(self.actor).values() for user in each}
        users = sorted(found.values(), key=lambda user: (user.display_name, user.name))
        order = self._by_relevance([(user.id, user.display_name) for user in users])
        return [users[index] for index in order[:MOST_NAMED]]

    def _tasks(self, names: dict[str, str]) -> tuple[tuple[SceneTask, ...], int]:
        rows = db.session.execute(_OPEN_TASKS, {"spaces": list(self.actor.spaces)}).all()
        now, me = clock.now(), self.actor.user_id

        def nearness(row: Any) -> tuple[bool, timedelta]:
            moment = row.deadline_at or row.remind_at
            return row.owner_id != me, abs(moment - now) if moment else LOOKS_BACK

        rows = sorted(rows, key=nearness)
        order = self._by_relevance([(row.id, row.title) for row in rows])
        chosen = [rows[index] for index in order[:MOST_TASKS]]
        shared = [row.id for row in chosen if self.turn.is_shared and row.deadline_at]
        items = db.session.scalars(select(Task).where(Task.id.in_(shared))) if shared else ()
        tied = {one.task.id for one in ties.of(items)}
        tasks = tuple(
            SceneTask(
                handle=self.handles.give(HandleKind.TASK, row.id),
                title=row.title,
                deadline=row.deadline_at and dates.local(row.deadline_at),
                reminder=row.remind_at and dates.local(row.remind_at),
                sections=row.total_sections,
                done=row.done_sections,
                priority=int(row.priority),
                status=str(row.open_status),
                owner=names.get(row.owner_id, "") if row.space_id != me else "",
                follows_decision=row.id in tied,
            )
            for row in chosen
        )
        return tasks, len(rows) - len(tasks)

    def _finished(self) -> tuple[SceneName, ...]:
        since = clock.now() - REOPENED_WITHIN
        lately = select(Task.id, Task.title).where(*_IN_REACH, Task.completed_at > since)
        lately = lately.order_by(Task.completed_at.desc()).limit(MOST_TASKS)
        rows = db.session.execute(lately, {"spaces": list(self.actor.spaces)}).all()
        likeness = resemblances(self.words, [row.title for row in rows]) if rows else []
        rated = sorted(zip(likeness, rows, strict=True), key=lambda pair: -pair[0])
        meant = [row for like, row in rated if like >= RESEMBLES or row.id in self.in_hand]
        return tuple(
            self._named(HandleKind.TASK, row.id, row.title) for row in meant[:MOST_FINISHED]
        )

    def _events(self) -> tuple[tuple[SceneEvent, ...], datetime]:
        now = clock.now()
        dawn = Span.of_days(dates.today(), 1, self.actor.zone).start
        window = Span(now - LOOKS_BACK, now + LOOKS_AHEAD)
        found = {one.id: one for one in occurrences.between(self.actor, window)}
        for row_id in sorted(self.in_hand - found.keys()):
            found |= {one.id: one for one in self._occurrence(row_id)}
        ahead = [one for one in found.values() if one.end > dawn and one.rsvp is not Rsvp.DECLINED]
        behind = [one for one in found.values() if one.end <= dawn]
        behind = [one for one in behind if one.task_id or one.id in self.in_hand]

        def nearness(one: Occurrence) -> tuple[timedelta, str]:
            return abs(one.start - dawn) * (1 if one.end > dawn else 3), one.title

        events = sorted(ahead + behind, key=nearness)
        order = self._by_relevance([(one.id, one.title) for one in events])
        left_out = (events[index] for index in order[MOST_EVENTS:])
        until = min((one.start for one in left_out if one.end > dawn), default=window.end)
        return self._shown_as([events[index] for index in order[:MOST_EVENTS]]), dates.local(until)

    def _meetings(self) -> tuple[tuple[SceneEvent, ...], None]:
        return self._shown_as(meetings.coming(self.actor)[:MOST_NAMED]), None

    def _shown_as(self, events: list[Occurrence]) -> tuple[SceneEvent, ...]:
        answers = availability.answers_of(events)
        return tuple(self._event(one, answers[one.meeting_id]) for one in events)

    def _event(self, one: Occurrence, answers: availability.Answers) -> SceneEvent:
        first = self.series.setdefault(one.id.partition(".")[0], one.id)
        return SceneEvent(
            handle=self.handles.give(HandleKind.EVENT, one.id),
            title=one.title,
            start=dates.local(one.start),
            end=dates.local(one.end),
            location=one.location,
            all_day=one.all_day,
            series=self.handles.give(HandleKind.EVENT, first) if one.recurring else "",
            is_block=one.task_id is not None,
            organiser=answers[0][0].display_name if answers else "",
            awaits_answer=one.rsvp is Rsvp.PENDING,
        )

    def _occurrence(self, row_id: str) -> list[Occurrence]:
        """One that is in hand may be beyond the window, or gone."""
        try:
            return [occurrences.find(self.actor, row_id)] if row_id.startswith("evt_") else []
        except Forbidden:
            return []

    def _by_relevance(self, things: list[tuple[str, str]]) -> list[int]:
        """Indexes of (id, title) pairs: those in hand, those like the message, and the rest."""
        first = [index for index, (row_id, _title) in enumerate(things) if row_id in self.in_hand]
        if len(things) > MOST_RESEMBLING:
            titles = list(dict.fromkeys(title for _id, title in things))
            likeness = dict(zip(titles, resemblances(self.words, titles), strict=True))
            close = [n for n, (_id, title) in enumerate(things) if likeness[title] >= RESEMBLES]
            first += sorted(close, key=lambda n: -likeness[things[n][1]])[:MOST_RESEMBLING]
        return list(dict.fromkeys([*first, *range(len(things))]))

    def _when_needed(self, read: Callable[[], Iterable[SceneName]]) -> Sequence[SceneName]:
        """Deferred, unless something in hand still lacks a handle and may be in this list."""
        return _Deferred(read) if all(map(self.handles.of, self.in_hand)) else tuple(read())

    def _preferences(self) -> list[SceneName]:
        liked = preferences.listed(self.actor)[-MOST_NAMED:]
        return [self._named(HandleKind.PREFERENCE, one.id, one.text) for one in liked]

    def _habits(self) -> list[str]:
        return [habit.title for habit in habits.all_of(self.actor)]

    def _plans(self) -> tuple[str, ...]:
        titles = select(Plan.title).where(Plan.space_id.in_(self.actor.spaces))
        return tuple(db.session.scalars(titles.order_by(Plan.id.desc()).limit(MOST_NAMED)))

    def _card(self) -> WaitingCard | None:
        card = waiting_card(self.turn)
        if card is None:
            return None
        spans, changes = [], [self._change(line, seen) for line, seen in self.lines]
        if card.command == PLAN_WEEK.name:
            changes = [self._wishes(PLAN_WEEK.findings(card))]
        elif card.command == PLACE_PREVIEW.name:
            spans = [one.span for one in previews.get(self.actor, card.id).candidates]
        elif card.command == ARRANGE_MEETING.name:
            spans = [one.span for one in NewMeeting.model_validate(card.args).options]
        return WaitingCard(
            title=offers.headline(card),
            changes=tuple(changes),
            times=tuple((dates.local(span.start), dates.local(span.end)) for span in spans),
            is_in_hand=self.memory.card_is_in_hand,
        )

    def _wishes(self, plan: Findings) -> Change:
        free = [{"start": s.start.isoformat(), "end": s.end.isoformat()} for s in plan.kept_free]
        args = {
            "days": round(plan.window.length / timedelta(days=1)),
            "keep_free": _as_said("keep_free", free),
            "first_ids": list(filter(None, map(self.handles.of, plan.first_ids))),
        }
        return Change(name=PLAN_WEEK.name, args={name: arg for name, arg in args.items() if arg})

    def _change(self, line: CommandCall, seen: Json) -> Change:
        """A line as a reader would have given it: only what it sets, or changes."""
        command = offers.shown(line.name)
        usual = {name: field.default for name, field in command.args_type.model_fields.items()}
        before = usual | seen if command.changes_in_place else usual
        args = {
            name: _as_said(name, value)
            for name, value in line.args.items()
            if name in command.parameters and value != before[name]
        }
        if "total_sections" in args:
            # Under two names, a corrected length would stand beside the old one.
            args["estimated_sections"] = args.pop("total_sections")
        return Change(name=line.name, args=self.handles.in_place_of_ids(args))

    def _question(self) -> SceneQuestion | None:
        if self.turn.holds_session:
            return SceneQuestion(Change(name="make_up"), "event_id")
        asked = self.memory.left.question
        if asked is None:
            return None
        args = self.handles.in_place_of_ids(asked.change.args)
        return SceneQuestion(Change(name=asked.change.name, args=args), asked.lacks)

    def _need(self) -> SceneNeed | None:
        matter, need = self.memory.need, self.memory.need.state.workspace
        if need is None:
            return None
        draft, is_own = matter.draft, matter is self.memory.matter
        work = drafts.content_of(draft).under(drafts.DraftPart.SCOPE) if draft else None
        is_asked = is_own and self.memory.left.asked and need.asked
        return SceneNeed(
            title=need.title,
            notes=tuple(
                SceneNote(
                    self.handles.give(HandleKind.NOTE, one.key), one.aspect, one.text, one.owner
                )
                for one in need.notes
            ),
            is_in_hand=is_own and matter.is_coaching,
            asked=need.asked[-1] if is_asked and not need.offered else None,
            is_offered=self.actor.user_id in need.offered_to,
            draft=None if work is None else tuple(line.text for line in work),
            has_plan=matter.plan_id is not None,
        )


def _made(result: Json) -> list[str]:
    """The id of the one thing that a card made, for "it". A plan of many blocks has none."""
    blocks = result.get("event_ids", ())
    made = [result.get("event_id"), *(blocks if len(blocks) == 1 else ()), result.get("task_id")]
    return [row_id for row_id in made if row_id][:1]


def _as_said(name: str, value: object) -> object:
    """Times on the speaker's clock, without the parts that nobody gave."""
    if isinstance(value, list):
        return [_as_said(name, each) for each in value]
    if isinstance(value, dict):
        return {
            key: _as_said(key, each) for key, each in value.items() if each not in (None, False)
        }
    if not (isinstance(value, str) and "T" in value and name.endswith(("_at", "start", "end"))):
        return value
    moment = dates.local(datetime.fromisoformat(value))
    is_a_day = name == "deadline_at" and moment.time() == END_OF_DAY
    return f"{moment:%Y-%m-%d}" if is_a_day else f"{moment:%Y-%m-%dT%H:%M}"


def _working_hours(profile: DayProfile) -> str:
    if profile.kind is DayKind.OFFICE:
        return ", ".join(map(str, profile.hours))
    bells = (bell for part in profile.bells for bell in part)
    return "class periods " + ", ".join(f"{n}: {bell}" for n, bell in enumerate(bells, 1))


def _periods(profile: DayProfile) -> tuple[tuple[time, time], ...]:
    bells = (bell for part in profile.bells for bell in part)
    return () if profile.kind is DayKind.OFFICE else tuple((one.start, one.end) for one in bells)


def _is_talk(entry: Message) -> bool:
    return entry.kind is not MessageKind.BUSINESS_CARD and bool(entry.text)


def _line(entry: Message) -> EarlierMessage:
    is_ours = entry.kind is MessageKind.ASSISTANT_TEXT
    return EarlierMessage("" if is_ours else entry.sender_name or "?", entry.text)
