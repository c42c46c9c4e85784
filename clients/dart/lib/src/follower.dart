import 'dart:async';
import 'dart:convert';
import 'dart:math';

import 'api.dart';
import 'cancel_token.dart';
import 'exception.dart';
import 'latest.dart';
import 'offers.dart';
import 'transport/transport.dart';
import 'types.dart';

const _streamOpening = Duration(seconds: 5);
const _streamLate = Duration(seconds: 3);
const _pollingSpell = Duration(minutes: 5);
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

/// Keeps up with one game: its newest Game, and each event once and in order.
final class Follower {
  Follower(this._api, Game first, {required this.streaming, required this.silence})
    : game = Latest(first),
      _line = _api.below('', _api.token),
      _after = first.version {
    offers.note(first);
    _watchDeadline();
    onNetworkChange(reconnect, until: _ending);
    unawaited(_follow());
  }

  final bool streaming;
  final Duration silence;
  final Latest<Game> game;
  final state = Latest(TableState.connecting);
  final events = StreamController<Event>.broadcast();
  final resets = StreamController<Game>.broadcast();
  final offers = OffersShown();

  /// Counts the changes to the Game. A reaction, which alters only its version and time, is not one.
  var changes = 0;

  /// While a leave is under way, it is no news that the token has stopped working.
  var leaving = false;
  Three58Exception? whyGone;

  /// Following has connections of its own, so that it can hang up while a move is under way.
  final Api _api, _line;
  final _ending = CancelToken();
  int _after;
  Event? _last;
  var _rewinds = 0, _failures = 0;
  var _streamIsOpen = false, _hungUp = false;
  Timer? _deadline, _overdue, _polling;
  Completer<void>? _pause;

  bool get _ended => _ending.isCancelled;

  /// The highest version that the service has told us of.
  int get _known => max(_after, game.value.version);

  /// Takes the Game that a request answers with.
  Future<Game> accept(Future<Json> request) async {
    final rewinds = _rewinds, answer = Game.fromJson(await request);
    if (rewinds == _rewinds) _keep(answer); // or it may be of moves that were lost
    return Future.microtask(() => game.value); // once the listeners have heard of it
  }

  /// Reads the Game again, if that can be done now.
  Future<void> refresh() async {
    try {
      if (!_ended) await _read(_api);
    } on Three58Exception {
      // The loop that follows the game meets the same failure, and reports it.
    }
  }

  /// Goes on with a seat's token in place of an API key.
  void followAsSeat(String token) {
    _api.token = _line.token = token;
    _rewinds++; // so that late answers to the API key are dropped
    _last = null; // a seat sees more of an event
    reconnect();
  }

  void reconnect() {
    _hungUp = true;
    _line.hangUp();
    if (_pause case Completer(isCompleted: false) && final pause) pause.complete();
  }

  void end(TableState last) {
    state.value = last;
    _ending.cancel();
    for (final timer in [_deadline, _overdue, _polling]) {
      timer?.cancel();
    }
    game.close();
    state.close();
    unawaited(events.close());
    unawaited(resets.close());
    reconnect();
    _api.close();
    _line.close();
  }

  Future<void> _follow() async {
    while (!_ended) {
      Duration? retryAfter;
      _hungUp = false;
      try {
        await _read(_line);
        if (!_hungUp) await _compareLogs();
        if (!_hungUp) await (streaming && _polling?.isActive != true ? _stream() : _poll());
      } on Three58Exception catch (error) {
        // A proxy's error page does not prove that the token or the game is gone.
        if (error.problem != null && const {401, 403, 404}.contains(error.status)) {
          if (!leaving && !_ended) whyGone = error;
          return end(leaving ? TableState.closed : TableState.gone);
        }
        if (!_hungUp) state.value = TableState.offline;
        retryAfter = error.retryAfter;
      }
      if (_hungUp) continue;
      final pause = _pause = Completer<void>();
      final timer = Timer(backOff(_failures++, retryAfter), pause.complete);
      await pause.future;
      timer.cancel();
    }
  }

