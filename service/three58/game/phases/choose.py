"""The dealer names the contract, or passes for a new deal."""

from three58.game.cards import Cards
from three58.game.commands import NameContract
from three58.game.contracts import NO_TRUMP, PASS
from three58.game.deal import Deal
from three58.game.events import ContractNamed, DealPassed, Event
from three58.game.phases.phase import Phase
from three58.game.refusal import Refusal


class Choose(Phase[NameContract]):
    name, move = "trump", NameContract

    def turn(self, deal: Deal) -> int | None:
        return None if deal.contract else deal.dealer

    def legal_cards(self, deal: Deal) -> Cards:
        return ()

    def judge(self, deal: Deal, move: NameContract) -> list[Event]:
        if move.contract == NO_TRUMP.name and not self.rules.no_trump:
            raise Refusal("no_trump_not_allowed")
        if move.contract not in deal.legal_contracts:
            raise Refusal("contract_not_allowed", contracts=deal.legal_contracts)
        if move.contract == PASS:
            return [DealPassed(deal.dealer)]
        return [ContractNamed(deal.dealer, move.contract, deal.unseen)]
