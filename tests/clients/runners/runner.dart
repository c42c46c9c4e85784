// Works the Dart SDK for the scenarios. remote.py describes the lines that it reads.

import 'dart:convert';
import 'dart:io';

import '../../../clients/dart/lib/three58.dart';

final tables = <int, GameTable>{};
final cancelTokens = <int, CancelToken>{};

void say(Json message) => print(jsonEncode(message));

double? seconds(Duration? left) => left == null ? null : left.inMilliseconds / 1000;

Future<GameTable> open(String call, Json body, dynamic client, String? key) {
  final service = Three58(
    client['url'],
    apiKey: client['api_key'],
    streaming: client['streaming'],
    silence: Duration(milliseconds: client['silence_ms']),
    maxStreams: client['max_streams'],
  );
  return switch (call) {
    'create' => service.create(NewGame.fromJson(body), idempotencyKey: key),
    'join' => service.join(Join.fromJson(body), idempotencyKey: key),
    _ => service.resume(id: body['id'] as String, token: body['token'] as String),
  };
}

Future<Object?> use(
  GameTable table,
  String call,
  dynamic argument,
  int? version, [
  CancelToken? cancel,
]) async {
  List<PlayingCard> cards() => [for (final card in argument) PlayingCard(card)];
  List<Gift> gifts() => [for (final gift in argument) Gift.fromJson(gift)];
  return switch (call) {
    'exchange' => table.exchange(gifts(), expectedVersion: version, cancel: cancel),
    'returnCards' => table.returnCards(cards(), expectedVersion: version, cancel: cancel),
    'nameContract' => table.nameContract(argument, expectedVersion: version, cancel: cancel),
    'nameTrump' => table.nameTrump(Suit(argument), expectedVersion: version, cancel: cancel),
    'nameNoTrump' => table.nameNoTrump(expectedVersion: version, cancel: cancel),
    'nameMisere' => table.nameMisere(expectedVersion: version, cancel: cancel),
    'passDeal' => table.passDeal(expectedVersion: version, cancel: cancel),
    'discard' => table.discard(cards(), expectedVersion: version, cancel: cancel),
    'play' => table.play(PlayingCard(argument), expectedVersion: version, cancel: cancel),
    'claim' => table.claim(expectedVersion: version, cancel: cancel),
    'offer' => table.offer(OfferKind(argument), expectedVersion: version),
    'answerOffer' => table.answerOffer(argument, expectedVersion: version),
    'sitDown' => table.sitDown(),
    'resumePlay' => table.resumePlay(),
    'ready' => table.ready(),
    'react' => table.react(argument),
    'comeBack' => table.comeBack(),
    'fillWithBots' => table.fillWithBots(argument as BotLevel?),
    'renewInvite' => table.renewInvite(),
    'addSpectatorToken' => table.addSpectatorToken(),
    'removePlayer' => table.removePlayer(argument),
    'rematch' => table.rematch(),
    'declineRematch' => table.declineRematch(),
    'rematchSeat' => table.rematchSeat(),
    'presence' => table.presence(),
    'hint' => table.hint(),
    'record' => table.record(),
    'analysis' => table.analysis(argument),
    'seek' => Future(() => table.seek(argument)),
    'request' => table.request('GET', argument),
    'leave' => table.leave(),
    'reconnect' => Future(table.reconnect),
    'close' => Future(table.close),
    'serviceTime' => Future.value(table.serviceTime.millisecondsSinceEpoch),
    'secondsLeft' => Future.value(seconds(table.timeLeft)),
    'breakSecondsLeft' => Future.value(seconds(table.breakTimeLeft)),
    _ => throw ArgumentError.value(call),
  };
}

Json failure(Three58Exception error) => {
  'error': {'status': error.status, 'code': error.code},
};

Json tap(int number, String call, dynamic argument) {
  final table = tables[number]!, cancel = cancelTokens[number] = CancelToken();
  use(table, call, argument, null, cancel)
      .then<Json>((game) => {'version': (game as Game).version})
      .onError<Three58Exception>((error, _) => failure(error))
      .then((settled) => say({'table': number, 'settled': settled}));
  return {'preview': table.preview, 'pending': table.pending != null};
}

Future<Object?> obey(dynamic command) async {
  final call = command['call'], argument = (command['args'] as List).firstOrNull;
  if (call == 'hearTurns') {
    tables[command['table']]!.turns.listen(
      (game) => say({'table': command['table'], 'turn': game}),
    );
    return null;
  }
  if (call == 'cancel') return Future(cancelTokens[command['table']]!.cancel);
  if (command['wait'] == false) return tap(command['table'], call, argument);
  final result = await (command['client'] == null
      ? use(tables[command['table']]!, call, argument, command['expected_version'])
      : open(call, argument, command['client'], command['idempotency_key']));
  if (result is! GameTable) return result;
  final int number = command['as'] ?? command['table'];
  tables[number] = result
    ..games.listen((game) => say({'table': number, 'game': game}))
    ..previews.listen((game) => say({'table': number, 'preview': game}))
    ..events.listen((event) => say({'table': number, 'event': event}))
    ..resets.listen((game) => say({'table': number, 'reset': game}))
    ..states.listen((state) => say({'table': number, 'state': state.name}));
  return {'token': result.token, 'game': result.game};
}

Future<void> main() async {
  await for (final line in stdin.transform(utf8.decoder).transform(const LineSplitter())) {
    try {
      say({'result': await obey(jsonDecode(line))});
    } on Three58Exception catch (error) {
      say(failure(error));
    }
  }
}
