"""English word lists. A word added here is understood in every phrase that names its list."""

from app.language.grammar import Phrases

phrase = Phrases(
    filler="ok|okay|hey|hi|hello|oh|so|also|and|then|now|just|well|um|actually|canmou|btw|yes|sure",
    please="""
        please|pls|plz|kindly|(?:can|could|would|will) (?:you|u)|help me(?: to)?|go ahead and|let's
        |i(?: want| need| would like|'d like) you to|(?:don't|do not) forget to(?= remind)
        |(?:be|make) sure to|i(?: want| need| would like|'d like) to(?= {command} )""",
    command="add|create|schedule|book|set|move|reschedule|cancel|delete|remove|rename",
    make="create|add|make|set up|setup|set|start|open|log|put in|new",
    book="schedule|book|arrange|set up|block(?: out| off)?|reserve|pencil in",
    one="(?:me )?(?:an? |another |one |the |my )?(?:new )?",
    task="tasks?|ticket|to-?dos?(?: item)?|to do(?= list)|action item",
    event="(?:calendar )?(?:event|entry)",
    calendar="calendar|schedule|agenda|diary",
    list="list|checklist|inbox|backlog",
    meeting=r"""
        \b(?:meeting|meet|call|appointment|interview|lunch|dinner|breakfast|coffee|class|lecture
        |exam|stand-?up|sync|review|demo|dentist|doctor|party|flight|session|workshop|seminar
        |1:1|retro|one-on-one|gym|yoga|practice|haircut|catch-?up|presentation|wedding|concert
        |lesson)s?\b""",
    do="""
        submit|finish|send|write|pay|buy|call|email|file|hand in|turn in|complete|prepare|review
        |read|renew|return|fix|update|book|pick up|drop off|clean|study|revise|draft|order|apply
        |register|get|do|go|run|work on|take|see|visit|meet|reply|upload|print|sign|practi[sc]e
        |walk|swim""",
    move="move|reschedule|push|postpone|delay|shift|bump|bring|pull|change|put off|defer|extend",
    remove="delete|remove|cancel|drop|scrap|erase|get rid of|call off|clear(?= my| the)",
    part=r"""
        \b(?:page|screen|api|endpoint|front-?end|back-?end|database|schema|dashboard|form|module
        |feature|website|site|app|service|integration|login|sign-?up|checkout|payment|search|export
        |reminder|notification|panel|ui|bot|design|test|testing|deployment)s?""",
    job=r"""
        {part}|\b(?:{task}|project|work|bug|fix|migration|launch|release|rollout|billing|docs
        |documentation|research|marketing|onboarding|poster|slides|budget|venue|review|qa)""",
    person=r"""
        @?(?!(?:{they}|{what}|{that}|it|we|you|him|her|us|(?:no|any|every)(?:body|one|thing)|one|god
        |mom|mum|dad|grandma|grandpa|charity|goodwill|time|life|love|practice|nature|fate|luck
        |winner|the|an?|my|i)\b)[a-z]{2,20}(?: (?-i:[A-Z][a-z]{1,20}))?""",
    must="(?:need|needs|have|has|got|'ve got) to|must|gotta",
    revise="revise|study|prepare|prep|review|practi[sc]e|rehearse",
    lesson="class|lab|lecture|seminar|tutorial|lesson|meeting|stand-?up|practice|rehearsal|exam",
    # Where a name or a "hopefully" could stand as well, only these words may describe a thing.
    subject="""
        maths?|calc(?:ulus)?|linear|algebra|stats|statistics|physics|organic|chem(?:istry)?
        |bio(?:logy)?|history|geography|english|french|spanish|german|chinese|japanese|art|music|pe
        |econ(?:omics)?|psych(?:ology)?|philosophy|law|finance|accounting|computer|science|cs
        |programming|algorithms|writing|yoga|gym|piano|dance|soccer|football|basketball|driving|job
        |final|midterm|oral|thesis|project|team|group|lab|staff|sales|client|design|weekly""",
    done="done|complete|completed|finished",
    they="""
        he|she|they|someone|somebody|my (?:boss|friend|mom|dad|colleague|roommate|teacher
        |manager)""",
    what="what|when|where|which|who|why|how",
    that="it|(?:that|this|the last|the other) (?:one|thing)|that|this|them|those",
    rank="(?:not |very |really )?(?:important|urgent)|(?:high|low|top)[ -]priority|asap",
    count=r"\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten",
    nth="""
        first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth
        |(?:thir|four|fif|six|seven|eigh|nine)teenth|twentieth""",
    line=r"[1-9]|1\d|20",
    place="""
        (?:the )?(?:(?:{nth}|{line}(?:st|nd|rd|th))(?:[ -](?:to[ -])?last)?|last)
        (?: one| {task}| {event}| item)?""",
    look="(?:show|tell|give) me|show|list|view|check|see|display",
    own="{task}|{calendar}|{list}|events?|meetings?|appointments?|classes|reminders|deadlines",
    gap="free (?:time|slots?)|(?:gap|slot|opening|window)s?",
    late="overdue|past due|late",
    # Stretches of a sentence that many commands share.
    opening="(?:{time},? )?(?:{please} )?",
    mine=r"(?:my |the |our )?(?:[\w-]+ ){0,2}?",
    kind=r"(?P<name>(?:(?!to |on |in |for )[^\s,]+ ){0,4}?)",
)
