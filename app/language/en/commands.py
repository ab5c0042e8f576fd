"""What makes an English sentence a command, and what shows that it is not one."""

from app.language.en.forms import FORMS
from app.language.en.words import phrase
from app.language.en.work_forms import WORK_FORMS
from app.language.grammar import Commands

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
    excuse=phrase(r"(?:(?:i'm|i am) (?:sick|ill|away)|good news|fyi|heads up)?\W*"),
    retraction=phrase(r"""
        ^\w+ \w+s (?:is|was) |\b(?:never ?mind|not yet|just kidding|doesn't work|is broken)\W*$
        |^(?:book|schedule|cancel|drop|set up) (?:\w+ )?(?:is|was|are|were)\b
        |\b(?:an?|the) (?:\w+ )?(?:reminder|task|list|event|to-?do) (?:app|tool|system|feature
        |bot|tracker|manager)\b|remind me (?:{what})\b(?! i get)"""),
    forms=tuple((verb, phrase(form)) for verb, form in (*WORK_FORMS, *FORMS)),
    duties=(
        (
            phrase(r"""
                (?=.*{time})(?:i have|(?:i've |i )?got|there's|my) (?:an? |my )?
                (?P<name>(?:{subject} ){0,3}?|(?:(?<= a )|(?<= an ))(?:[\w-]+ ){1,3}?)
                (?P<occasion>exam|test|quiz|midterm|final|interview|presentation) (?:is )?{time}
                (?:,? and|,? so|[,.;]) (?:i )?(?:still )?
                (?P<must>need(?: about| around| at least)? {length} to|{must})[ ]
                (?P<work>{revise})(?: for it)?(?: (?:for )?(?:about )?{length})?$"""),
            r"\g<work> for \g<name>\g<occasion>",
        ),
    ),
    noting=phrase(r"(?:jot|note|write) (?:this |these )?down|make a note(?! to)"),
    noted=phrase(r"""
        (?!.*\b(?:is|are|was|were)\b|.*\d{4})(?:(?:i )?{must} |to )?
        (?:{do}|water|feed|wash|ask|text|check|cancel|bring|charge) (?!number|code|of )\S"""),
    reminder=phrase(r"\b(?:remind|reminder|alarm|ping|nudge|notify|alert)\b"),
    appointment=phrase("{meeting}"),
    chore=phrase(r"^{do} \S"),
    errand=phrase(r"""
        ^(?:go (?:and |to )?)?(?:buy|pay|pick up|drop off|return|renew|order|mail|post|collect
        |submit|send|call|email) (?!.*\b(?:is|was)\b|day\b)\S"""),
    due=phrase(r"\b(?:due|deadline)\b|(?:need|have|got) to {do} .*{time}"),
    idle=phrase(r"""
        \b(?:want|hope|hoping|like|love|hate|plan(?:ning)? to|goal|usually|always|so|too|ugh
        |went|is|are|weather|rain|play|works|fine|thinking|trying)\b|^{they}\b
        |^(?:get|finish) it\b|^(?:his|her|their|\w+'s) """),
    dislike=phrase(r"""
        \b(?:don't|do not|never|no|rather not|prefer not to|can't|hate|avoid)\b.{0,24}\b
        (?:work|study|meeting|schedul|book|task|class|plan|homework)
        |^keep .{1,20} (?:free|clear)"""),
    passing=phrase(r"\b(?:today|tonight|tomorrow|this|next|now|tired|feel|yet|have|{they})\b"),
)
