// Over HTTP/1.1 a browser has six connections to a host for all its tabs. If streams took them all,
// moves would wait. So only the tables that were used last may hold one open. Tabs tell each other
// of their tables in the same messages as the JavaScript SDK's.

import 'dart:math';

import 'cancel_token.dart';
import 'platform/platform.dart';
import 'random.dart';

/// When each table was last used, by its claim's id.
final _uses = <String, ({String host, int at})>{};
final _claims = <StreamClaim>{};
final _tellOtherTabs = joinTabs('three58-streams', _hear);

void _hear(Object? message) {
  switch (message) {
    case {'id': final String id, 'use': {'host': final String host, 'at': final num at}}:
      _uses[id] = (host: host, at: at.toInt());
    case {'id': final String id}:
      _uses.remove(id);
  }
  for (final claim in _claims) {
    claim._check();
  }
}

/// One table's claim to hold a stream or a long poll.
final class StreamClaim {
  StreamClaim(String url, this._most, this._onChange, {required CancelToken until})
    : _host = Uri.base.resolve(url).origin {
    _claims.add(this);
    renew();
    onPageEvent('pagehide', _release, until: until);
    onPageEvent('pageshow', renew, until: until);
    until.onCancel(() {
      _claims.remove(this);
      _release();
    });
  }

  var isAllowed = true;
  final _id = randomKey();
  final String _host;
  final int _most;
  final void Function() _onChange;

  /// Goes ahead of every other table.
  void renew() {
    final now = DateTime.timestamp().millisecondsSinceEpoch;
    final at = _uses.values.map((use) => use.at + 1).fold(now, max);
    if (_claims.contains(this)) _announce({'host': _host, 'at': at});
  }

  void _release() => _announce(null);

  void _announce(Object? use) {
    final message = {'id': _id, 'use': use};
    _tellOtherTabs(message);
    _hear(message);
  }

  void _check() {
    final own = _uses[_id]?.at ?? 0;
    final ahead = _uses.entries.where((other) {
      final (:host, :at) = other.value;
      return host == _host && (at > own || (at == own && other.key.compareTo(_id) > 0));
    });
    if (isAllowed == ahead.length < _most) return;
    isAllowed = !isAllowed;
    _onChange();
  }
}
