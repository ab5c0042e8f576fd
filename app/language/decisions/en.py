"""How English speakers settle things."""

from app.language.decisions.grammar import Act, Grammar, Signs, Value, Wording
from app.language.decisions.phrases import Phrases

phrase = Phrases(
    subject="(?P<subject>.{1,50}?)",
    object="(?P<object>.{2,60})",
    old="(?P<old>.{1,40}?)",
    owner=r"@?(?P<owner>(?!we\b|it\b|that\b|this\b|they\b)[a-z]{1,20}(?: and [a-z]{2,20})?)",
    will="(?:'ll| will| shall|(?:'s|'re|'m| is| are| am) (?:going to|gonna))",
    be="""(?:'s|'re| is| are| was| has been| have been| will be| gets?| got)
        (?: now| being| officially)?""",
    we="(?:we(?:{will}|'re| are|'ve| have| should| could| can)? |let's )?(?:just |now )?",
    move="""mov(?:e|ed|es|ing)|push(?:ed|es|ing)?|chang(?:e|ed|es|ing)|switch
        (?:ed|es|ing)?|bump(?:ed|ing)?"""
    """|postpon(?:e|ed|ing)|delay(?:ed|ing)?|reschedul(?:e|ed|ing)|rais(?:e
        |ed|ing)|lower(?:ed|ing)?|cut(?:ting)?"""
    """|extend(?:ed|ing)?|increas(?:e|ed|ing)|reduc(?:e|ed|ing)|slip(?:s
        |ped)|migrat(?:e|ing)|revert(?:ing)?""",
    drop="""cancel(?:l?ed|l?ing)?|drop(?:ped|ping)?|scrap(?:ped|ping)?|kill(?:ed
        |ing)?|ditch(?:ed|ing)?|shelv(?:e|ed|ing)""",
    use="""us(?:e|ing)|go(?:ing)? (?:with|for)|stick(?:ing)? (?:with|to)|pick
        (?:ing)?|choose|chose|adopt(?:ing)?""",
    heading="(?:decision|decided|final call|new rule|conclusion):",
    own="owns?|leads?|(?:be )?(?:responsible for|in charge of)|handles?",
    yes="""yes|yep|yeah|yup|ok(?:ay)?|sure|agreed?|fine|great|perfect|cool
        |alright|all right|lgtm|sgtm|approved|definitely|absolutely|(?:that )?(?:sounds[ ]
        (?:good|great|fine)|works(?: for me)?|makes sense)|good (?:idea|call|with me)|fine[ ]
        (?:by|with) me|no objections?|love it|i'm in|[+]1|👌|👍|✅
        |[\U0001f3fb-\U0001f3ff\ufe0f]""",
)

FORMS = (
    (
        Act.OPEN,
        """{subject}(?:{be})?(?: still)? (?:tbd|undecided|unresolved
            |up in the air|an open question|not (?:yet )?(?:decided|settled))""",
    ),
    (
        Act.OPEN,
        """(?:we )?(?:still )?(?:need to|(?<=still )have to|haven't|have not)
            (?: yet)? (?:figured? out|decided?|settled?|sort out|agreed?|pick(?:ed)?)
            (?: on)? {object}""",
    ),
    (Act.OPEN, "(?:open (?:question|item)|todo|tbd): {object}"),
    (Act.OPEN, "{we}(?:park|table|revisit|come back to) {object}"),
    (
        Act.OPTION,
        """{owner}(?:{will}| can| is)? also (?:help(?:s|ing)?(?: with| on)?
            |look(?:s|ing)? at|review|work on) {object}""",
    ),
    (
        Act.OPTION,
        """(?:we (?:could|can|might) also (?:look at|consider|try|use)|
            (?:another option|an alternative) (?:for {subject} )?(?:is|would be)) {object}""",
    ),
    (Act.OPTION, ".{1,50}? is (?:also an|another) option for {object}"),
    (
        Act.OPTION,
        "{subject} (?:is (?:also an|another) option|as an? (?:backup|fallback|alternative|option))",
    ),
    (Act.KEPT, "{subject}(?:{be} (?:still|unchanged)| still stands| stays the same)"),
    (
        Act.DONE,
        "{subject}(?:{be} (?:done|finished|complete|live|shipped|signed)| went live| shipped)$",
    ),
    (Act.DONE, "(?:i|we)(?:'ve| have)?(?: just)? (?:finished|shipped|completed|launched) {object}"),
    (Act.CHANGE, "{owner}(?:{will}|{be})? (?:tak(?:es?|ing) over|took over|now owns) {object}"),
    (Act.CHANGE, "{we}(?:hand(?:ing)?|reassign(?:ing)?) {subject}(?: over)? to {owner}"),
    (Act.CHANGE, "{we}(?:{move})(?: {subject})?? from {old} to "),
    (Act.CHANGE, "{we}(?:{move})(?: back| over)? to .{1,40}? for {object}"),
    (
        Act.CHANGE,
        "{we}(?:{move})(?: {subject})??(?: back| up| out| down)? (?:to|until) (?!the next)",
    ),
    (
        Act.CHANGE,
        "{subject}(?:{be}|{will})? (?:{move})(?: back| up| out)?(?: from {old})? (?:to|until) ",
    ),
    (
        Act.CHANGE,
        """(?:{we}(?:{use})|{subject}{be}) .{1,50}? (?:instead of
            |rather than) {old}(?: for {object})?$""",
    ),
    (Act.CHANGE, "{we}replac(?:e|ing) {old} with "),
    (Act.CHANGE, "{subject} (?:is|are) now (?:on |at |due |[$€£]?\\d|\\w{3,6}day)"),
    (Act.CANCEL, "{subject}{be} (?:{drop}|off|called off)$"),
    (Act.CANCEL, "{we}(?:{drop}|no longer (?:doing|using)) {object}"),
    (Act.DECISION, "{owner}(?:{will}|{be})? (?:{own}) {object}"),
    (Act.DECISION, "{owner}{will} take (?!a |it |that )(?:care of |on )?{object}"),
    (Act.DECISION, "{subject}(?:{be} (?:assigned to|owned by)| goes to) {owner}$"),
    (Act.DECISION, "(?:we(?:'ve| have)? )?(?:all )?(?:decided|agreed|settled)(?: to| on| that|:) "),
    (
        Act.DECISION,
        r"""(?:final )?(?:decision|call|verdict)(?: is|:) |(?:from now on
            |going forward|starting \w{1,12}) ...""",
    ),
    (Act.DECISION, "we(?:{will}|'re| are) (?:not )?(?:{use}|keep|charge)\\b|going with "),
    (
        Act.DECISION,
        "{subject}{be} (?:set|fixed|locked|confirmed|capped|scheduled) (?:for|at|to|in) ",
    ),
    (
        Act.PLAN,
        "(?:we{will}|we're|we won't|{use}) |{subject} (?:will be|stays|must|should be|has to be) ",
    ),
    (Act.PLAN, "{owner}{will} (?:do|write|make|run|prepare|build|book|draft) {object}"),
)

