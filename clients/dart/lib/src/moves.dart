import 'dart:async';

import 'cancel_token.dart';
import 'latest.dart';
import 'patches.dart';
import 'pending.dart';
import 'preview.dart';
import 'types.dart';

/// The path and the body that make a move.
(String, Json) requestFor(PendingMove move) => switch (move) {
  PendingPlay(:final card) => ('/plays', PlayMove(card: card).toJson()),
  PendingDiscard(:final cards) => ('/discards', DiscardMove(cards: cards).toJson()),
  PendingExchange(:final gifts) => ('/exchanges', ExchangeMove(gifts: gifts).toJson()),
  PendingReturn(:final cards) => ('/returns', ReturnMove(cards: cards).toJson()),
  PendingContract(contract: 'no_trump') => ('/no-trump', {}),
  PendingContract(contract: 'misere') => ('/misere', {}),
  PendingContract(contract: 'pass') => ('/pass', {}),
  PendingContract(contract: final suit) => ('/trump', TrumpMove(suit: Suit(suit)).toJson()),
  PendingClaim() => ('/claim', {}),
};

/// A Game, and how it looks with the player's pending move.
final class Outlook {
  Outlook(this.game, this.pending, this.prompt)
    : preview = pending == null ? game : previewOf(game, pending);

  final Game game, preview;
  final PendingMove? pending;

  /// A number that changes whenever a player on turn should be asked for a move afresh.
  final int prompt;
}

final class _Entry {
  _Entry(this.move, this.chosenIn);

  final PendingMove move;
  final Game chosenIn;
  final settled = Completer<void>();

  /// Whether the Game has not gone on. A take-back may restore the position, but not this.
  var isCurrent = true;
}

/// A table's unanswered moves. They are sent one at a time, so that of two taps in a tunnel it is
/// the first that counts.
final class Moves {
  Moves(Game first) : outlook = Latest(Outlook(first, null, 0));

  final Latest<Outlook> outlook;
  final _queue = <_Entry>[];
  var _prompt = 0;

  Game get _game => outlook.value.game;

  void note(Game game) {
    // A reaction alters only the version and the time.
    Json gist(Game game) => {...game.toJson(), 'version': null, 'updated_at': null};
    if (!isSame(gist(game), gist(_game))) _prompt++;
    for (final entry in _queue) {
      entry.isCurrent = entry.isCurrent && asksTheSame(entry.chosenIn, game);
    }
    _show(game);
  }

  /// If `cancel` is cancelled, `send` is called at once and must fail.
  Future<void> make(PendingMove move, CancelToken cancel, Future<void> Function() send) async {
    final earlier = Future.wait([for (final entry in _queue) entry.settled.future]);
    final entry = _Entry(move, _game);
    _queue.add(entry);
    _show(_game);
    try {
      await Future.any([earlier, cancel.whenCancelled]);
      await send();
    } on Exception {
      _prompt++;
      rethrow;
    } finally {
      _queue.remove(entry);
      entry.settled.complete();
      _show(_game);
    }
  }

  void _show(Game game) {
    final pending = _queue.where((entry) => entry.isCurrent).firstOrNull?.move;
    outlook.value = Outlook(game, pending, _prompt);
  }
}
