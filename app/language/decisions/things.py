"""One thing that still stands, and how surely some words name it."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property, lru_cache

from app.language import times
from app.language.decisions import subjects
from app.language.decisions.clauses import grammar_of, value_of
from app.language.decisions.grammar import Value
from app.language.decisions.shapes import Known
from app.language.decisions.subjects import core

# How well a subject fits, best first.
SAME, PART, MENTIONED = 4, 3, 2


@dataclass
class Thing:
    known: Known

    @cached_property
    def subject(self) -> str:
        return core(self.known.subject[:100])

    @cached_property
    def words(self) -> str:
        return core(self.known.text[:300])

    @cached_property
    def value(self) -> Value:
        return value_of(self.known.text, self.known.at)

    def fit(self, subject: str) -> int:
        """How surely `subject` names this thing."""
        said = core(subject)
        if not said or subjects.marks(said) - subjects.marks(self.subject + self.words):
            return 0
        if said == self.subject:
            return SAME
        if len(said.strip()) < 2:
            return 0
        if self.subject and (said in self.subject or self.subject in said):
            short, long = sorted((said, self.subject), key=len)
            after = long.partition(short)[2]
            is_other = grammar_of(long).wording.separate.search(
                after if long.isascii() else after.replace(" ", "")
            )
            # A narrower subject leaves the rest of a wide decision standing.
            is_narrower = long is said and not set(said.split()) <= set(self.words.split())
            return 0 if is_other else MENTIONED - 1 if is_narrower else PART
        return MENTIONED if said in self.words else 0


@lru_cache(maxsize=1024)
def days(text: str, at: datetime) -> frozenset[date]:
    return frozenset(w.day for w in times.scan(text[:300], at).times if w.day and not w.rule)
