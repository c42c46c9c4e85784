import 'dart:async';
import 'dart:convert';
import 'dart:math';

import 'cancel_token.dart';
import 'clock.dart';
import 'exception.dart';
import 'transport/transport.dart';
import 'types.dart';

const _requestTimeout = Duration(seconds: 20);
const _longestRetryAfter = Duration(minutes: 1);
const _worthRetrying = {0, 429, 502, 503, 504};

final _random = Random.secure();

/// A random UUID, which the service takes without its hyphens too.
String randomKey() {
  final bytes = List.generate(16, (_) => _random.nextInt(256));
  bytes[6] = bytes[6] & 0x0f | 0x40;
  bytes[8] = bytes[8] & 0x3f | 0x80;
  return bytes.map((byte) => byte.toRadixString(16).padLeft(2, '0')).join();
}

/// Longer after each failure, and uneven, so that clients do not all return at once.
Duration backOff(int failures, [Duration? retryAfter]) {
  final step = const Duration(milliseconds: 250) * (1 << min(failures, 4));
  return (retryAfter ?? step) + step * _random.nextDouble();
}

/// Requests below one URL, with one token. Every failure is a [Three58Exception].
final class Api {
  Api(this.url, this.token, this.clock, this.language);

  final String url;
  String? token;
  final ServiceClock clock;
  final String? language;
  final _transport = Transport();
  var _underWay = CancelToken();
  var _closed = false;

  /// Requests below a further path, on connections of their own.
  Api below(String path, String? token) => Api('$url$path', token, clock, language);

  Future<Json> get(String path) => _persist(() => getOnce(path));

  Future<Json> getOnce(String path, {Duration silence = _requestTimeout}) =>
      _json(path, silence: silence);

  /// Every attempt carries the same key, so a move whose answer was lost is not made twice.
  Future<Json> post(String path, [Json? body]) {
    final key = randomKey();
    return _persist(() => _json(path, key: key, body: body));
  }

  /// Passes on the lines of an answer as they come. It must begin within `opening`.
  Future<void> lines(
    String path,
    void Function(String) onLine, {
    required Duration opening,
    required Duration silence,
  }) => _send(
    path,
    (_, text) => text.transform(const LineSplitter()).forEach(onLine),
    opening: opening,
    silence: silence,
  );

  /// Fails the requests that are under way.
  void hangUp() {
    _underWay.cancel();
    _underWay = CancelToken();
    _transport.dropIdle();
  }

  /// Keeps no idle connection from now on, so that the program can end. Requests still work.
  void close() {
    _closed = true;
    _transport.dropIdle();
  }

  Future<Json> _persist(Future<Json> Function() attempt) async {
    for (var failures = 0; ; failures++) {
      try {
        return await attempt();
      } on Three58Exception catch (error) {
        final tooLong = (error.retryAfter ?? Duration.zero) > _longestRetryAfter;
        if (!_worthRetrying.contains(error.status) || tooLong || failures == 7) rethrow;
        await Future<void>.delayed(backOff(failures, error.retryAfter));
      }
    }
  }

  Future<Json> _json(String path, {String? key, Json? body, Duration silence = _requestTimeout}) =>
      _send(path, key: key, body: body, silence: silence, (status, text) async {
        final json = await text.join();
        return status == 204 ? {} : parse(json);
      });

  Future<T> _send<T>(
    String path,
    Future<T> Function(int status, Stream<String> text) read, {
    String? key,
    Json? body,
    Duration? opening,
    required Duration silence,
  }) async {
    final sent = DateTime.timestamp(), attempt = _underWay.child(), failure = Completer<T>();
    void fail(Exception cause) => failure.isCompleted ? null : failure.completeError(cause);
    Timer watch(Duration time) => Timer(time, () => fail(TimeoutException(null, time)));
    var watchdog = watch(opening ?? silence);

    Future<T> exchange() async {
      final answer = await _transport.send(
        key == null ? 'GET' : 'POST',
        Uri.parse('$url$path'),
        {
          if (token != null) 'Authorization': 'Bearer $token',
          if (language case final language?) 'Accept-Language': language,
          if (key != null) 'Idempotency-Key': key,
          if (body != null) 'Content-Type': 'application/json',
        },
        body == null ? null : jsonEncode(body),
        attempt,
      );
      if (answer.date case final date?) clock.check(date, sent: sent);
      final text = answer.body.transform(utf8.decoder).map((chunk) {
        watchdog.cancel();
        if (!attempt.isCancelled) watchdog = watch(silence);
        return chunk;
      });
      if (answer.status >= 300) throw _refusal(answer, await text.join());
      return read(answer.status, text);
    }

    attempt.onCancel(() => fail(const Three58Exception(0)));
    try {
      return await Future.any([failure.future, exchange()]);
    } on Three58Exception {
      rethrow;
    } on Exception catch (cause) {
      _transport.dropIdle(); // after a change of network, the idle ones are dead too
      throw Three58Exception(0, cause: cause);
    } finally {
      watchdog.cancel();
      attempt.cancel();
      if (_closed) _transport.dropIdle();
    }
  }

  Three58Exception _refusal(Answer answer, String text) {
    final isOurs = answer.header('Content-Type')?.contains('problem+json') ?? false;
    final seconds = int.tryParse(answer.header('Retry-After') ?? '');
    return Three58Exception(
      answer.status,
      problem: isOurs ? Problem.fromJson(parse(text)) : null,
      retryAfter: seconds == null ? null : Duration(seconds: seconds),
    );
  }
}

/// An answer that was cut short, or a hotel's sign-in page, counts as no answer.
Json parse(String text) {
  try {
    return jsonDecode(text) as Json;
  } on FormatException catch (cause) {
    throw Three58Exception(0, cause: cause);
  }
}