  Future<void> _read(Api api) async {
    final rewinds = _rewinds, known = _known;
    final fresh = Game.fromJson(await api.getOnce(''));
    if (rewinds != _rewinds) return;
    if (fresh.version < known) {
      _rewind(fresh);
    } else if (fresh.version != game.value.version) {
      _keep(fresh);
    } else if (jsonEncode(fresh) != jsonEncode(game.value)) {
      _show(fresh); // a deadline can move with no event
    }
  }

  /// A log can go back and grow again while we are away, and then its version tells nothing.
  Future<void> _compareLogs() async {
    final last = _last;
    if (last == null) return;
    final page = EventPage.fromJson(await _line.getOnce('/events?after=${last.seq - 1}&limit=1'));
    String gist(Event? event) => jsonEncode({...?event?.toJson(), 'game': null});
    if (gist(page.events.firstOrNull) == gist(last)) return;
    final fresh = Game.fromJson(await _line.getOnce(''));
    if (identical(last, _last)) _rewind(fresh);
  }

  /// A failover has lost the last moves, and the service is right.
  void _rewind(Game fresh) {
    if (_ended) return;
    _rewinds++;
    _after = fresh.version;
    _last = null;
    offers.reset();
    _show(fresh);
    resets.add(fresh);
    reconnect();
  }

  Future<void> _stream() async {
    final path = '/stream?after=$_after&with_game=true';
    try {
      await _line.lines(path, opening: _streamOpening, silence: silence, (line) {
        if (_hungUp) return;
        _streamIsOpen = true;
        state.value = TableState.live;
        if (line == ': heartbeat') _failures = 0;
        if (line.startsWith(': time ')) {
          // A sandbox says so when its clock jumps.
          _api.clock.reached(DateTime.fromMillisecondsSinceEpoch(int.parse(line.substring(7))));
        }
        if (line.startsWith('data:')) _pass(Event.fromJson(parse(line.substring(5))));
      });
    } on Three58Exception catch (error) {
      // A proxy holds the stream back or refuses it, or the server has no room for another.
      final refused = error.status != 0 && error.status != 429;
      if (refused || error.cause is TimeoutException) _pollForAWhile();
      rethrow;
    } finally {
      _streamIsOpen = false;
    }
  }

  void _pollForAWhile() {
    _polling?.cancel();
    if (!_ended) _polling = Timer(_pollingSpell, reconnect);
  }

  Future<void> _poll() async {
    // A proxy may hold heartbeats back too, so the answer itself must come before we give up.
    final seconds = (silence.inSeconds * 2 ~/ 3).clamp(1, 25);
    state.value = TableState.live;
    for (var wait = seconds; !_hungUp;) {
      final waited = Stopwatch()..start();
      final known = _known, path = '/events?after=$_after&wait=$wait&with_game=true';
      final page = EventPage.fromJson(await _line.getOnce(path, silence: silence));
      if (_hungUp || page.version < known) return;
      _failures = 0;
      page.events.forEach(_pass);
      // A sandbox ends a wait when its clock jumps, but the answer's Date can be from before that.
      wait = page.events.isEmpty && waited.elapsed.inSeconds < wait ? 0 : seconds;
    }
  }

  void _pass(Event event) {
    if (event.seq != _after + 1 || _ended) return;
    _after = event.seq;
    _last = event;
    _failures = 0;
    events.add(event);
    if (event.game case final game?) _keep(game);
  }

  /// Answers can arrive out of order, and a retry's can be old.
  void _keep(Game candidate) {
    final showsHand = candidate.you != null && game.value.you == null; // after sitting down
    final ahead = candidate.version - game.value.version;
    if (ahead > 0 || (ahead == 0 && showsHand)) _show(candidate);
  }

  void _show(Game newest) {
    String gist(Game game) => jsonEncode({...game.toJson(), 'version': null, 'updated_at': null});
    if (gist(newest) != gist(game.value)) changes++;
    game.value = newest;
    offers.note(newest);
    _watchDeadline();
    _watchStream();
  }

  /// A stream can stall while requests still work. It owes the events that led to the newest Game.
  void _watchStream() {
    final owed = game.value.version;
    if (_ended || _after >= owed || _overdue?.isActive == true) return;
    _overdue = Timer(_streamLate, () {
      if (!_streamIsOpen || _after >= owed) return _watchStream();
      _pollForAWhile();
      reconnect();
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
