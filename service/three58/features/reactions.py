"""Reactions: codes from the game's own list, which the app shows as words or pictures."""

from dataclasses import dataclass

from three58.engine.access import Access
from three58.engine.commands import Change, Command, Sender
from three58.engine.loaded import LoadedGame
from three58.game.events import SeatReacted
from three58.game.refusal import Refusal

REACTIONS_PER_DEAL = 10  # for each seat


@dataclass
class React(Command):
    access = Access.SEAT
    needs_room = True

    reaction: str

    def decide(self, loaded: LoadedGame, sender: Sender) -> Change:
        game, allowed = loaded.game, loaded.game.setup.reactions
        if not allowed:
            raise Refusal("forbidden", "no_reactions")
        if self.reaction not in allowed:
            raise Refusal("reaction_not_allowed")
        if game.reactions[sender.seat] >= REACTIONS_PER_DEAL:
            raise Refusal("too_many_reactions", most=REACTIONS_PER_DEAL)
        return Change([SeatReacted(sender.seat, self.reaction)])
