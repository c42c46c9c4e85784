import 'types.dart';

/// A move that the service has not answered yet. Switch on its class to see which it is.
sealed class PendingMove {
  const PendingMove();

  /// The cards that leave the hand.
  List<PlayingCard> get cards => const [];
}

final class PendingPlay extends PendingMove {
  const PendingPlay(this.card);

  final PlayingCard card;

  @override
  List<PlayingCard> get cards => [card];
}

final class PendingDiscard extends PendingMove {
  const PendingDiscard(this.cards);

  @override
  final List<PlayingCard> cards;
}

final class PendingExchange extends PendingMove {
  const PendingExchange(this.gifts);

  final List<Gift> gifts;

  @override
  List<PlayingCard> get cards => [for (final gift in gifts) ...gift.cards];
}

final class PendingReturn extends PendingMove {
  const PendingReturn(this.cards);

  @override
  final List<PlayingCard> cards;
}

final class PendingContract extends PendingMove {
  const PendingContract(this.contract);

  /// One of `you.legalContracts`.
  final String contract;
}

final class PendingClaim extends PendingMove {
  const PendingClaim();
}
