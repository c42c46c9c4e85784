import 'dart:async';

import 'cancel_token.dart';
import 'exception.dart';
import 'platform/platform.dart';
import 'random.dart';

const _worthRetrying = {0, 408, 429, 502, 503, 504};
const _longestRetryAfter = Duration(minutes: 1);
const _resend = Duration(seconds: 2);
const _doubt = Duration(milliseconds: 700);

typedef Send<T> = Future<T> Function(CancelToken cancel);

/// How a request is tried. With no limit on its `attempts`, it is sent at least every two seconds
/// while there is no signal, so that it arrives soon after the signal does.
final class Persistence {
  const Persistence({this.attempts = 8, this.cancel, this.onRetry});

  final int? attempts;
  final CancelToken? cancel;

  /// Told the status of each failure that is tried again. It is 0 for silence.
  final void Function(int status)? onRetry;
}

/// Decides when a request is sent again. Every copy has the same key, so nothing is done twice.
final class Retries {
  Retries(this._transport);

  final Transport _transport;
  var _waking = CancelToken();

  /// True from a [wake] until the next answer.
  var _inDoubt = false;

  /// Any connection may have died in silence, so stop waiting on them.
  void wake() {
    final waking = _waking;
    _waking = CancelToken();
    _inDoubt = true;
    _transport.dropIdle();
    waking.cancel();
  }

  Future<T> run<T>(Send<T> send, Persistence how) async {
    for (var attempt = 1; ; attempt++) {
      final elapsed = Stopwatch()..start();
      try {
        final answer = await _attempt(send, how);
        _inDoubt = false;
        return answer;
      } on Three58Exception catch (error) {
        final Three58Exception(:status, :retryAfter) = error;
        if (status != 0) _inDoubt = false;
        final tooLong = retryAfter != null && retryAfter > _longestRetryAfter;
        final isOver = attempt == how.attempts || error.code == 'cancelled';
        if (!_worthRetrying.contains(status) || tooLong || isOver) rethrow;
        how.onRetry?.call(status);
        final usual = backOff(attempt - 1, retryAfter), most = _resend - elapsed.elapsed;
        final pause = how.attempts == null && status == 0 && most < usual ? most : usual;
        await sleep(pause, [how.cancel, if (retryAfter == null) _waking]);
      }
    }
  }

  /// Silence may mean a dead connection or only a slow one. So the first copy is left to run, while
  /// a spare is sent beside it and replaced from time to time. The first answer to either counts.
  Future<T> _attempt<T>(Send<T> send, Persistence how) {
    final all = childOf([how.cancel]), answers = StreamController<T>();
    send(all).then(answers.add, onError: answers.addError).ignore();
    CancelToken? spare;
    void sendSpare() {
      spare?.cancel();
      _transport.dropIdle();
      send(spare = childOf([all]))
          .then(answers.add)
          .onError<Three58Exception>(answers.addError, test: (error) => error.status != 0)
          .ignore();
      how.onRetry?.call(0);
    }

    unawaited(_whileSilent(sendSpare, all, isUrgent: how.attempts == null));
    return answers.stream.first.whenComplete(all.cancel);
  }

  Future<void> _whileSilent(
    void Function() sendSpare,
    CancelToken answered, {
    required bool isUrgent,
  }) async {
    for (var woken = _inDoubt; ;) {
      final waking = _waking;
      // A wake that follows another must not put the spare off, so that wait is not cut short.
      await (woken ? sleep(_doubt, [answered]) : sleep(_resend, [answered, waking]));
      if (answered.isCancelled) return;
      if (woken) _transport.probeIdle(_doubt);
      if (woken || (!waking.isCancelled && (isUrgent || _inDoubt))) sendSpare();
      woken = !woken && waking.isCancelled;
    }
  }
}
