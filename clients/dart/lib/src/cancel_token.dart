/// Gives up the requests that it was handed to.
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

  /// A token that is also cancelled when this one or `other` is. Cancel it when its work is done,
  /// so that they let go of it.
  CancelToken child([CancelToken? other]) {
    final child = CancelToken();
    for (final parent in [this, if (other != null) other]) {
      parent.onCancel(child.cancel);
      child.onCancel(() => parent._listeners.remove(child.cancel));
    }
    return child;
  }
}
