import 'dart:async';
import 'dart:convert';

import 'cancel_token.dart';
import 'clock.dart';
import 'exception.dart';
import 'platform/platform.dart';
import 'random.dart';
import 'retries.dart';
import 'types.dart';

const _requestTimeout = Duration(seconds: 20);

/// Requests below one path of a service, with one token. Every failure is a [Three58Exception].
final class Api {
  Api(this.service, this.token, this.clock, this.language, [this._base = ''])
    : _transport = Transport(service);

  /// The service's URL.
  final String service;
  String? token;
  final ServiceClock clock;
  final String? language;
  final String _base;
  final Transport _transport;
  late final _retries = Retries(_transport);
  var _closed = false;

  /// Requests below a further path, on connections of their own.
  Api below(String path, String? token) => Api(service, token, clock, language, '$_base$path');

  Future<Json> get(String path, [Persistence how = const Persistence()]) =>
      request('GET', path, how: how);

  Future<Json> post(String path, [Json? body, String? key]) =>
      request('POST', path, body: body, key: key);

  /// Every attempt at a POST carries the same key, so one whose answer was lost is not done twice.
  /// A `minimal` answer has only `version`.
  Future<Json> request(
    String method,
    String path, {
    Json? body,
    String? key,
    bool minimal = false,
    Persistence how = const Persistence(),
  }) {
    final json = body == null ? null : jsonEncode(body);
    if (method == 'POST') key ??= randomKey();
    return _retries.run((cancel) {
      final headers = {
        if (key != null) 'Idempotency-Key': key,
        if (body != null) 'Content-Type': 'application/json',
        if (minimal) 'Prefer': 'return=minimal',
      };
      // Only the first copy asks for less. Whatever lost that one may have stopped the stream too.
      minimal = false;
      return _send(method, path, cancel, _json, headers: headers, body: json);
    }, how);
  }

  /// One long poll, whose silence is no reason to send it again.
  Future<Json> poll(String path, CancelToken cancel, {required Duration silence}) =>
      _send('GET', path, cancel, _json, silence: silence);

  /// Passes on the lines of an answer as they come. It must begin within `opening`.
  Future<void> lines(
    String path,
    CancelToken cancel,
    void Function(String) onLine, {
    required Duration opening,
    required Duration silence,
  }) => _send(
    'GET',
    path,
    cancel,
    (_, text) => text.transform(const LineSplitter()).forEach(onLine),
    opening: opening,
    silence: silence,
  );

  /// Stops relying on any open connection, since all may have died while the device slept.
  void wake() => _retries.wake();

  /// Keeps no idle connection from now on, so that the program can end. Requests still work.
  void close() {
    _closed = true;
    _transport.dropIdle();
  }

  /// One copy of a request.
  Future<T> _send<T>(
    String method,
    String path,
    CancelToken cancel,
    Future<T> Function(Answer answer, Stream<String> text) read, {
    Map<String, String> headers = const {},
    String? body,
    Duration? opening,
    Duration silence = _requestTimeout,
  }) async {
    if (cancel.isCancelled) throw const Three58Exception.cancelled();
    final sent = DateTime.timestamp(), connection = childOf([cancel]);
    var watchdog = Timer(opening ?? silence, connection.cancel);

    Future<T> exchange() async {
      final answer = await _transport.send(
        method,
        '$_base$path',
        {
          if (token != null) 'Authorization': 'Bearer $token',
          if (language case final language?) 'Accept-Language': language,
          ...headers,
        },
        body,
        connection,
      );
      if (answer.date case final date?) clock.check(date, sent: sent);
      final text = answer.body.transform(utf8.decoder).map((chunk) {
        watchdog.cancel();
        if (!connection.isCancelled) watchdog = Timer(silence, connection.cancel);
        return chunk;
      });
      if (answer.status >= 300) throw _refusal(answer, await text.join());
      return read(answer, text);
    }

    try {
      final givenUp = connection.whenCancelled.then<T>((_) => throw TimeoutException('No answer'));
      return await Future.any([givenUp, exchange()]);
    } on Three58Exception {
      rethrow;
    } on Exception catch (cause) {
      if (cancel.isCancelled) throw const Three58Exception.cancelled();
      _transport.dropIdle(); // after a change of network, the idle ones are dead too
      throw Three58Exception(0, cause: cause);
    } finally {
      watchdog.cancel();
      connection.cancel();
      if (_closed) _transport.dropIdle();
    }
  }
}

Future<Json> _json(Answer answer, Stream<String> text) async {
  final json = await text.join(), version = answer.header('Game-Version');
  return answer.status != 204 ? parse(json) : {if (version != null) 'version': int.parse(version)};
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

/// An answer that was cut short, or a hotel's sign-in page, counts as no answer.
Json parse(String text) {
  try {
    return jsonDecode(text) as Json;
  } on FormatException catch (cause) {
    throw Three58Exception(0, cause: cause);
  }
}
