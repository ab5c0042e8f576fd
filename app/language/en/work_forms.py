"""Giving work an owner or a status, in English."""

from app.language.reading import Verb

# Keys and books are given and taken too, so the looser forms need what is plainly work.
_WORK = r"""(?P<target>it|(?:this|that)(?: one)?
    |(?:the|this|that|my|our) (?:(?!(?:is|the|that|this) )[\w-]+[ -]){0,3}?{job})"""

WORK_FORMS = (
    (Verb.ASSIGN_TASK, "(?:assign|reassign|delegate) {target} to {owner}$"),
    (Verb.ASSIGN_TASK, "hand over {target} to {owner}$"),
    (Verb.ASSIGN_TASK, "hand {target} over to {owner}$"),
    (Verb.ASSIGN_TASK, f"(?:give|hand|pass(?! the test)|leave) {_WORK} to (?P<owner>{{person}})$"),
    (
        Verb.ASSIGN_TASK,
        f"""
            (?:let|have) (?P<owner>{{person}}) (?:do|take(?: over| on)?|handle|own) {_WORK}$""",
    ),
    (
        Verb.ASSIGN_TASK,
        f"""
            (?P<owner>{{person}})(?: takes|(?:'ll| will) (?:take|own)| can take)
            (?: over| on)? (?!(?:an?|the|his|her) tests?$){_WORK}$""",
    ),
    (Verb.ASSIGN_TASK, f"{_WORK} goes to (?P<owner>{{person}})$"),
    (Verb.ASSIGN_TASK, "make {owner} the owner of {target}$"),
    (Verb.ASSIGN_TASK, "(?:change|set) the owner of {target} to {owner}$"),
    (
        Verb.SET_TASK_STATUS,
        """
            (?:mark|set|move) (?:the status of )?{target} (?:as |(?:back )?to )?
            (?:(?P<in_progress>in[ -]progress|started)|(?P<blocked>blocked|stuck)
            |(?P<to_do>(?<=as |to )to[ -]?do|unstarted))$""",
    ),
    (
        Verb.SET_TASK_STATUS,
        """
            (?!.*(?:road|drain|sink|toilet|nose|card|account|number) is){target} is (?:now )?
            (?:(?P<in_progress>in progress)|(?P<blocked>blocked))(?: now)?$""",
    ),
)
