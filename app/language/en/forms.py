"""The shapes of a command in English. The first that fits wins, so the loosest come last."""

from app.language.reading import Verb

FORMS = (
    (Verb.FORGET_PREFERENCE, "(?:forget|stop remembering) (?!to |it$)(?:that |about )?{target}$"),
    (Verb.FORGET_PREFERENCE, "{remove} (?:my|the) preference (?:about |for |that )?{target}$"),
    (Verb.FORGET_PREFERENCE, "{remove} {target} preference$"),
    (Verb.FORGET_PREFERENCE, "i can (?P<target>(?:work|study) {char}{1,20}?) (?:again|now)$"),
    (Verb.CREATE_TASK, "(?:remember|don't forget|don't let me forget|note to self:?) to {title}"),
    (
        Verb.REMEMBER_PREFERENCE,
        "(?:remember|keep in mind|note)[:,]? (?:that |(?=i |i'|my )){title}",
    ),
    (Verb.CREATE_TASK, r"{opening}(?:remind|ping|nudge|notify|alert) (?:me|us)\b{title}"),
    (
        Verb.CREATE_TASK,
        r"{opening}(?:{make}|give|send|i need) {one}{kind}(?:reminder|alarm)\b{title}",
    ),
    (Verb.UPDATE_TASK, "(?:{remove}|turn off|clear) {target} ?(?P<unwanted>reminder)$"),
    (
        Verb.UPDATE_TASK,
        """
            (?:{remove}|turn off|clear) (?:the |my )?(?P<unwanted>reminder)[ ]
            (?:for|on|about|to) {target}$""",
    ),
    (Verb.UNPLACE_TASK, "(?:take|pull|get) {target} (?:off|out)(?: of)? (?:my |the )?{calendar}$"),
    (Verb.UNPLACE_TASK, "unschedule {target}$"),
    (Verb.SWAP_EVENTS, "(?:swap|switch|exchange) {target} (?:and|with) {other}(?: around)?$"),
    (
        Verb.UPDATE_TASK,
        "(?:rename|retitle|change the (?:name|title) of) {target} (?:to|as) {title}",
    ),
    (Verb.COMPLETE_TASK, "(?:mark|set) {target} (?:as |to )?{done}$"),
    (Verb.COMPLETE_TASK, "(?:check|tick|cross) (?:off )?{target}(?:(?<! off) off(?: my list)?)$"),
    (Verb.COMPLETE_TASK, "(?:(?:check|tick|cross) off|complete(?!.*{time})) {target}$"),
    (
        Verb.COMPLETE_TASK,
        """
            (?:i(?:'ve| have|'m| am)? )?(?:just |already |finally )?
            (?:finished|completed|done with|submitted) {target}$""",
    ),
    (Verb.COMPLETE_TASK, "{target} (?:is|are) (?:all |now )?{done}(?: now)?$"),
    (
        Verb.UPDATE_TASK,
        """
            (?:{move}|set|update) the (?P<task>deadline|due date|priority|reminder) (?:of|for
            |on) {target} (?P<new>(?:to |{time}|by |{length}).*)""",
    ),
    (
        Verb.UPDATE_TASK,
        "(?:{move}|set|update) {target}(?:'s)? (?P<task>deadline|due date|priority|reminder) {new}",
    ),
    (Verb.UPDATE_TASK, "(?:mark|make|set|flag) (?!an? ){target} (?:as |to )?(?P<new>{rank}.*)"),
    (Verb.CREATE_TASK, r"{opening}{make} {one}(?:{rank},? (?:and )?){0,2}{task}\b(?! list){title}"),
    (Verb.CREATE_PLAN, r"{opening}(?:{make}|draw up|build) {one}{kind}(?:plan|{list})\b{title}"),
    (
        Verb.CREATE_PROJECT,
        "{opening}{make} {one}{kind}project(?=$|[:,]| called| named| for| {quote}){title}",
    ),
    (Verb.CREATE_EVENT, r"{opening}(?:{make}|{book}) {one}{event}\b{title}"),
    (Verb.CREATE_TASK, "(?:{task}|reminder) ?:{title}"),
    (Verb.CREATE_EVENT, "{event} ?:{title}"),
    (
        Verb.CREATE_EVENT,
        r"(?:add|put|save|stick) {name} ?(?:to|on|in|into) {mine}{calendar}\b{title}",
    ),
    (
        Verb.CREATE_TASK,
        r"""
            (?:add|put|save|stick) {name} ?(?:to|on|in|into|as an?) {mine}
            (?:{task} list|{list}|{task})\b{title}""",
    ),
    (
        Verb.MOVE_EVENT,
        """
            (?=(?P<way>{move})){move} (?:back )?{target} (?:from {time} )?
            (?P<new>(?:to|until|till|for) {time}.*|(?:back |forward |up |earlier |later )?
            (?:by )?{length}.*|{time}$)""",
    ),
    (Verb.MOVE_EVENT, "(?:reschedule|postpone) {target}$"),
    (
        Verb.PLACE_TASK,
        """
            (?:find|make|schedule|block(?: out)?) (?:some )?time (?:for|to) {target}
            (?P<new> {time}.*|$)""",
    ),
    (
        Verb.PLACE_TASK,
        """
            (?:schedule|put|slot|place|fit) (?=the |my |it |that |{quote}|task ){target}
            (?P<new> (?:in |for |on |into )?{time}.*|$)""",
    ),
    (
        Verb.DELETE_TASK,
        "{remove} {target}(?: (?:from|off) {mine}(?:{calendar}|{list}|{task}))?(?:{stop}.*)?$",
    ),
    (
        Verb.DELETE_EVENT,
        """
            (?=.*{time})(?!.*(?:\\b(?:{they}|his|her|their)|[a-z]'s) )
            (?P<target>(?:the |my |our )?(?:{time}(?:'s)? )?(?:{subject} ){0,3}{lesson}
            (?: {time})?) (?P<stated>is|has been)[ ]
            (?:cancell?ed|called off)(?: (?P<day>{time}))?$""",
    ),
    (
        Verb.DELETE_EVENT,
        """
            (?:there's |there is )?(?P<stated>no)[ ]
            (?P<target>(?:{subject} ){1,3}(?:class|lab|lecture) {time})$""",
    ),
    (Verb.CREATE_EVENT, "{opening}{book} (?=.*(?:{time}|{meeting})){one}{title}"),
    (
        Verb.CREATE_EVENT,
        """
            {opening}(?:create|add|new|put|make(?= an? )
            |plan(?=.*{time})) (?=.*{meeting}){one}{title}""",
    ),
    (Verb.CREATE_TASK, "(?:(?:jot|note|write) (?:this |these )?down|make a note):{title}"),
    (Verb.CREATE_TASK, "add {name} to (?:the |my )?(?:groceries|shopping|errands|chores)$"),
    (
        Verb.CREATE_TASK,
        """
            (?:jot down|note down|write down|make a note(?: to| of)?
            |add(?=.*{time}| {do} | {quote})) {title}""",
    ),
)
