"""The grammar of English messages."""

from app.language.en.acts import ACTS, NEEDS
from app.language.en.commands import COMMANDS
from app.language.en.details import DETAILS
from app.language.en.questions import QUESTIONS
from app.language.grammar import Grammar

ENGLISH = Grammar(ACTS, COMMANDS, DETAILS, NEEDS, QUESTIONS)
