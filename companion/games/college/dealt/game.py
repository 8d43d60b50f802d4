"""The dealt game, as the table sees it."""

from dataclasses import replace

from companion.games.college.actions import Savings
from companion.games.college.dealt import flow, rules
from companion.games.college.dealt.actions import Deal, Lay, Pass, Trade
from companion.games.college.dealt.bot import decide
from companion.games.college.dealt.hand import HandView, _hand_or_backing
from companion.games.game import AnyGame
from companion.games.lines import Rewind


def dealt(paper: AnyGame) -> AnyGame:
    return replace(
        paper,
        actions=(*(kind for kind in paper.actions if kind is not Savings), Deal, Pass, Trade, Lay, Rewind),
        steps=flow.STEPS,
        start=rules.start,
        apply=rules.apply,
        begin=flow.begin,
        reopen=flow._reopen,
        hand=_hand_or_backing,
        bot=lambda hand, level, luck: decide(hand, level, luck) if isinstance(hand, HandView) else None,
        _with_seats=rules._with_seats,
        card_layer=None,
        _fresh_deal=Deal,
    )
