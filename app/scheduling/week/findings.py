"""What a week plan was made from and what it left out, kept so that its card outlives the rows."""

from collections.abc import Sequence
from datetime import timedelta

from app.agenda.spans import Span
from app.agenda.wording import listed
from app.core import dates
from app.core.i18n import _, ngettext, reader
from app.language.languages import sentences
from app.proposals.offers import Fact
from app.scheduling.rearranging import Seen
from app.scheduling.week.problem import Reason, Unplaced
from app.tasks.wording import either

MOST_NAMED = 10


class Findings(Seen):
    window: Span
    busy: list[Span]
    """Everything on the calendar but the blocks of `tasks`."""
    unplaced: list[Unplaced]
    preferences: dict[str, str]
    """The words of those that are in the way, by id."""
    proved: bool
    undated: tuple[str, ...] = ()
    """The titles of tasks with no deadline that the spare time did not hold."""
    section: timedelta = timedelta(hours=1)
    shares: tuple[str, ...] = ()
    """The tasks that are due after the window, and get only its part of their work."""
    habits_short: tuple[Unplaced, ...] = ()
    """One for each week in which a habit has fewer blocks than it should."""
    held_back: tuple[str, ...] = ()
    """The titles of tasks that wait for work which outlasts the window."""
    held_back_ids: tuple[str, ...] = ()
    """So that erasing one of those tasks finds this card."""
    due_later: tuple[str, ...] = ()
    """Those of `unplaced` whose deadline is after the window."""
    days_off: str = ""

    @property
    def remarks(self) -> list[str]:
        """What the plan passed over, besides tasks that miss their deadline."""
        said = [self._gave_way(each) for each in self.habits_short]
        if self.shares:
            text = _("Due later, so planned only in part: %(names)s.")
            said.append(text % {"names": named([self.tasks[id].title for id in self.shares])})
        if self.held_back:
            said.append(_("Still waiting for other work: %(names)s.", names=named(self.held_back)))
        if self.undated:
            said.append(_("No spare time is left for %(names)s.", names=named(self.undated)))
        return [*said, self.days_off] if self.days_off else said

    def _gave_way(self, short: Unplaced) -> str:
        habit = self.tasks[short.job_id]
        times = -(-short.short // habit.sections)
        if short.reason is Reason.CROWDED:
            return ngettext(
                "The habit “%(title)s” gave way %(num)d time to work that comes first.",
                "The habit “%(title)s” gave way %(num)d times to work that comes first.",
                times,
                title=habit.title,
            )
        return ngettext(
            "The habit “%(title)s” is %(num)d time short: its hours are taken.",
            "The habit “%(title)s” is %(num)d times short: its hours are taken.",
            times,
            title=habit.title,
        )

    @property
    def misfits(self) -> list[Fact]:
        return [Fact(self.tasks[each.job_id].title, self.explain(each)) for each in self.unplaced]

    @property
    def caveat(self) -> str | None:
        if self.proved:
            return None
        return _("This is the best plan that I found in the time. It is not proved best.")

    def explain(self, unplaced: Unplaced) -> str:
        why, ways = _why(unplaced.reason), self._remedies(unplaced)
        if unplaced.job_id in self.due_later:
            later = _("It is due after these days, so a later plan may still find the time.")
            why = sentences([why, later], reader())
        if unplaced.short:
            length = dates.length(unplaced.short * self.section)
            lacks = _("%(length)s of it found no time.", length=length)
            why = sentences([lacks, why], reader())
        if not ways:
            return why
        return _("%(why)s To make room: %(ways)s.", why=why, ways=either(ways))

    def _remedies(self, unplaced: Unplaced) -> list[str]:
        ways = []
        if unplaced.later_deadline:
            when = dates.when(unplaced.later_deadline)
            ways.append(_("move its deadline to %(when)s", when=when))
        if fewer := unplaced.fewer_sections:
            ways.append(_("cut it to %(length)s", length=dates.length(fewer * self.section)))
        if unplaced.short and unplaced.job_id not in self.shares:
            length = dates.length(unplaced.short * self.section)
            ways.append(_("cut it by %(length)s", length=length))
        if unplaced.split:
            ways.append(_("let it be split"))
        if unplaced.daily_limit:
            ways.append(_("raise the daily limit to %(limit)d", limit=unplaced.daily_limit))
        if words := [self.preferences[id] for id in unplaced.preference_ids]:
            ways.append(_("drop the preference %(names)s", names=_quoted(words)))
        if titles := [self.tasks[id].title for id in unplaced.in_the_way]:
            ways.append(_("put off %(names)s", names=_quoted(titles)))
        return ways


def named(titles: Sequence[str]) -> str:
    names, more = _quoted(list(titles[:MOST_NAMED])), len(titles) - MOST_NAMED
    return listed([names, _("and %(more)d more", more=more)]) if more > 0 else names


def _quoted(names: list[str]) -> str:
    return listed([f"“{name}”" for name in names])


def _why(reason: Reason) -> str:
    return {
        Reason.OVERDUE: _("Its deadline has passed."),
        Reason.TOO_LONG: _("No part of your day is long enough for it."),
        Reason.NO_FREE_TIME: _("No free stretch is long enough in time."),
        Reason.PREFERENCE: _("A preference rules out the free time."),
        Reason.BUFFER: _("The free time is too short once your buffer is kept."),
        Reason.DAILY_LIMIT: _("It would go over your daily limit."),
        Reason.ORDER: _("The work before or after it leaves it no room."),
        Reason.CROWDED: _("Other tasks take the free time."),
    }[reason]
