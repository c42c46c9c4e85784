import 'dart:async';
import 'dart:math';

import 'api.dart';
import 'cancel_token.dart';
import 'clock.dart';
import 'exception.dart';
import 'follower.dart';
import 'moves.dart';
import 'offers.dart';
import 'pending.dart';
import 'platform/platform.dart';
import 'preview.dart';
import 'random.dart';
import 'retries.dart';
import 'types.dart';

part 'client.dart';

/// One seat's view of one game. It follows the game until it is closed.
///
/// A move answers with the newest Game, or throws a [Three58Exception]. It names the version of
/// [game], so that a late tap cannot land in a later trick. If the screen lags behind [game], as
/// in an animation, give the version on screen as `expectedVersion`. With no signal, a move waits
/// until it is answered, or until you `cancel` it or [close] the table.
final class GameTable {
  GameTable._(this._service, Game first, this.token, this.seating, {bool watching = false})
    : _api = _service._game(first.id, watching ? _service._api.token! : token),
      _moves = Moves(first) {
    _follower = Follower(
      _api,
      first,
      _noteGame,
      streaming: _service.streaming,
      silence: _service.silence,
      maxStreams: _service.maxStreams,
    );
    _follower.ending.onCancel(_moves.outlook.close);
    _offers.note(first);
    if (_ownSeat(first)?.away == true) _comeBackUnasked(first);
  }

  /// Store this with [id], for [Three58.resume]. The service cannot give it again.
  final String token;

  /// The answer that opened the table, unless it was resumed. After a create, it has the other
  /// human seats' tokens and the spectator token.
  final Seating? seating;

  final Three58 _service;

  /// A request with a seat's token tells the service that the player is there. So this has the API
  /// key while the table only watches.
  final Api _api;
  late final Follower _follower;
  final Moves _moves;
  final _offers = OffersShown();
  final _closing = CancelToken();

  String get id => game.id;

  /// The newest Game.
  Game get game => _follower.game.value;

  /// [game] now, and whenever it changes. A listener that was busy gets only the newest.
  Stream<Game> get games => _follower.game.stream;

  /// [game] with the [pending] move made, as far as that is certain. Draw this to show taps at once.
  Game get preview => _moves.outlook.value.preview;

  /// [preview] now, and whenever it changes.
  late final Stream<Game> previews = _moves.outlook.stream
      .map((now) => now.preview)
      .distinct(identical);

  /// The player's move that has no answer yet, and that [game] does not show.
  PendingMove? get pending => _moves.outlook.value.pending;

  /// Those of [games] in which this seat can move and has no [pending] move. A move that fails
  /// repeats its turn, and a reaction does not. It ends when the game is finished or the table is
  /// closed, and with an error if it is [TableState.gone].
  Stream<Game> get turns {
    _sit();
    return _moves.outlook.stream
        .takeWhile((now) => now.game.phase != 'finished')
        .where((now) => now.pending == null)
        .distinct((earlier, later) => earlier.prompt == later.prompt)
        .map((now) => now.game)
        .where((game) => game.isYourTurn)
        .transform(
          StreamTransformer.fromHandlers(
            handleDone: (turns) {
              if (_follower.whyGone case final error?) turns.addError(error);
              turns.close();
            },
          ),
        );
  }

  /// Each event from the opening of the table, once and in order. Listen before awaiting anything.
  Stream<Event> get events => _follower.events.stream;

  /// The Game to redraw from when the service has lost the last moves. [events] go on from it.
  Stream<Game> get resets => _follower.resets.stream;

  TableState get state => _follower.state.value;

  /// [state] now, and whenever it changes.
  Stream<TableState> get states => _follower.state.stream;

  /// The time on the service's clock, however wrong the device's is.
  DateTime get serviceTime => _api.clock.now();

  /// What is left until the Game's `deadline`, or null if no clock is running.
  Duration? get timeLeft => _timeUntil(game.deadline);

  /// What is left of a break. It is null at a held table, which waits for the operator.
  Duration? get breakTimeLeft => game.held == true ? null : _timeUntil(game.breakUntil);

  /// Follows the game as the seat's player, who then counts as connected. A table that an API key
  /// opened has only watched until now. [turns] and any move sit down by themselves.
  Future<Game> sitDown() => _change(_sit().get(''));

  Future<Game> exchange(List<Gift> gifts, {int? expectedVersion, CancelToken? cancel}) =>
      _move(PendingExchange([...gifts]), expectedVersion, cancel);

