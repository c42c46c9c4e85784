import 'dart:async';
import 'dart:math';

import 'api.dart';
import 'cancel_token.dart';
import 'exception.dart';
import 'latest.dart';
import 'patches.dart';
import 'platform/platform.dart';
import 'random.dart';
import 'retries.dart';
import 'streams.dart';
import 'types.dart';

const _query = 'with_game=true&patches=true';
const _streamOpening = Duration(seconds: 5);
const _streamLate = Duration(seconds: 3);
const _gameLate = Duration(seconds: 1);
const _pollingSpell = Duration(minutes: 5);
const _shortPoll = Duration(seconds: 1);
const _deadlineCheck = Duration(seconds: 3);
const _deadlineGrace = Duration(seconds: 1);

/// The state of a table's connection.
enum TableState {
  connecting,
  live,

  /// The service cannot be reached, and the table keeps trying.
  offline,

  /// The token has stopped working, or the game was deleted. The table has closed.
  gone,
  closed,
}

/// How a Game reached the table.
enum Arrival {
  /// With an event, as the game went on.
  heard,

  /// In the answer to a request.
  read,

  /// In place of moves that the service has lost.
  reset,
}

/// Enough to tell an event from another that took its `seq`.
String _mark(Event event) => [event.type, event.at, event.seat, event.card].join(',');

/// Keeps up with one game: its newest Game, and each event once and in order.
final class Follower {
  Follower(
    this._api,
    Game first,
    this._onGame, {
    required this.streaming,
    required this.silence,
    int? maxStreams,
  }) : game = Latest(first),
       _after = first.version {
    if (maxStreams != null) _claim = StreamClaim(_api.service, maxStreams, _restart, until: ending);
    onPageEvent('online', reconnect, until: ending);
    onPageEvent('offline', reconnect, until: ending);
    _watchDeadline();
    unawaited(_follow());
  }

  final bool streaming;
  final Duration silence;
  final Latest<Game> game;
  final state = Latest(TableState.connecting);
  final events = StreamController<Event>.broadcast();
  final resets = StreamController<Game>.broadcast();
  final ending = CancelToken();

  /// While a leave is under way, it is no news that the token has stopped working.
  var leaving = false;
  Three58Exception? whyGone;

  final Api _api;
  final void Function(Game game, Arrival how) _onGame;
  StreamClaim? _claim;

  /// Ends the stream, the run of polls or the pause that is under way.
  var _line = CancelToken();

  /// The last Game on this line, to which the next patch applies.
  Game? _lastSent;

  /// The `seq` of the last event that was passed on, and its [_mark].
  int _after;
  String? _lastMark;

  /// The version that our last move led to.
  var _acknowledged = 0;
  var _rewinds = 0, _failures = 0;
  var _isOpen = false, _diverged = false;
  Timer? _deadline, _overdue, _polling;

  /// Whether a move's Game will come at once, so that its answer need not bring it.
  bool get isPrompt => _isOpen && !_line.isCancelled && _mayHoldOn;

  bool get _ended => ending.isCancelled;

  bool get _mayHoldOn => _claim?.isAllowed ?? true;

  bool get _mayStream => streaming && _mayHoldOn && _polling?.isActive != true;

  /// The highest version that the service has told us of.
  int get _known => [_after, _acknowledged, game.value.version].reduce(max);

  /// Each line repeats our last event, in case the log went back and has since grown past it.
  int get _start => _lastMark == null ? _after : _after - 1;

  /// Keeps the answer to a request, if it is this game's Game.
  Future<Json> accept(Future<Json> request) async {
    final rewinds = _rewinds, answer = await request;
    final isGame = answer['id'] == game.value.id && answer.containsKey('phase');
    // After a rewind, it may be of moves that were lost.
    if (isGame && rewinds == _rewinds) _keep(Game.fromJson(answer), Arrival.read);
    return answer;
  }

