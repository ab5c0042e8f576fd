"""The grammar of Chinese messages."""

from app.language.grammar import Grammar
from app.language.zh.acts import ACTS, NEEDS
from app.language.zh.commands import COMMANDS
from app.language.zh.details import DETAILS
from app.language.zh.questions import QUESTIONS

CHINESE = Grammar(ACTS, COMMANDS, DETAILS, NEEDS, QUESTIONS)
