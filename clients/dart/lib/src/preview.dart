import 'patches.dart';
import 'pending.dart';
import 'types.dart';

extension GameTurn on Game {
  /// Whether the seat that sees this Game can move now.
  bool get isYourTurn => turn != null && turn == you?.seat && paused != true;
}

/// Whether two Games ask the same of the player. A reaction or an offer changes nothing here.
bool asksTheSame(Game one, Game other) => isSame(_decision(one), _decision(other));

List<Object?> _decision(Game game) => [
  game.phase,
  game.deal,
  game.turn,
  game.toJson()['trick'],
  game.you?.hand,
];

/// The Game with only what the player's own move makes certain. Who is next, who wins the trick and
/// which cards come back are for the service to say. A move that was not offered shows nothing.
Game previewOf(Game game, PendingMove move) {
  final you = game.you, cards = move.cards;
  if (you == null || !game.isYourTurn || !_isOffered(game, you, move)) return game;
  return patchedGame(game, {
    'turn': null,
    'deadline': null,
    ...switch (move) {
      PendingPlay(:final card) => {
        'trick': {
          '${game.trick.length}': {'seat': you.seat, 'card': card},
        },
      },
      PendingContract(contract: 'pass') => {},
      PendingContract(contract: ('no_trump' || 'misere') && final name) => {name: true},
      PendingContract(contract: final suit) => {'trump': suit},
      _ => {},
    },
    'seats': {
      '${you.seat}': {'cards_held': game.seats[you.seat].cardsHeld - cards.length},
    },
    'you': {
      'hand': [...you.hand.where((card) => !cards.contains(card))],
      if (move is PendingDiscard) 'discards': [...you.hand.where(cards.contains)],
      'legal_cards': <Object?>[],
      'gifts_due': <Object?>[],
      'can_claim': false,
      'legal_contracts': null,
      'return_due': null,
    },
  });
}

bool _isOffered(Game game, You you, PendingMove move) {
  bool allowsIn(String phase) => game.phase == phase && move.cards.every(you.legalCards.contains);
  return switch (move) {
    PendingPlay() => allowsIn('play'),
    PendingDiscard() => allowsIn('discard'),
    PendingExchange() => allowsIn('exchange'),
    PendingReturn() => allowsIn('return'),
    PendingContract(:final contract) => you.legalContracts?.contains(contract) ?? false,
    PendingClaim() => you.canClaim ?? false,
  };
}