  /// Waits for the Game of a version that the service has acknowledged, unless the service loses
  /// that version or the table ends.
  Future<void> reach(int version, CancelToken cancel) async {
    _acknowledged = version;
    final late = Timer(_gameLate, _restart);
    bool hasCome() => game.value.version >= _acknowledged;
    await Future.any([game.stream.any((_) => hasCome()), cancel.whenCancelled]);
    late.cancel();
    if (!hasCome() && !_ended) throw const Three58Exception.cancelled();
  }

  /// A move that had to be sent again shows that our line may be dead too.
  Future<void> reconnectUnlessHeard(int version) async {
    await sleep(_gameLate, [ending]);
    if (_after < version) reconnect();
  }

  /// Reads the Game again, if that can be done now.
  Future<void> refresh() async {
    try {
      await _read(ending);
    } on Three58Exception {
      // The loop that follows the game meets the same failure, and reports it.
    }
  }

  /// Goes on with a seat's token in place of an API key.
  void followAsSeat(String token) {
    _api.token = token;
    _rewinds++; // so that late answers to the API key are dropped
    _lastMark = null; // a seat sees more of an event
    _restart();
  }

  void seek(int seq) {
    if (seq == _after) return;
    _after = seq;
    _lastMark = null;
    _restart();
  }

  /// The player is at this table, so it should be among those that have a stream.
  void noteUse() => _claim?.renew();

  /// Starts again, and trusts no connection that is open.
  void reconnect() {
    if (state.value == TableState.live) state.value = TableState.connecting;
    _api.wake();
    noteUse();
    _restart();
  }

  void end(TableState last) {
    state.value = last;
    for (final timer in [_deadline, _overdue, _polling]) {
      timer?.cancel();
    }
    game.close();
    state.close();
    unawaited(events.close());
    unawaited(resets.close());
    ending.cancel();
    _api.close();
  }

  /// Reads the Game, and follows on a new line.
  void _restart() => _line.cancel();

  Future<void> _follow() async {
    while (!_ended) {
      final line = _line = childOf([ending]);
      Duration? retryAfter;
      _lastSent = null;
      try {
        await _read(line);
        await (_mayStream ? _stream(line) : _poll(line));
      } on Three58Exception catch (error) {
        // A proxy's error page does not prove that the token or the game is gone.
        if (error.problem != null && const {401, 403, 404}.contains(error.status)) {
          if (!leaving && !_ended) whyGone = error;
          return end(leaving ? TableState.closed : TableState.gone);
        }
        if (!line.isCancelled) state.value = TableState.offline;
        retryAfter = error.retryAfter;
      }
      _isOpen = false;
      if (!line.isCancelled) await sleep(backOff(_failures++, retryAfter), [line]);
      line.cancel();
    }
  }

  Future<void> _read(CancelToken cancel) async {
    final rewinds = _rewinds, known = _known;
    final fresh = Game.fromJson(await _api.get('', Persistence(attempts: 1, cancel: cancel)));
    if (rewinds != _rewinds || _ended) return;
    if (fresh.version < known || _diverged) {
      _rewind(fresh);
    } else if (fresh.version >= game.value.version &&
        !isSame(fresh.toJson(), game.value.toJson())) {
      _show(fresh, Arrival.read); // a deadline can move with no event
    }
  }

  /// A failover has lost the last moves, and the service is right.
  void _rewind(Game fresh) {
    _rewinds++;
    _diverged = false;
    _acknowledged = 0;
    _after = fresh.version;
    _lastMark = null;
    _show(fresh, Arrival.reset);
    resets.add(fresh);
    _restart();
  }

