"""The last judgement of a possible decision, made knowing what has been decided before.

It is "new", it "replaces" its best match, it says the "same" again, or it is "none".
"""

from collections.abc import Sequence

from app.language.decisions import features
from app.language.decisions.features import FINE, VALUES, steps
from app.language.decisions.linking import Episode, Match
from app.language.decisions.shapes import Kind
from app.language.decisions.talk import FIRM, Point


def for_verdict(
    point: Point, new: Episode, match: Match | None, standing: Sequence[Episode]
) -> list[str]:
    head, (first, *answers) = point.head, point.said
    changing = max(said.chance("change", "cancel") for said in point.said)
    item = [
        "any",
        f"{first.act} {answers[0].act if answers else 'alone'}",
        *(step for act, p in head.acts.items() for step in steps(act, p, FINE[1::2])),
        *steps("firm", max(said.chance(*FIRM) for said in point.said), FINE),
        *steps("firm alone", head.firmness, (*FINE[3:], 0.92, 0.97)),
        *steps("stating", head.chance(*FIRM, "prop"), FINE),
        *steps("changing", changing, FINE),
        *steps("agreed", point.agreed, FINE[4:]),
        *steps("answers", len(answers), (1, 2)),
        *steps("grams", len(head.grams), (1, 4, 10, 20, 35)),
        *{f"has {token.kind}" for token in head.tokens if token.kind.isalpha()},
        f"has a subject {bool(new.subject)}",
    ]
    asked = [token.kind for said in first.before[:2] if said.act == "q" for token in said.tokens]
    if not {"meal", "private"}.isdisjoint(asked):
        item += ["has meal", "has private", "answers small talk"]
    if not match:
        return [*item, "no match"]
    # A recap draws on several decisions, so its words are looked for in all of them.
    decided = [old.own for old in standing if old.known.kind is Kind.DECISION]
    words = [token for token in head.tokens if token.kind in features.TELLING]
    unheard = [t for t in words if not any(t.word in own for own in decided)]
    values = [t.word for t in words if t.kind in VALUES or t.word.isascii() != head.text.isascii()]
    differs = any(value not in match.own for value in values)
    has_news = any(token.word in values for token in unheard)
    alike = len(head.grams & match.own) / max(len(head.grams), 1)
    return [
        *item,
        *steps("score", match.score, (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.55, 0.7, 0.9)),
        *steps(f"score changing {changing > 0.25}", match.score, (0.1, 0.2, 0.3, 0.5)),
        *steps(f"score differs {differs}", match.score, (0.1, 0.2, 0.3, 0.5)),
        *steps("margin", match.margin, (0.03, 0.1, 0.2)),
        *(step for sign, size in match.signs.items() for step in steps(sign, size, FINE[1::2])),
        *steps(f"alike {differs}", alike, FINE[3:]),
        *steps(f"heard {has_news}", 1 - len(unheard) / max(len(words), 1), FINE[5:]),
        f"values {bool(values)} {differs} {has_news} {match.score > 0.3}",
        f"named {match.is_named} {differs}",
    ]
