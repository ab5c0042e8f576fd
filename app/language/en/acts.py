"""English messages that are not commands."""

from app.language.en.words import phrase
from app.language.grammar import Acts, Needs
from app.language.reading import Aspect

ACTS = Acts(
    yes=phrase("""
        (?:(?:yes|yeah|yep|yup|y|ok|okay|k|sure|confirm(?:ed)?|approved?|go ahead|go for it
        |do it|correct|(?:sounds|looks) (?:good|great|right)|that works|that's (?:right|fine)
        |please do|perfect|great|fine|alright|all right|lgtm|draft it|[👌👍✅][🏻-🏿\ufe0f]?)
        (?:[,! ]|please|thanks)*){1,3}"""),
    no=phrase("""
        (?:actually,? )?(?:(?:no|nope|nah|never ?mind|cancel(?: that)?|forget (?:it|that)
        |not now|don't(?: do it)?|no need|reject|skip it|leave it|scratch that|stop|❌|👎)
        (?:[, ]|thanks|thank you)*){1,3}"""),
    greeting=phrase("""
        (?:hi|hello|hey|yo|good (?:morning|afternoon|evening|night)|bye|goodbye|how are you)
        (?:,? (?:there|canmou|all|everyone|how are you))?"""),
    thanks=phrase(
        "(?:many )?(?:thanks|thank you|thx|ty|cheers)(?: a lot| so much| very much|,? canmou)?"
    ),
    help=phrase("""
        /?help|who are you|what (?:else )?can you (?:do|help (?:me )?with)(?: for me)?
        |how (?:does this work|do i use (?:this|you))"""),
    wait=phrase("""
        (?:(?:wait|hold on|hang on|not yet|(?:wait |just |give me )?(?:a|one) (?:sec|second|moment)
        |don't confirm(?: it)?(?: yet)?|let me think)[, ]*){1,3}"""),
    amend=phrase(r"""
        ^(?:(?:{filler}|{please}|no|but|wait|sorry)[, ]+){0,4}
        (?:make (?:it|that) |(?:call|name|rename) it |change (?:it |that |the (?:time|title|name
        |date) )?to[ ]|(?:i meant|it should be) |{length} (?:later|earlier)
        |remind me {length} (?:before|earlier)$)|\bnot {time}.{0,8}{time}|{time},? not {time}
        |^(?:no|actually|sorry),? {time}$"""),
    new_name=phrase(
        "(?:(?:call|name) it|rename it(?: to)?|(?:title|name) to|to(?= {quote})) {title}"
    ),
    replaced=phrase(r"\bnot {time}"),
    unfinished=phrase("""
        (?:sorry,? )?{target} ?(?:(?:i |we )?(?:still )?
        (?:didn't|did not|haven't|have not|couldn't|could not)[ ](?:quite |manage to |get to )?
        (?:finish(?:ed)?|completed?|get through)|(?:i )?ran out of time(?: on| for)?
        |(?:isn't|is not|wasn't|i'm not) (?:done|finished)(?: with)?){other}(?: yet)?
        (?:{stop}.*)?$"""),
    question=phrase(r"""
        (?:\b(?:{what}|show|list|tell me|do i have|have i got|is there|are there|any
        |check)\b).{0,30}\b(?:{task}|{calendar}|my plans?|list|meetings?|events?|due|overdue
        |deadlines?|reminders?|free|planned|scheduled|appointments?|preferences?|class(?:es)?
        |next|left)\b|\bam i (?:free|busy)|what(?:'s| is) on\b|what (?:do )?i have
        |what(?:'s| is) {time}|do i have (?:any|time)|what should i (?:do|work on)
        |(?:when|what time)(?:'s| is) (?:my|the) |what am i doing|my (?:day|week) look
        |^my {calendar}"""),
    write=phrase(
        r"\b(?:creat|add|schedul|remind|delet|remov|cancel|mov|book|reschedul)(?:e|ed|ing|s)?\b"
    ),
    held=phrase(r"^(?:don't|do not|no need|should i|if|what if|{they}|how (?:do|can) i|how to)\b"),
    requirement=phrase(r"""
        \b(?:i|we)(?:'d| would| really)? (?:want|need|like to|hope|plan|intend)\b
        (?! (?:to know|to sleep|coffee|a nap|a break))
        |\b(?:thinking (?:of|about)|planning (?:to|an?|on)|trying to|hoping to|considering
        |struggling)\b|\b(?:my|our|the) (?:goal|problem|idea|scope|budget|requirement)
        |\ban? (?:\w+ )?idea\b|\b(?:brainstorm|think through|talk through|trade-?offs?
        |pros and cons|roadmap|not sure (?:how|whether|if|where|what)
        |wondering (?:if|whether|how)|what if we|should we|how should|best way to
        |worth (?:it|doing|building))|\bour (?:\w+ ){1,3}(?:is|are|takes?|keeps?) |\bwe should\b
        |help me (?:plan|think|figure|work out|prepare|organi[sz]e|design|decide|break)
        |how (?:should|can|do) (?:i|we) (?:plan|prepare|improve|approach|start|organi[sz]e
        |get better)|(?:users|customers|team|people) (?:keeps?|(?:are )?complain)
        |\b(?:i|we) keep \w+ing|where to start"""),
    vague=phrase(r"""
        ^(?:(?:{filler}|{please})[, ]+)*(?:(?:fix|handle|change|update|do|sort|deal with
        |take care of|move|edit|adjust|redo|add|send|set|look at|finish) (?:{that}|something
        |the thing|the usual)(?: out| up| again)?$|(?:the )?same (?:as|thing)
        |(?:like|as) (?:before|last time|above)|continue$|go on$|{that}$|what about {that}$)
        |\b(?:that|the) thing (?:from|we|i|you)\b|\b(?:discussed|mentioned|said
        |talked about) (?:above|earlier|before)|\b(?:the other|that|this|the previous) one\b
        |\bsame (?:thing|way|as)\b|\b(?:the above|the usual)\b
        |^(?:{please} )?(?:{command}|{move}|{do}|put|give|assign|merge|split) (?:it|them|those)
        (?: \w+){0,3}$|you know the one|^the .{1,30} one$"""),
    aside=phrase(r"""
        \b(?:weather|rain|joke|story|news|stock|translate|song|lol|haha|bored|tired|sad|happy
        |hungry|stressed|exhausted|capital of|who (?:is|was|won)|what time is it|feel like
        |don't want|do you (?:like|think))\b"""),
)