  Future<void> _stream(CancelToken line) async {
    void hear(String text) {
      if (line.isCancelled) return;
      _isOpen = true;
      state.value = TableState.live;
      if (text == ': heartbeat') _failures = 0;
      if (text.startsWith(': time ')) {
        // A sandbox says so when its clock jumps.
        _api.clock.reached(DateTime.fromMillisecondsSinceEpoch(int.parse(text.substring(7))));
      }
      if (text.startsWith('data:')) _pass(Event.fromJson(parse(text.substring(5))));
    }

    try {
      await _api.lines(
        '/stream?$_query&after=$_start',
        line,
        hear,
        opening: _streamOpening,
        silence: silence,
      );
    } on Three58Exception catch (error) {
      // A proxy holds the stream back or refuses it, or the server has no room for another.
      final refused = error.status != 0 && error.status != 429;
      if (refused || error.cause is TimeoutException) _pollForAWhile();
      rethrow;
    }
  }

  void _pollForAWhile() {
    _polling?.cancel();
    if (!_ended) _polling = Timer(_pollingSpell, _restart);
  }

  Future<void> _poll(CancelToken line) async {
    if (line.isCancelled) return;
    // A proxy may hold heartbeats back too, so the answer itself must come before we give up.
    final seconds = _mayHoldOn ? (silence.inSeconds * 2 ~/ 3).clamp(1, 25) : 0;
    _isOpen = true;
    state.value = TableState.live;
    for (var after = _start, wait = seconds, digest = ''; ; after = _after) {
      final waited = Stopwatch()..start(), known = _known;
      final path = '/events?$_query&after=$after&wait=$wait&digest=$digest';
      final page = EventPage.fromJson(await _api.poll(path, line, silence: silence));
      if (line.isCancelled || page.version < known) return;
      _failures = 0;
      digest = page.digest ?? digest;
      page.events.takeWhile((_) => !line.isCancelled).forEach(_pass);
      if (seconds == 0) await sleep(_shortPoll, [line]);
      // A sandbox ends a wait when its clock jumps, but the answer's Date can be from before that.
      wait = page.events.isEmpty && waited.elapsed.inSeconds < wait ? 0 : seconds;
    }
  }

  void _pass(Event event) {
    if (event.patch case final patch?) {
      final game = patchedGame(_lastSent, patch);
      event = Event.fromJson({...event.toJson(), 'game': game.toJson()}..remove('patch'));
    }
    _lastSent = event.game ?? _lastSent;
    if (event.seq == _after + 1) {
      _after = event.seq;
      _lastMark = _mark(event);
      _failures = 0;
      events.add(event);
      if (event.game case final game?) _keep(game, Arrival.heard);
    } else if (event.seq == _after && _lastMark != null && _lastMark != _mark(event)) {
      _diverged = true;
      _restart();
    }
  }

  /// Answers can arrive out of order, and a retry's can be old.
  void _keep(Game candidate, Arrival how) {
    final showsHand = candidate.you != null && game.value.you == null; // after sitting down
    final ahead = candidate.version - game.value.version;
    if (!_ended && (ahead > 0 || (ahead == 0 && showsHand))) _show(candidate, how);
  }

  void _show(Game newest, Arrival how) {
    game.value = newest;
    _onGame(newest, how);
    _watchDeadline();
    _watchStream();
  }

  /// A stream can stall while requests still work. It owes the events that led to the newest Game.
  void _watchStream() {
    final owed = game.value.version;
    if (_ended || _after >= owed || _overdue?.isActive == true) return;
    _overdue = Timer(_streamLate, () {
      if (!_isOpen || !_mayStream || _after >= owed) return _watchStream();
      _pollForAWhile();
      _restart();
    });
  }

  /// An outage puts a deadline off with no event, so one that passes quietly is read again.
  void _watchDeadline() {
    _deadline?.cancel();
    final deadline = game.value.deadline;
    if (deadline == null || _ended) return;
    // The timer is short because it stands still while a device sleeps, and the deadline does not.
    // A browser would also fire one of more than 24 days at once.
    _deadline = Timer(_deadlineCheck, () async {
      final isOverdue = _api.clock.now().difference(deadline) > _deadlineGrace;
      if (isOverdue && state.value == TableState.live) await refresh();
      _watchDeadline();
    });
  }
}
