"""English questions about one's own things."""

from app.language.en.words import phrase
from app.language.grammar import Questions
from app.language.reading import Matter

_JOB = "(?P<target>{char}{0,40}?{job})"
_FORMS = (
    (
        Matter.TASKS,
        f"""
            (?P<state>who)(?: owns| handles|(?:'s| is) (?:responsible for|in charge of
            |working on|doing|handling|on|assigned to|the owner of)) {_JOB}$""",
    ),
    (Matter.TASKS, f"(?P<state>who)(?:'s| is) {_JOB} assigned to$"),
    (
        Matter.MESSAGES,
        """
            (?:what|when) (?:did|have) (?:i|we) (?:say|said|write|written|mention(?:ed)?
            |discuss(?:ed)?|talk(?:ed)?|tell you|told you)(?: about| on)? {target}
            (?: before| earlier)?$""",
    ),
    (Matter.MESSAGES, "did (?:i|we) (?:ever )?(?:mention|say anything about|talk about) {target}$"),
    (
        None,
        """
            (?:search|find|{look}) (?:for )?{mine}{own}[ ]
            (?:about|for|called|named) (?!{time}){target}$""",
    ),
    (
        Matter.MESSAGES,
        """
            (?:search(?! (?:is|was|should|needs?|feature)\\b)
            (?: {mine}(?:messages|chats?|history))?(?: for)?
            |(?:find|{look}) {mine}(?:messages|chats?) (?:about|on|mentioning)) {target}$""",
    ),
    (
        Matter.PLANS,
        """
            (?:how(?:'s| is| are)|how (?:am i doing|far along am i) (?:on|with)
            |(?:what(?:'s| is) |{look} )?(?:the |my )?(?:progress|status) (?:of|on)|{look})[ ]
            {target} ?plans?(?: going| coming along| progressing| doing)?$""",
    ),
    (Matter.PLANS, "(?:(?:what|which) plans do i have|(?:what are )?my plans)$"),
    (Matter.TASKS, "(?:when|what day)(?:'s| is| are) {target} due$"),
    (Matter.TASKS, "(?:when|what)(?:'s| is) the (?:deadline|due date) (?:for|of|on) {target}$"),
    (
        Matter.TASKS,
        r"""
            (?:(?:what|which|how many)(?: {task})? (?:did|have) i (?:get |got )?
            (?:finish|complete|{done})|(?:is |do i have )?anything (?:due|{late}))\b""",
    ),
    (
        Matter.FREE_TIME,
        r"""
            (?:(?:when )?am i (?:free|busy|available)|(?:when )?(?:do i have|have i got|is there)[ ]
            (?:any |an? |some )?(?:free )?(?:{length} )?(?:{gap}|time|free)
            |(?:when )?do i have {length}|(?:{look}|any) (?:my )?{gap})(?![a-z])""",
    ),
    (
        Matter.EVENTS,
        """
            (?:when|what time|what day)(?:'s| is| does) (?=my |.*{meeting}){target}
            (?: start| end| begin)?$""",
    ),
    (
        None,
        """
            (?:{look} |(?=my |{time}|{late}))(?:all )?(?:my |the )?(?:{time}(?:'s)? )?
            (?:(?:{late}|{done}|open|upcoming) )?{own}(?: list)?(?: (?:for |on |due )?{time})?$""",
    ),
    (
        Matter.TASKS,
        """
            (?:what|which) {task} (?:are|is) (?:left |open )?(?:in|for) (?!.*{time})
            (?P<plan>{char}{1,40}) plan$""",
    ),
    (Matter.TASKS, "what did i do {time}$"),
    (None, "(?:(?:what are )?my plans (?:for )?|anything (?:on )?){time}$"),
)

