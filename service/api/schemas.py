"""Loading bodies into the game's own types. The contract has already judged them."""

from dataclasses import replace
from typing import Any

from marshmallow import EXCLUDE, Schema, fields, post_load

from service.game.commands import Discard, Gift, Give, Move, NameTrump, PlayCard
from service.game.rules import PRESETS, Rules
from service.game.setup import Player, ScriptedDeal, Setup


def _cards(**options: Any) -> fields.Function:
    return fields.Function(deserialize=tuple, **options)


def _hands() -> fields.Function:
    return fields.Function(deserialize=lambda hands: tuple(map(tuple, hands)))


class _Body(Schema):
    class Meta:
        unknown = EXCLUDE


class _Builds(_Body):
    """A schema whose fields are the arguments of one class."""

    builds: type

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> Any:
        return self.builds(**data)


class GiftSchema(_Builds):
    builds = Gift
    to_seat = fields.Integer()
    cards = _cards()


class GiveSchema(_Body):
    gifts = fields.Nested(GiftSchema, many=True)

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> Move:
        return Give(tuple(data["gifts"]))


class NameTrumpSchema(_Builds):
    builds = NameTrump
    suit = fields.String()


class DiscardSchema(_Builds):
    builds = Discard
    cards = _cards()


class PlayCardSchema(_Builds):
    builds = PlayCard
    card = fields.String()


class RulesSchema(_Body):
    preset = fields.String(load_default="turkish")
    first_dealer = fields.String()
    must_trump = fields.Boolean()
    must_overtake = fields.Boolean()
    kitty_first = fields.Boolean()
    exchange_order = fields.String()
    amnesty = fields.Boolean()
    twelve_wins = fields.Boolean()
    deals = fields.Integer()

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> Rules:
        return replace(PRESETS[data.pop("preset")], **data)


class PlayerSchema(_Builds):
    builds = Player
    kind = fields.String()
    name = fields.String()
    level = fields.String()
    player_id = fields.String()


class JoinSchema(_Builds):
    builds = Player
    name = fields.String()
    entropy = fields.String()
    player_id = fields.String()


class ScriptedDealSchema(_Builds):
    builds = ScriptedDeal
    hands = _hands()
    kitty = _cards()


class NewGameSchema(_Body):
    seats = fields.Nested(PlayerSchema, many=True, load_default=(Player(),) * 3)
    rules = fields.Nested(RulesSchema, load_default=Rules())
    scripted_deals = fields.Nested(ScriptedDealSchema, many=True, load_default=())
    turn_seconds = fields.Integer()

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> tuple[Setup, list[Player]]:
        players, script = data.pop("seats"), tuple(data.pop("scripted_deals"))
        return Setup(scripted=bool(script), script=script, **data), players
