import 'dart:async';

/// Gives up the moves that it was handed to, which then fail with the code `cancelled`.
final class CancelToken {
  final _listeners = <void Function()>{};
  var _cancelled = false;

  bool get isCancelled => _cancelled;

  void cancel() {
    _cancelled = true;
    for (final listener in _listeners.toList()) {
      if (_listeners.remove(listener)) listener();
    }
  }
}

/// What the package does with a token, and an app has no need of.
extension Listening on CancelToken {
  void onCancel(void Function() listener) => _cancelled ? listener() : _listeners.add(listener);

  Future<void> get whenCancelled {
    final cancelled = Completer<void>();
    onCancel(cancelled.complete);
    return cancelled.future;
  }

  /// Cancels this token when `parent` is cancelled.
  void cancelWith(CancelToken parent) {
    parent.onCancel(cancel);
    onCancel(() => parent._listeners.remove(cancel));
  }
}

/// A token that is cancelled when any parent is. Cancel it when done, so that they let go of it.
CancelToken childOf(List<CancelToken?> parents) {
  final child = CancelToken();
  parents.nonNulls.forEach(child.cancelWith);
  return child;
}

/// Waits for this long, or until any of the tokens is cancelled.
Future<void> sleep(Duration time, List<CancelToken?> tokens) {
  final waiting = childOf(tokens);
  waiting.onCancel(Timer(time, waiting.cancel).cancel);
  return waiting.whenCancelled;
}
