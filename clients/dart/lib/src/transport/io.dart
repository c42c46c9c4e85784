import 'dart:convert';
import 'dart:io';

import '../cancel_token.dart';
import 'transport.dart' show Answer;

/// Each request has an [HttpClient] to itself, since closing one is the only way to end a request
/// at any stage. A client whose answer came whole is used again, with its connection.
final class Transport {
  final _idle = <HttpClient>[];

  /// Cancel `token` in the end, whatever happens.
  Future<Answer> send(
    String method,
    Uri url,
    Map<String, String> headers,
    String? body,
    CancelToken token,
  ) async {
    final client = _idle.isEmpty ? HttpClient() : _idle.removeLast();
    final opening = client.openUrl(method, url), bytes = utf8.encode(body ?? '');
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
}

/// `dart:io` has no way to learn of such a change.
void onNetworkChange(void Function() listener, {required CancelToken until}) {}
