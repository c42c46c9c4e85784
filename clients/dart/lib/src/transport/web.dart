import 'dart:js_interop';

import '../cancel_token.dart';
import 'transport.dart' show Answer;

final class Transport {
  /// Cancel `token` in the end, whatever happens.
  Future<Answer> send(
    String method,
    Uri url,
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
      cache: method == 'GET' ? 'no-store' : 'default',
    );
    final response = await _settled(_fetch('$url', options));
    final date = _parseDate(response.headers.get('Date') ?? '');
    return (
      status: response.status,
      date: date.isNaN ? null : DateTime.fromMillisecondsSinceEpoch(date.toInt(), isUtc: true),
      header: (String name) => response.headers.get(name),
      body: _chunks(response.body?.getReader()),
    );
  }

  /// The browser keeps the connections, and a page has no say in it.
  void dropIdle() {}
}

/// Calls `listener` whenever the browser goes online or offline.
void onNetworkChange(void Function() listener, {required CancelToken until}) {
  final callback = ((JSAny _) => listener()).toJS;
  for (final type in ['online', 'offline']) {
    _addEventListener(type, callback);
    until.onCancel(() => _removeEventListener(type, callback));
  }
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
