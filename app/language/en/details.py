"""The small parts of an English message."""

from app.language.en.words import phrase
from app.language.grammar import Details

_CARDINALS = "one two three four five six seven eight nine ten"
_ORDINALS = """
    first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""

DETAILS = Details(
    naming=phrase(r"""
        \b(?:called|named|titled|entitled|(?:call|name) it|(?:title|name)(?: is|:)
        |with the (?:title|name))(?: |$)"""),
    title_start=phrase(r"""
        (?:[:\- ]|(?:to|for|about|that|of|an?|please|it's|it is|there's|there is|saying|just|um
        |(?:i |we )?(?:need|have|got|'ve got) to|i must|(?:i|we)(?: have|'ve got)|i'm having)
        (?: |$))*"""),
    title_end=phrase(r"(?: (?:please|is|are|due|for|at|on|by|to|and|from|for me)|[.: -]){1,4}$"),
    timed=phrase(r"""
        (?:\b(?:due|deadline(?: is)?:?|for|on|at|by|starting|from) )?{time}(?:'s)?
        |(?:\b(?:it |should |will |takes? |about |around |roughly |for |lasting |needs? ))*{length}
        (?: long| before| ahead| early)?|\b{count} sections?\b"""),
    describing_time=phrase(r"(?<=\w ){time}(?='s)"),
    remark=phrase(
        r"(?:it's|it is|this is|and|but|mark it|as|{rank}| )+|thanks|thank you|{filler}|{that}"
    ),
    workload=phrase(r"""
        (?:(?:[,;.]| -|,? and|,? but) (?:i think |i reckon )?(?:
        (?:(?:it|that|i|it'll|i'll|will|should|might|probably|maybe|takes?|needs?|about|around
        |roughly|at least) ){0,5}{length}(?: of work| to {do}(?: it)?)?
        |(?:it's |it is )?(?:pretty |super |quite )?{rank}
        |(?:i )?(?:still )?(?:haven't|have not|not) (?:even )?(?:started|begun)(?: it)?(?: yet)?
        |\d[\d,]{0,6} (?:words|pages|problems|questions)(?: to go| left)?)){1,4}$"""),
    target_noise=phrase(r"""
        ^(?:(?:{that}|the|my|our|all|every|whole|of|{task}|event|called|named|with)(?: |$))+
        |(?:(?:^| )(?:{task}|event|series|one)){1,2}$"""),
    choice=phrase(r"the .{1,30} one$"),
    task=phrase(r"\b(?:{task}|{list})\b"),
    event=phrase(r"\b(?:event|calendar)\b"),
    important=phrase(r"\bimportant|(?:high|top)[ -]priority|priority.{0,4} high"),
    unimportant=phrase("not important|unimportant|low[ -]priority|priority.{0,4} low"),
    urgent=phrase(r"\burgent|\basap\b|(?:high|top)[ -]priority|priority.{0,4} high"),
    not_urgent=phrase("not urgent|no rush"),
    sections=phrase(r"\b({count}) sections?\b"),
    ordinal=phrase(r"""
        (?:^|\bthe )({nth}|last|former|latter)(?:[ -](?:to[ -])?last)?
        (?: (?:one|{task}|event|item)\b|$)
        |^(?:the |number |option |#)?({line})(?:st|nd|rd|th)?(?:[ -](?:to[ -])?last)?
        (?: one| {task}| event| item)?$"""),
    from_the_end=phrase(r"\blast\b"),
    correction=phrase("(?:(?:no|nope|sorry|actually|i meant?)[, ]+){0,3}(?P<place>{place})"),
    listed=phrase("{place}|(?:number |#)?{line}"),
    numbers={
        **{word: value for value, word in enumerate(_CARDINALS.split(), 1)},
        **{word: value for value, word in enumerate(_ORDINALS.split(), 1)},
        **{"last": -1, "former": 1, "latter": -1},
    },
    also_remind=phrase("""
        (?:[,;.]| and| with)(?: and)? (?:please )?(?:remind me|a reminder)
        (?: {length}(?: before(?:hand)?| ahead| early| earlier| in advance)?| {time})?$"""),
    earlier=phrase(r"\b(?:earlier|forward|up|sooner|before|ahead|in advance)\b"),
    later=phrase(r"\b(?:later|back|push|postpone|delay|defer|bump|put off|move|shift)"),
    series=phrase(r"\b(?:all|every|series|recurring)\b"),
    items_start=phrase(
        r",? (?:with(?! the (?:title|name))(?: tasks| items| steps)?:?|including) |[:\n]"
    ),
    item_gap=phrase(r"[,;\n](?: and | then )?| and | then |(?<!\S)\d{1,2}[.)](?!\d)"),
)