  Future<Game> returnCards(List<PlayingCard> cards, {int? expectedVersion, CancelToken? cancel}) =>
      _move(PendingReturn([...cards]), expectedVersion, cancel);

  /// Takes any of `you.legalContracts`.
  Future<Game> nameContract(String name, {int? expectedVersion, CancelToken? cancel}) =>
      _move(PendingContract(name), expectedVersion, cancel);

  Future<Game> nameTrump(Suit suit, {int? expectedVersion, CancelToken? cancel}) =>
      _move(PendingContract(suit), expectedVersion, cancel);

  Future<Game> nameNoTrump({int? expectedVersion, CancelToken? cancel}) =>
      _move(const PendingContract('no_trump'), expectedVersion, cancel);

  Future<Game> nameMisere({int? expectedVersion, CancelToken? cancel}) =>
      _move(const PendingContract('misere'), expectedVersion, cancel);

  Future<Game> passDeal({int? expectedVersion, CancelToken? cancel}) =>
      _move(const PendingContract('pass'), expectedVersion, cancel);

  Future<Game> discard(List<PlayingCard> cards, {int? expectedVersion, CancelToken? cancel}) =>
      _move(PendingDiscard([...cards]), expectedVersion, cancel);

  Future<Game> play(PlayingCard card, {int? expectedVersion, CancelToken? cancel}) =>
      _move(PendingPlay(card), expectedVersion, cancel);

  /// Takes all the remaining tricks, when `you.canClaim`.
  Future<Game> claim({int? expectedVersion, CancelToken? cancel}) =>
      _move(const PendingClaim(), expectedVersion, cancel);

  Future<Game> offer(OfferKind kind, {int? expectedVersion}) =>
      _offerOrAnswer('/offers', expectedVersion, NewOffer(kind: kind).toJson());

  /// Whoever made the offer withdraws it by refusing it.
  ///
  /// Give the version at which you showed the offer as `expectedVersion`. Without it, the answer is
  /// for the first offer that has asked this player since they last acted, and never for a later one.
  Future<Game> answerOffer(bool accept, {int? expectedVersion}) => _offerOrAnswer(
    '/offers/answer',
    expectedVersion ?? _offers.firstVersion,
    OfferAnswer(accept: accept).toJson(),
  );

  /// Ends a pause.
  Future<Game> resumePlay() => _change(_sit().post('/resume'));

  /// Says that this player is ready for the break to end. Outside a break, it changes nothing.
  Future<Game> ready() => _change(_sit().post('/ready'));

  /// Sends one of the Game's `reactions`. Everyone hears it as the event `seat_reacted`.
  Future<Game> react(String reaction) =>
      _change(_sit().post('/reactions', NewReaction(reaction: reaction).toJson()));

  /// Takes the seat back from the bot that stood in while its player was away.
  Future<Game> comeBack() => _change(_sit().post('/back'));

  Future<Game> fillWithBots([BotLevel? level]) =>
      _change(_api.post('/bots', BotChoice(level: level).toJson()));

  /// Answers with the new invite code. The old one stops working.
  Future<String> renewInvite() async {
    final invite = Invite.fromJson(await _api.post('/invite'));
    await _follower.refresh();
    return invite.inviteCode;
  }

  /// For the host of a table that is waiting, who has no spectator token unless they made it.
  Future<SpectatorToken> addSpectatorToken() async =>
      SpectatorToken.fromJson(await _api.post('/spectator-token'));

  /// For the host of a table that is waiting.
  Future<void> removePlayer(int seat) async {
    await _api.post('/seats/$seat/leave');
    await _follower.refresh();
  }

  /// Sits down in the rematch, which is a table of its own. This one stays open.
  Future<GameTable> rematch({String? idempotencyKey}) async {
    final answer = await _asSeat.post('/rematch', _entropyFor(idempotencyKey), idempotencyKey);
    return _service._seated(Seating.fromJson(answer), watching: _isWatching);
  }

  Future<Game> declineRematch() => _change(_asSeat.post('/rematch/decline'));

  Future<RematchSeat> rematchSeat() async => RematchSeat.fromJson(await _asSeat.get('/rematch'));

  Future<Presence> presence() async => Presence.fromJson(await _api.get('/presence'));

  Future<Hint> hint() async => Hint.fromJson(await _sit().get('/hint'));

  Future<GameRecord> record() async => GameRecord.fromJson(await _api.get('/record'));

