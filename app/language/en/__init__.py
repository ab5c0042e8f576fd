"""The grammar of English messages."""

from app.language.grammar import Grammar
from app.language.en.acts import ACTS, NEEDS
from app.language.en.commands import COMMANDS
from app.language.en.details import DETAILS

ENGLISH = Grammar(ACTS, COMMANDS, DETAILS, NEEDS)
