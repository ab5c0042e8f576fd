"""A timetable that a model has copied from a picture, on its way to the import preview."""

from typing import Annotated

from pydantic import BeforeValidator, ConfigDict, Field

from app.agenda.imports import service as imports
from app.agenda.timetables import lists
from app.agenda.timetables.cells import Cell, Sheet, Timetable
from app.assistant import seeing
from app.assistant.models import Mode
from app.assistant.moves import Action, Move, Said, Turn
from app.assistant.traces import Agent
from app.conversations import log
from app.core.errors import BadInput
from app.core.i18n import _, ngettext, reader
from app.core.shapes import Blank, Day, Shape
from app.language.languages import sentences
from app.language.scene import Scene
from app.proposals.commands import Example

MOST_CLASSES = 200
MOST_NAMED = 3

Text = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]


class Class(Shape):
    """Each field's name is a heading that the importer of course lists knows."""

    model_config = ConfigDict(coerce_numbers_to_str=True, extra="forbid")

    title: Text = ""
    weekday: Text = ""
    sections: Text = ""
    start: Text = ""
    end: Text = ""
    weeks: Text = ""
    place: Text = ""


class Transcript(Shape):
    classes: list[Class] = Field(min_length=1, max_length=MOST_CLASSES)
    term_start: Annotated[Day | None, Blank] = None


class ImportTimetable(Action[Transcript]):
    name = "import_timetable"
    description = (
        "The picture is a weekly timetable of classes: copy each meeting, and make no events. "
        "Give sections, or start and end (HH:MM), or both. If neither the picture nor the person "
        "says in which weeks of term they meet, ask first. term_start only if it is stated."
    )
    examples = (
        Example(
            "Import this",
            {
                "classes": [
                    {
                        "title": "Optics",
                        "weekday": "Tue",
                        "sections": "3-4",
                        "weeks": "1-15 odd",
                        "place": "B204",
                    }
                ]
            },
        ),
    )
    args_type = Transcript
    personal = True

    @property
    def label(self) -> str:
        return _("Importing a timetable")

    def suits(self, scene: Scene) -> bool:
        return bool(scene.pictures) and super().suits(scene)

    def run(self, turn: Turn, args: Transcript) -> Move:
        if not seeing.stored(turn):
            raise BadInput(_("Send a picture of the timetable, and I will read it."))
        with turn.trace.step(Agent.EXECUTOR, self.name) as step:
            timetable = _read(args.classes)
            step.output = "proposed" if timetable.courses else "nothing_to_do"
        if not timetable.courses:
            turn.memory.leaves.asked = True
            text = _("I could not place any class from the picture. Tell me what is missing.")
            lines = [f"- {one.where}: {one.reason}" for one in timetable.skipped[:MOST_NAMED]]
            return Move("\n".join([text, *lines]), Mode.CLARIFY, self.name)
        content = imports.ImportedFile(name=_("Timetable from a picture"), timetable=timetable)

        def says() -> Said:
            options = imports.Options.model_construct(term_start=args.term_start)
            proposal = imports.propose(turn.actor, content, options)
            # The reply names no card: this proposal is decided on the import page alone.
            return Said(log.say(turn.conversation, _told(timetable, proposal.id)))

        return Move("", Mode.EXECUTE, self.name, says=says)


IMPORT_TIMETABLE = ImportTimetable()


def _read(classes: list[Class]) -> Timetable:
    rows = [list(Class.model_fields), *(list(one.model_dump().values()) for one in classes)]
    timetable = Timetable()
    lists.read_headed(Sheet.of([list(map(Cell.of, row)) for row in rows]), timetable)
    return timetable


def _told(timetable: Timetable, proposal_id: str) -> str:
    read, skipped = len(timetable.courses), len(timetable.skipped)
    parts = [
        ngettext(
            "I read %(num)d class from the picture.",
            "I read %(num)d classes from the picture.",
            read,
        ),
        _("%(count)d more could not be read; the preview says why.", count=skipped) * bool(skipped),
        _(
            "Nothing is saved yet: [check the preview and import it](%(url)s) within an hour.",
            url=f"/calendar/import/{proposal_id}",
        ),
    ]
    return sentences(parts, reader())