  Future<Analysis> analysis(int deal) async =>
      Analysis.fromJson(await _api.get('/deals/$deal/analysis'));

  /// Any route below this game's path, such as `/events`. While the table only watches, it sends
  /// the API key. An answer that is this Game is kept.
  Future<Json> request(String method, String path, {Json? body, String? idempotencyKey}) =>
      _follower.accept(_api.request(method, path, body: body, key: idempotencyKey));

  /// Makes [events] go on with the one after `seq`, to hear earlier ones again or to skip some.
  void seek(int seq) => _follower.seek(min(seq, game.version));

  /// Gives up the seat for good, and closes the table.
  Future<void> leave() async {
    _follower.leaving = true;
    try {
      await _asSeat.post('/leave');
      close();
    } finally {
      _follower.leaving = false;
    }
  }

  /// Trusts no open connection, and sends again what is unanswered. Call it when the app wakes.
  void reconnect() => _follower.reconnect();

  /// Stops following, ends the streams and keeps the seat. A move under way is still carried out,
  /// unless it would have to be sent again.
  void close() {
    _follower.end(TableState.closed);
    _closing.cancel();
  }

  bool get _isWatching => _api.token != token;

  /// For a request that needs the seat's token, but is no reason to sit down.
  Api get _asSeat => _isWatching ? (_api.below('', token)..close()) : _api;

  Duration? _timeUntil(DateTime? time) {
    final left = time?.difference(serviceTime);
    return left != null && left.isNegative ? Duration.zero : left;
  }

  Api _sit() {
    if (_isWatching) _follower.followAsSeat(token);
    return _api;
  }

  /// A move can wait for any length of time, since its version stops it landing in a later trick.
  Future<Game> _move(PendingMove move, int? version, CancelToken? cancel) {
    _sit();
    _follower.noteUse();
    final moving = childOf([cancel]), expected = version ?? game.version;
    final made = _moves.make(move, moving, () => _send(move, expected, moving));
    return _newestAfter(made.whenComplete(moving.cancel));
  }

  /// While the follower is prompt it brings the move's Game, so the answer need only say its version.
  Future<void> _send(PendingMove move, int expected, CancelToken moving) async {
    var wasCutOff = false;
    void onRetry(int status) {
      wasCutOff |= status == 0;
      moving.cancelWith(_closing);
    }

    final (path, fields) = requestFor(move);
    final how = Persistence(attempts: null, cancel: moving, onRetry: onRetry);
    final body = {...fields, 'expected_version': expected};
    var answer = await _follower.accept(
      _api.request('POST', path, body: body, minimal: _follower.isPrompt, how: how),
    );
    // A gateway can hide the header that has the version.
    if (answer.isEmpty) answer = await _follower.accept(_api.get('', how));
    final version = answer['version'] as int;
    _offers.actedAt(version);
    if (wasCutOff) unawaited(_follower.reconnectUnlessHeard(version));
    if (game.version < version) await _follower.reach(version, moving);
  }

  Future<Game> _offerOrAnswer(String path, int? version, Json body) {
    final request = _sit().post(path, {...body, 'expected_version': version ?? game.version});
    return _change(
      request.then((answer) {
        _offers.actedAt(answer['version'] as int);
        return answer;
      }),
    );
  }

  Future<Game> _change(Future<Json> request) => _newestAfter(_follower.accept(request));

  Future<Game> _newestAfter(Future<void> request) async {
    try {
      await request;
      return Future.microtask(() => game); // once the listeners have heard of it
    } on Three58Exception catch (error) {
      if (error.status == 409) await _follower.refresh(); // we may have been behind
      rethrow;
    }
  }

  void _noteGame(Game newest, Arrival how) {
    final was = _ownSeat(_moves.outlook.value.game), now = _ownSeat(newest);
    // A player who makes no move while the table hears the clock run out has walked off.
    final walkedOff = how == Arrival.heard && now?.timeouts != was?.timeouts && pending == null;
    if (how == Arrival.reset) _offers.reset();
    _offers.note(newest);
    _moves.note(newest);
    if (now?.away == true && was?.away != true && !walkedOff) _comeBackUnasked(newest);
  }

  /// The Game shows whether it was refused.
  void _comeBackUnasked(Game game) {
    final how = Persistence(attempts: null, cancel: _closing);
    if (game.result == null) _follower.accept(_api.request('POST', '/back', how: how)).ignore();
  }
}

Seat? _ownSeat(Game game) => switch (game.you) {
  final you? => game.seats[you.seat],
  null => null,
};