NEEDS = Needs(
    aspects=(
        (Aspect.SUCCESS, phrase(r"\b(?:success|done when|measured?|at least|criteri|score)|\d%")),
        (
            Aspect.CONSTRAINT,
            phrase(r"""
                \b(?:budget|only have|can't|cannot|must|at most|no more than|limit|part[ -]time)
                |^(?:(?:it's|we're|we are|we have|there are|there's|just|only|the|a team of) ){0,4}
                (?:{count} (?:of us|people|developers?|devs?|engineers?)|(?<=just |only )me
                |(?<=team of ){count})$"""),
        ),
        (Aspect.OPTION, phrase(r"\b(?:either|or maybe|option|alternatively|could use|we could)\b")),
        (
            Aspect.GOAL,
            phrase(
                r"""
                    \b(?:want|goal|aim|hop(?:e|ing)|like to|(?:i|we) need|planning|trying
                    |thinking|help me)"""
            ),
        ),
        (
            Aspect.SCOPE,
            phrase(r"\b(?:includ|feature|scope|support|first version|start with|just|only|should)"),
        ),
        (
            Aspect.AUDIENCE,
            phrase(r"""
            \b(?:aimed at|used by|audience|users are|for (?:\w+ ){0,2}
            (?:team|students|users|customers|family|roommates|friends|staff|myself|people|kids
            |club|class|hires|parents))\b"""),
        ),
        (
            Aspect.DEADLINE,
            phrase(r"\b(?:deadline|due|within)\b|\b(?:launch|ready|ship|done).{0,10}{time}"),
        ),
    ),
    measure=phrase(r"""
        ^(?!.*\b(?:(?:a|per|each) (?:day|week)|budget|meetings?|spend|only have)\b).{3,60}
        (?:\b(?:under|within|less than|no more than|at most) (?:an?|{count}|\d{3})[ ]
        (?:seconds?|minutes?|ms)\b|\brate (?:is |stays )?(?:under|below|above|over)\b)"""),
    part=phrase(r"""
        (?!.*\b(?:is|are|was|has|have|no|not|without|i|we|it|for|by|on|in|use|uses|using|too)\b)
        (?:[\w-]+ ){0,4}?{part}"""),
    joiner=phrase("^(?:and|plus|as well as) | (?:and|plus|as well as) "),
    wish=phrase(r"""
        .{0,30}?\b(?:want|need|like|hope|hoping|plan|planning|trying|goal is
        |thinking (?:of|about)|help me)[ ](?:to )?(?:(?:build|make|create|develop|design|plan)
        (?:ing)? )?(?:an? |the )?"""),
    lead_in=phrase(r"""
        (?:(?:u[hm]+|hmm+|er|oh|ok(?:ay)?|yeah|so(?! (?:that|far|many|much))|well(?=$)|like(?=$)|and
        |also|actually|basically|honestly|anyway|btw|by the way|you know|i mean|to be honest
        |(?:i|we) (?:think|guess|reckon|suppose|feel like)(?: that)?
        |(?:i|we)(?: just| really)?(?: want| hope| plan| would like|['’]d like) to)(?: |$))*"""),
    trail_off=phrase(r"""
        (?: (?:i guess|i think|i suppose|you know|or something|or whatever|and stuff|lol|haha
        |please)|[ ~…]){1,6}$"""),
)
