import 'dart:convert';
import 'dart:io';

import '../cancel_token.dart';
import 'platform.dart' show Answer;

/// `dart:io` opens as many connections as it needs.
const int? defaultMaxStreams = null;

/// Each request has an [HttpClient] to itself, since closing one is the only way to end a request
/// at any stage. A client whose answer came whole is used again, with its connection.
final class Transport {
  Transport(this._service);

  final String _service;
  final _idle = <HttpClient>[];

  /// Cancel `token` in the end, whatever happens.
  Future<Answer> send(
    String method,
    String path,
    Map<String, String> headers,
    String? body,
    CancelToken token,
  ) async {
    final client = _idle.isEmpty ? HttpClient() : _idle.removeLast();
    final opening = client.openUrl(method, Uri.parse('$_service$path')),
        bytes = utf8.encode(body ?? '');
    var cameWhole = false;
    token.onCancel(() => cameWhole ? _idle.add(client) : client.close(force: true));

    final request = await opening;
    headers.forEach(request.headers.set);
    request
      ..followRedirects = false
      ..contentLength = bytes.length
      ..add(bytes);
    final response = await request.close();
    Stream<List<int>> read() async* {
      await for (final chunk in response) {
        yield chunk;
      }
      cameWhole = true;
    }

    return (
      status: response.statusCode,
      date: response.headers.date,
      header: (String name) => response.headers[name]?.first,
      body: read(),
    );
  }

  /// Closes the connections that wait for another request.
  void dropIdle() {
    while (_idle.isNotEmpty) {
      _idle.removeLast().close(force: true);
    }
  }

  /// There is no need, since [dropIdle] closes them all.
  void probeIdle(Duration patience) {}
}

/// There is no page.
void onPageEvent(String type, void Function() listener, {required CancelToken until}) {}

/// There are no tabs.
void Function(Object? message) joinTabs(String channel, void Function(Object?) hear) => (_) {};
