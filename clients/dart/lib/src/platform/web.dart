import 'dart:async';
import 'dart:js_interop';

import '../cancel_token.dart';
import 'platform.dart' show Answer;

/// This leaves two of a browser's six connections to a host for moves.
const int? defaultMaxStreams = 4;

/// A browser's six, less the one that an unanswered request has.
const _mostIdle = 5;

final class Transport {
  Transport(this._service);

  /// The services that are being probed. All tables share the browser's connections.
  static final _probed = <String>{};
  final String _service;

  /// Cancel `token` in the end, whatever happens.
  Future<Answer> send(
    String method,
    String path,
    Map<String, String> headers,
    String? body,
    CancelToken token,
  ) async {
    final controller = _AbortController();
    token.onCancel(() => controller.abort());
    final options = _RequestInit(
      method: method,
      headers: headers.jsify(),
      body: body,
      signal: controller.signal,
      redirect: 'error',
      // A hand must stay out of the browser's cache. No POST is ever cached, and with `no-store`
      // Chromium would repeat the preflight before every move.
      cache: method == 'POST' ? 'default' : 'no-store',
    );
    final response = await _settled(_fetch('$_service$path', options));
    final date = _parseDate(response.headers.get('Date') ?? '');
    return (
      status: response.status,
      date: date.isNaN ? null : DateTime.fromMillisecondsSinceEpoch(date.toInt(), isUtc: true),
      header: (String name) => response.headers.get(name),
      body: _chunks(response.body?.getReader()),
    );
  }

  /// A page cannot do this, so see [probeIdle].
  void dropIdle() {}

  /// Closes the idle connections that do not answer in time, as a browser does to one whose request
  /// is aborted.
  void probeIdle(Duration patience) {
    if (!_probed.add(_service)) return;
    final probes = CancelToken()..onCancel(() => _probed.remove(_service));
    Timer(patience, probes.cancel);
    for (var n = 0; n < _mostIdle; n++) {
      send('HEAD', '/healthz', {}, null, probes).ignore();
    }
  }
}

/// Listens for an event of the page, such as `online`.
void onPageEvent(String type, void Function() listener, {required CancelToken until}) {
  final callback = ((JSAny _) => listener()).toJS;
  _addEventListener(type, callback);
  until.onCancel(() => _removeEventListener(type, callback));
}

/// Hears the messages of this site's other tabs, and gives a function that sends one to them.
void Function(Object? message) joinTabs(String channel, void Function(Object?) hear) {
  final tabs = _BroadcastChannel(channel)
    ..onmessage = ((_Message message) => hear(message.data.dartify())).toJS;
  return (message) => tabs.postMessage(message.jsify());
}

Stream<List<int>> _chunks(_Reader? reader) async* {
  while (reader != null) {
    final chunk = (await _settled(reader.read())).value;
    if (chunk == null) return;
    yield chunk.toDart;
  }
}

/// JavaScript's errors are not Dart's exceptions.
Future<T> _settled<T extends JSAny>(JSPromise<T> promise) =>
    promise.toDart.catchError((Object error) => throw Exception(error));

@JS('fetch')
external JSPromise<_Response> _fetch(String url, _RequestInit options);

@JS('Date.parse')
external double _parseDate(String text);

@JS('addEventListener')
external void _addEventListener(String type, JSFunction listener);

@JS('removeEventListener')
external void _removeEventListener(String type, JSFunction listener);

@JS('AbortController')
extension type _AbortController._(JSObject _) implements JSObject {
  external _AbortController();
  external JSObject get signal;
  external void abort();
}

@JS('BroadcastChannel')
extension type _BroadcastChannel._(JSObject _) implements JSObject {
  external _BroadcastChannel(String name);
  external set onmessage(JSFunction listener);
  external void postMessage(JSAny? message);
}

extension type _Message(JSObject _) implements JSObject {
  external JSAny? get data;
}

extension type _RequestInit._(JSObject _) implements JSObject {
  external _RequestInit({
    String method,
    JSAny? headers,
    String? body,
    JSObject signal,
    String redirect,
    String cache,
  });
}

extension type _Response(JSObject _) implements JSObject {
  external int get status;
  external _Headers get headers;
  external _Body? get body;
}

extension type _Headers(JSObject _) implements JSObject {
  external String? get(String name);
}

extension type _Body(JSObject _) implements JSObject {
  external _Reader getReader();
}

extension type _Reader(JSObject _) implements JSObject {
  external JSPromise<_Chunk> read();
}

extension type _Chunk(JSObject _) implements JSObject {
  external JSUint8Array? get value;
}
