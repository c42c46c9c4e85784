"""Loading bodies into the game's own types. The contract has already judged them."""

from dataclasses import replace
from typing import Any

from marshmallow import EXCLUDE, Schema, fields, post_load

from service.game.commands import Discard, Gift, Give, NameTrump, PlayCard
from service.game.record import Proof, Record, RecordedDeal
from service.game.referee import resume
from service.game.refusal import Refusal
from service.game.rules import PRESETS, Rules
from service.game.setup import Player, ScriptedDeal, Setup, Transfer


def _cards(**options: Any) -> fields.Function:
    return fields.Function(deserialize=tuple, **options)


def _hands() -> fields.Function:
    return fields.Function(deserialize=lambda hands: tuple(map(tuple, hands)))


class _TupleOf(fields.Nested):
    def __init__(self, schema: type[Schema]) -> None:
        super().__init__(schema, many=True)

    def _deserialize(self, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        return tuple(super()._deserialize(*args, **kwargs))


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


class GiveSchema(_Builds):
    builds = Give
    gifts = _TupleOf(GiftSchema)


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


class TransferSchema(_Builds):
    builds = Transfer
    from_seat = fields.Integer()
    to_seat = fields.Integer()
    given = _cards()
    returned = _cards()


class ProofSchema(_Builds):
    builds = Proof
    commitment = fields.String()
    secret = fields.String()
    salt = fields.String()


class RecordedDealSchema(ScriptedDealSchema):
    builds = RecordedDeal
    exchanges = _TupleOf(TransferSchema)
    trump = fields.String()
    discards = _cards()
    shown = _cards()
    plays = _cards()
    proof = fields.Nested(ProofSchema)


class RecordSchema(_Builds):
    builds = Record
    rules = fields.Nested(RulesSchema)
    names = fields.Function(deserialize=tuple)
    deals = _TupleOf(RecordedDealSchema)


class NewGameSchema(_Body):
    seats = fields.Nested(PlayerSchema, many=True, load_default=(Player(),) * 3)
    rules = fields.Nested(RulesSchema)
    scripted_deals = _TupleOf(ScriptedDealSchema)
    record = fields.Nested(RecordSchema)
    turn_seconds = fields.Integer()
    hints = fields.Boolean()

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> tuple[Setup, list[Player]]:
        players, script = data.pop("seats"), data.pop("scripted_deals", ())
        if "record" not in data:
            return Setup(scripted=bool(script), script=script, **data), players
        if script or "rules" in data:
            raise Refusal("invalid_game", "beside_record")
        setup, players = resume(data.pop("record"), players)
        return replace(setup, **data), players
