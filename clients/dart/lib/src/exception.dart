import 'types.dart';

/// A refusal, or a request that was never answered. Act on [code].
final class Three58Exception implements Exception {
  const Three58Exception(this.status, {this.problem, this.retryAfter, this.cause})
    : _ownCode = 'unreachable';

  const Three58Exception.cancelled()
    : status = 0,
      problem = null,
      retryAfter = null,
      cause = null,
      _ownCode = 'cancelled';

  /// The HTTP status, or 0 if nothing answered.
  final int status;

  /// What the service said. A proxy's error page has none.
  final Problem? problem;

  /// How long the service asked us to wait.
  final Duration? retryAfter;

  /// What went wrong with the connection, if nothing answered.
  final Object? cause;

  final String _ownCode;

  /// The service's code, such as `must_follow_suit`. It is `unreachable` if the service did not
  /// answer, and `cancelled` if you gave a move up.
  String get code => problem?.code ?? _ownCode;

  @override
  String toString() => 'Three58Exception: $code: ${problem?.detail ?? cause ?? status}';
}
