"""What a week plan was made from and what it left out, kept so that its card outlives the rows."""

from collections.abc import Sequence

from app.agenda.spans import Span
from app.agenda.wording import listed
from app.core import dates
from app.core.i18n import _, ngettext
from app.proposals.offers import Fact
from app.scheduling.rearranging import Seen
from app.scheduling.week.problem import Reason, Unplaced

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
    """The titles of important tasks that have neither a block nor a deadline to plan by."""

    @property
    def passed_over(self) -> str | None:
        if not self.undated:
            return None
        text = _("Left out for having no deadline: %(names)s. Set one, and plan again.")
        return text % {"names": named(self.undated)}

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
        if not ways:
            return why
        either = ways[0]
        for way in ways[1:]:
            either = _("%(first)s, or %(second)s", first=either, second=way)
        return _("%(why)s To make room: %(ways)s.", why=why, ways=either)

    def _remedies(self, unplaced: Unplaced) -> list[str]:
        ways = []
        if unplaced.later_deadline:
            when = dates.when(unplaced.later_deadline)
            ways.append(_("move its deadline to %(when)s", when=when))
        if fewer := unplaced.fewer_sections:
            ways.append(ngettext("cut it to %(num)d section", "cut it to %(num)d sections", fewer))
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
        Reason.ORDER: _("The other items of its plan leave it no room."),
        Reason.CROWDED: _("Other tasks take the free time."),
    }[reason]