GRAMMAR = Grammar(
    forms=tuple((act, phrase(form)) for act, form in FORMS),
    signs=Signs(
        joke=phrase(r"\b(?:lol|lmao|haha+|jk|kidding)\b|😂|🤣|😏|🤪|/s$"),
        retraction=phrase(
            r"^(?:jk|(?:just |only )?(?:kidding|joking)|wrong (?:chat|channel)|never ?mind)\b"
        ),
        social=phrase(
            r"""\b(?:lunch|dinner|breakfast|pizza|tacos?|sushi|burgers?
                |ramen|drinks|beers?|coffee|happy hour|karaoke|movie|gym|pub)\b"""
        ),
        business=phrase(r"\b(?:budget|price|menu|supplier|vendor|customers?|cater\w{0,3}|owns)\b"),
        foreign=phrase(r"""\b(?:if|unless|suppose|imagine|hypothetically|in case|worst case
            |i heard|apparently|rumou?r|reportedly|they|their|competitors?|(?:other|another)[ ]
            (?:team|company)|my (?:last|old|previous|friend)|last year|used to)\b|^(?!we\b|i\b
            |team\b|the (?:team|board)\b|everyone\b)\w{2,20} (?:has |have |just )?(?:decided
            |chose|went with|announced)\b"""),
        ours=phrase(r"^but we\b"),
        doubt=phrase(
            r"""\b(?:might|probably|perhaps|not sure|would have|i wish
                |wonder)\b|^(?:my |i(?:'ve| have)? decided to |i'm )(?!taking over)"""
        ),
        question=phrase(
            r"""[?]|^(?:who|what|when|where|which|why|how|should|shall|(?:do
                |did|are|can|could|have) (?:we|you)|is (?:it|the|that))\b"""
        ),
        choosing=phrase(r"\b(?:or|which|how much|when (?:do|should)|what should)\b"),
        enquiring=phrase(r"\bhow (?:much|long) (?:is|was|does|did)\b"),
        suggesting=phrase(
            r"""^(?:let's|maybe|i (?:suggest|propose|vote|say)|i'd (?:say|go
                |suggest)|(?:i think )?we (?:should|could))\b"""
        ),
        polling=phrase(
            r"""^(?:(?:how|what) about|why don't we|why not|shall we
                |should we|can we)\b|^(?:ok|okay|thoughts|agreed|sound good|any objections
                |everyone ok)[?]"""
        ),
        concluding=phrase(
            r"""^(?:(?:ok(?:ay)?|so|then|alright) ){1,3}let's (?:{use})|\b
                (?:it's (?:settled|decided|official)|signed off|confirmed with)\b"""
        ),
        declaring=phrase("^{heading}"),
        revising=phrase(
            r"\b(?:scratch that|change of plans?|correction|instead|after all|no longer)\b"
        ),
        dismissing=phrase(r"\b(?:drop|ditch|done with) them\b"),
        once=phrase(r"\b(?:today|tomorrow|this week|this time|just once)\b"),
        routine=phrase(r"\b(?:every|weekly|daily|standup|from now on)\b"),
        past=phrase(r"\b(?:was|were|did|had|launched|shipped|released)\b"),
        remark=phrase(
            r"""\{\w{1,20}\}|\b(?:u[mh]|erm?|you know|i mean|(?:kind|sort) of|or something)
                \b|\b([a-z]{1,12}) \1\b"""
        ),
        milestone=phrase(
            r"\b(?:launch|ship|releas|deadline|go(?:es|ing)? live|freeze|standup|kick-?off)"
        ),
        assent=phrase("(?:i )?(?:(?:{yes}) ?){1,3}"),
        receipt=phrase("got it|noted|on it|will do|roger|understood"),
        closing=phrase(
            """(?:ok )?(?:deal|done|settled|decided|(?:it's|that's)[ ]
                (?:settled|decided)|(?:let's )?do (?:it|that)|go (?:for it|ahead)|ship it)
                (?: then)?"""
        ),
        objection=phrase("""no|nope|nah|no way|not (?:now|yet)|veto|-1|👎|❌|hold (?:on|off)
            |i disagree|i'd rather not|bad idea|let's not.{0,40}|i don't think so|too (?:risky
            |expensive|early|late)|(?:that|it) won't work|we can't.{0,40}"""),
    ),
    topics=(
        phrase(r".{0,60}?\b(?:{use}) .{1,40}? (?:for|as) {subject}$"),
        phrase(r"{subject}(?::| will | stays | needs? | must | should be | is | are )"),
        phrase(
            r"""(?:.{0,40}?\b(?:decided|agreed) (?:to|on) |{we})(?:{use}
                |price|cap|set|keep|add|make|have|put|hold|do|run|book|limit
                |charge|build) {subject}$"""
        ),
        phrase(r"(?:which|what) {subject} (?:do|should|are|shall)\b"),
    ),
    values=(
        (Value.MONEY, phrase(r"[$€£] ?\d|\d ?(?:k|dollars|euros?|pounds|usd)\b")),
        (Value.PLACE, phrase(r"\b(?:venue|room|hall|office|online|location)\b")),
        (Value.AMOUNT, phrase(r"\b\d{1,9}(?:%| [a-z]{2,20}s\b)")),
    ),
    wording=Wording(
        lead=phrase(r"""^(?:^{heading}|[\s,:-]|@\S{1,20}[,:] |\{\w{1,20}\}|(?:ok(?:ay)?|so|then
            |well|and|but|also|actually|um|uh|alright|maybe|fyi|update|i think|i (?:suggest
            |propose)(?: that)?|(?:how|what) about|why don't|scratch that|change of plans?)\b
            (?!'))+"""),
        tail=phrase(r"(?:[\s.!?]|\b(?:then|please)\b){1,6}$"),
        subject_lead=phrase(
            r"""^(?:\s|(?:the|an?|our|we|it|that|this|i|you|there|let's
                |every|all|from now on|going forward
                |decision|decided|agreed|to|on|will|should|whether|(?:are |re )?going to
                |(?:are )?(?:{use})(?= (?!cases?\b)))\b(?:'\w{1,2})?:?)+"""
        ),
        subject_tail=phrase(
            r"""(?:\s|\b(?:at|to|on|by|from|for|with|in|as|instead|because
                |since|stays|going forward|now|until|so|and|but|which|that)\b.{0,80})$"""
        ),
        onset=phrase(r"\b(?:effective|as of) (?:next )?\w{1,12}"),
        no_noun=phrase(r"^[\d.]*\.$|[{}]"),
        empty=phrase(
            r"""[^\w ]|\b(?:\w{1,2}|the|our|and|for|but|not|are|was|has|have|will|that|this|with
                |let|use|now|can|you|all)\b"""
        ),
        figure=phrase(
            r"(?P<number>(?<![a-z\d.-])\d{1,9}(?:\.\d{1,4})?) ?(?P<unit>%|[a-z]{2,20}s\b)?"
        ),
        common_unit=phrase("%|days|weeks|hours|minutes|dollars|euros|pounds"),
        generic=phrase(
            r"""\b(?:the|an?|our|date|time|price|pricing|work|feature|module
                |owner|of|for)\b|(?<=[a-z]{3})(?:ing|ed|e?s|e)(?![a-z])"""
        ),
        separate=phrase(
            r"""\b(?:review|meet|test|party|email|doc|budget|retro
                |announcement|video|rehearsal|backup|post|not)"""
        ),
        echo=phrase(r"\b(?:{use}|we|let|s|ll|re|it|is|the|then|will)\b"),
        myself=phrase(r"\bi\b"),
        joint=": ",
    ),
)