_BASE = "(?:the |our |my )?knowledge(?: base)?"
_RESUME = (
    "(?:continue|pick up|carry on)(?: with| from)? (?:where we left off|(?:our |the )?last \\w+)"
)
_STEP = "(?P<step>launch|ship|release|go[ -]live|deploy)"
# The same questions are asked about the world, so these forms need "we" or a thing of a team's.
_OURS = r"(?P<target>(?:the|our) (?:[\w-]+ ){0,2}?(?:{job}|deadline|date|price|plan|scope))"
_RECORDS = (
    (
        Matter.KNOWLEDGE,
        f"""
            (?:(?:is there|do we have) anything in {_BASE} (?:about|on)|search {_BASE} for
            |(?:what )?does {_BASE} (?:say|have)(?: anything)? (?:about|on)) {{target}}$""",
    ),
    (
        Matter.KNOWLEDGE,
        f"(?:(?:is there|do we have) anything (?:about|on)|find|look up) {{target}} in {_BASE}$",
    ),
    (Matter.DECISIONS, f"{_RESUME}(?:[,.:;]? (?:what|which) .*)?$"),
    (
        Matter.DECISIONS,
        """
            what (?:did|have|was|has been)(?: i| we)?(?: finally)? (?:decided?|agreed?|settled?)
            (?: about| on| for)? ?{target}(?: in the end| last time| before| earlier)?$""",
    ),
    (
        Matter.DECISIONS,
        "(?:what|which) {target} did we (?:finally )?(?:decide on|settle on|agree on|go with)$",
    ),
    (Matter.DECISIONS, "what(?:'s| is| was) (?:the|our) (?:\\w+ )?decision (?:on|about) {target}$"),
    (Matter.DECISIONS, "why did we (?:change|switch|move)(?: .*?)? to {target}$"),
    (
        Matter.DECISIONS,
        f"""
            (?:when|what day) (?:(?:do|will|are) we|(?:does|will|is) {_OURS})(?: going to)?[ ]
            {_STEP}(?:p?ing)?$""",
    ),
    (Matter.DECISIONS, f"(?:when|what)(?:'s| is) (?:the|our) {_STEP}(?: date| day)?$"),
    (
        Matter.DECISIONS,
        f"who (?:changed|moved|set|decided(?: on)?|picked|chose|cancell?ed|postponed) {_OURS}$",
    ),
    (Matter.DECISIONS, "who decided (?:to|we(?:'d| should)) (?:use|drop|switch to) {target}$"),
    (
        Matter.DECISIONS,
        """
            why (?:did we (?:drop|stop using|choose|pick|go with|cancel|postpone|give up on)
            |(?:aren't we|are we not|are we no longer) using
            |don't we use(?=.* any ?more$))[ ]
            {target}(?: any ?more)?$""",
    ),
    (
        Matter.DECISIONS,
        f"why (?:was|did) {_OURS} (?:get )?(?:changed?|moved?|dropped|cancell?ed|postponed|slip)$",
    ),
    (
        Matter.DECISIONS,
        """
            (?P<undecided>what(?: else)?(?:'s| is| remains) (?:still )?(?:undecided|unresolved|tbd
            |(?<=still )open|not (?:yet )?decided|left to decide)
            |what (?:haven't we|have we not) decided
            |what do we still (?:need|have) to decide|(?:what are the|are there any|any) open[ ]
            (?:questions|items))(?: yet)?(?: (?:on|about|for) {target})?$""",
    ),
)

QUESTIONS = Questions(
    shorthands=(
        (phrase(r"(?<=about )the (?=(?:morning|afternoon|evening)\W*$)"), "in the "),
        (phrase(r"(?<=about )(?:the (?:whole|entire)|all) day(?=\W*$)"), "00:00-23:59"),
        (phrase(r"\bafter (?=\d\d?\W*$)"), "after at "),
    ),
    onwards=phrase(r"(?:{time} )?\bafter {time}(?: {time})?|{time} (?:onwards?|or later)\b"),
    several=phrase("{time}(?:(?:,|,? and|,? or) {time})+"),
    upcoming=phrase(r"\b(?:next|upcoming|left|else|still|remaining|rest of)\b"),
    follow_up=phrase(r"""
        (?:(?:ok|okay|so|and),? )*(?:what about|how about|and(?=.*\?)) (?:on |for |in )?
        (?:the |my )?(?:{time}|{own}|plans|{gap}|(?:{late}|{done})(?: ones| {task})?)
        (?: {time})?(?: then)?[?. ]*$"""),
    forms=tuple((matter, phrase(form)) for matter, form in _FORMS),
    records=tuple((matter, phrase(form)) for matter, form in _RECORDS),
    record_filler=phrase("^(?:(?:the|my|our|an?|it|that)(?: |$))+| (?:date|day|time)$"),
    signs=(
        (Matter.FREE_TIME, phrase(r"\b(?:{gap}|free|busy|available|have time)\b")),
        (
            Matter.TASKS,
            phrase(r"""
                \b(?:{task}|my (?:\w+ )?{list}|{late}|{done}|due|deadlines?|reminders?|left|to do
                |should i)\b"""),
        ),
        (Matter.PLANS, phrase(r"^(?!.*{time}).*\bplans?\b")),
        (Matter.EVENTS, phrase(r"{meeting}|\b(?:{own}|planned|scheduled|next|have|doing)\b")),
    ),
    foreign=phrase(r"""
        \b(?:weather|rain|news|stocks?|on tv)\b|\b(?:is|are|does) (?:{they}|you|dr\.? \w+)[ ]
        (?:free|busy|have)\b"""),
    done=phrase(r"^(?!.*(?:\bnot|n't|\bto|\bshould|\bmust)\b).*\b(?:finish|{done}|did i do)\b"),
    overdue=phrase(r"\b{late}\b"),
    filler=phrase("^(?:(?:the|my|our|next|upcoming)(?: |$))*(?:(?:{own}|class)$)?"),
)
