"""How commands are given in English."""

from app.language.en.words import phrase
from app.language.grammar import Commands
from app.language.reading import Verb

_OPEN = "(?:{time},? )?(?:{please} )?"
_MINE = r"(?:my |the |our )?(?:[\w-]+ ){0,2}?"
_KIND = r"(?P<name>(?:(?!to |on |in |for )[^\s,]+ ){0,4}?)"

_FORMS = (
    (Verb.FORGET_PREFERENCE, "(?:forget|stop remembering) (?!to |it$)(?:that |about )?{target}$"),
    (Verb.FORGET_PREFERENCE, "{remove} (?:my|the) preference (?:about |for |that )?{target}$"),
    (Verb.FORGET_PREFERENCE, "{remove} {target} preference$"),
    (Verb.FORGET_PREFERENCE, "i can (?P<target>(?:work|study) {char}{1,20}?) (?:again|now)$"),
    (Verb.CREATE_TASK, "(?:remember|don't forget|don't let me forget|note to self:?) to {title}"),
    (
        Verb.REMEMBER_PREFERENCE,
        "(?:remember|keep in mind|note)[:,]? (?:that |(?=i |i'|my )){title}",
    ),
    (Verb.CREATE_TASK, _OPEN + r"(?:remind|ping|nudge|notify|alert) (?:me|us)\b{title}"),
    (
        Verb.CREATE_TASK,
        _OPEN + r"(?:{make}|give|send|i need) {one}" + _KIND + r"(?:reminder|alarm)\b{title}",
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
        "(?:i(?:'ve| have|'m| am)? )?(?:just |already |finally )?"
        "(?:finished|completed|done with|submitted) {target}$",
    ),
    (Verb.COMPLETE_TASK, "{target} (?:is|are) (?:all |now )?{done}(?: now)?$"),
    (
        Verb.UPDATE_TASK,
        "(?:{move}|set|update) the (?P<task>deadline|due date|priority|reminder) (?:of|for|on) "
        "{target} (?P<new>(?:to |{time}|by |{length}).*)",
    ),
    (
        Verb.UPDATE_TASK,
        "(?:{move}|set|update) {target}(?:'s)? (?P<task>deadline|due date|priority|reminder) {new}",
    ),
    (Verb.UPDATE_TASK, "(?:mark|make|set|flag) (?!an? ){target} (?:as |to )?(?P<new>{rank}.*)"),
    (Verb.CREATE_TASK, _OPEN + r"{make} {one}(?:{rank},? (?:and )?){0,2}{task}\b(?! list){title}"),
    (
        Verb.CREATE_PLAN,
        _OPEN + "(?:{make}|draw up|build) {one}" + _KIND + r"(?:plan|{list})\b{title}",
    ),
    (
        Verb.CREATE_PROJECT,
        _OPEN + "{make} {one}" + _KIND + r"project(?=$|[:,]| called| named| for| {quote}){title}",
    ),
    (Verb.CREATE_EVENT, _OPEN + r"(?:{make}|{book}) {one}{event}\b{title}"),
    (Verb.CREATE_TASK, "(?:{task}|reminder) ?:{title}"),
    (Verb.CREATE_EVENT, "{event} ?:{title}"),
    (
        Verb.CREATE_EVENT,
        "(?:add|put|save|stick) {name} ?(?:to|on|in|into) " + _MINE + r"{calendar}\b{title}",
    ),
    (
        Verb.CREATE_TASK,
        "(?:add|put|save|stick) {name} ?(?:to|on|in|into|as an?) "
        + _MINE
        + r"(?:{task} list|{list}|{task})\b{title}",
    ),
    (
        Verb.MOVE_EVENT,
        "(?=(?P<way>{move})){move} (?:back )?{target} (?:from {time} )?"
        """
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
        "(?:schedule|put|slot|place|fit) (?=the |my |it |that |{quote}|task ){target}"
        "(?P<new> (?:in |for |on |into )?{time}.*|$)",
    ),
    (
        Verb.DELETE_TASK,
        "{remove} {target}(?: (?:from|off) "
        + _MINE
        + "(?:{calendar}|{list}|{task}))?(?:{stop}.*)?$",
    ),
    (Verb.CREATE_EVENT, _OPEN + "{book} (?=.*(?:{time}|{meeting})){one}{title}"),
    (
        Verb.CREATE_EVENT,
        _OPEN + "(?:create|add|new|put|make(?= an? )|plan(?=.*{time})) (?=.*{meeting}){one}{title}",
    ),
    (
        Verb.CREATE_TASK,
        """
            (?:jot down|note down|write down|make a note(?: to| of)?
            |add(?=.*{time}| {do} | {quote})) {title}""",
    ),
)

COMMANDS = Commands(
    lead=phrase(r"(?:(?:{filler}|{please}|@\S+)[,!: ]+)*"),
    tail=phrase(
        r"(?:,? (?:please|pls|thanks|thank you|for me|will you|would you|instead)|[.!? ]){1,6}$"
    ),
    request=phrase(r"\b(?:(?:can|could|would|will) (?:you|u)|please)\b"),
    asks=phrase(r"\?$|^(?:{what}|is|are|am|do(?= i| you| we)|does|did|should|shall|have(?= i))\b"),
    doubt=phrase(r"""
        \b(?:if|unless|maybe|perhaps|might|whether|never|not(?! urgent| important)|nothing
        |almost|nearly|said|says|already(?= added| created)|me a|was|were|had|wish|suppose
        |{what})\b|n't\b(?! (?:let me )?forget)|^{they}\b"""),
    condition=phrase(
        r"\b(?:if|unless|suppose|imagine|in case|for example)\b|^{they} (?:said|says|asked|d)"
    ),
    retraction=phrase(r"""
        \b(?:never ?mind|not yet|just kidding|doesn't work|is broken)\W*$
        |^(?:book|schedule|cancel|drop|set up) (?:\w+ )?(?:is|was|are|were)\b
        |\b(?:an?|the) (?:\w+ )?(?:reminder|task|list|event|to-?do) (?:app|tool|system|feature
        |bot|tracker|manager)\b|remind me (?:{what})\b(?! i get)"""),
    forms=tuple((verb, phrase(form)) for verb, form in _FORMS),
    reminder=phrase(r"\b(?:remind|reminder|alarm|ping|nudge|notify|alert)\b"),
    appointment=phrase("{meeting}"),
    chore=phrase(r"^{do} \S"),
    due=phrase(r"\b(?:due|deadline)\b|(?:need|have|got) to {do} .*{time}"),
    idle=phrase(r"""
        \b(?:want|hope|hoping|like|love|hate|plan(?:ning)? to|goal|usually|always|so|too|ugh
        |went|is|are|weather|rain|play|works|fine|thinking|trying)\b|^{they}\b
        |^(?:get|finish) it\b"""),
    dislike=phrase(r"""
        \b(?:don't|do not|never|no|rather not|prefer not to|can't|hate|avoid)\b.{0,24}\b
        (?:work|study|meeting|schedul|book|task|class|plan|homework)
        |^keep .{1,20} (?:free|clear)"""),
    passing=phrase(r"\b(?:today|tonight|tomorrow|this|next|now|tired|feel|yet|have|{they})\b"),
)
