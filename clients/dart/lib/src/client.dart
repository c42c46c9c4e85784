part of 'table.dart';

/// The service at one URL. It holds no connection itself: each of its tables does.
final class Three58 {
  /// An `apiKey` belongs in a backend or a test, never in an app. `language` is for the sentences
  /// in errors, and may be `en`, `tr`, `pl` or `bg`.
  Three58(
    String url, {
    String? apiKey,
    String? language,
    this.streaming = true,
    this.silence = const Duration(seconds: 30),
    this.maxStreams = defaultMaxStreams,
  }) : _api = Api(url.replaceFirst(RegExp(r'/+$'), ''), apiKey, ServiceClock(), language)..close();

  /// With false, tables follow by long polls alone.
  final bool streaming;

  /// How long a connection may say nothing before it is taken for dead.
  final Duration silence;

  /// How many tables, in all tabs, may each hold a connection open. The others ask once a second.
  /// The default is 4 on the web, and elsewhere there is no limit.
  final int? maxStreams;

  final Api _api;

  /// The time on the service's clock, however wrong the device's is.
  DateTime get serviceTime => _api.clock.now();

  /// An `idempotencyKey` for a create or a join. Store it with the request, and after a restart the
  /// same request gives the same seat. It is a secret, as that seat's token is.
  String newKey() => randomKey();

  /// Makes a game and sits in its first human seat, or watches it if there is none. With an API key,
  /// the table only watches until you play at it: see [GameTable.sitDown].
  Future<GameTable> create(NewGame newGame, {String? idempotencyKey}) async {
    final seating = Seating.fromJson(
      await _api.post('/v1/games', newGame.toJson(), idempotencyKey),
    );
    if (_hasKey && seating.seatTokens.isNotEmpty) return _seated(seating, watching: true);
    final token = seating.seatTokens.firstOrNull?.token ?? seating.spectatorToken!;
    var game = seating.game;
    try {
      game = await _read(game.id, token); // the answer shows no hand
    } on Three58Exception {
      // The tokens must not be lost. The table reads the hand once it has connected.
    }
    return GameTable._(this, game, token, seating);
  }

  /// Takes a seat by invite code. It adds random `entropy` for the shuffle, unless you give an
  /// `idempotencyKey`. With an API key, the table only watches until you play at it.
  Future<GameTable> join(Join join, {String? idempotencyKey}) async {
    final body = {..._entropyFor(idempotencyKey), ...join.toJson()};
    final answer = await _api.post('/v1/joins', body, idempotencyKey);
    return _seated(Seating.fromJson(answer), watching: _hasKey);
  }

  /// Opens a table again from its `id` and `token`. With a spectator token, it watches.
  Future<GameTable> resume({required String id, required String token}) async =>
      GameTable._(this, await _read(id, token), token, null);

  /// Where an invite code leads, without taking a seat.
  Future<InvitedTable> lookUpInvite(String code) async =>
      InvitedTable.fromJson(await _api.post('/v1/invites/lookup', {'invite_code': code}));

  Future<List<Preset>> presets() async =>
      PresetList.fromJson(await _api.get('/v1/presets')).presets;

  /// Any route, such as `/v1/results`, with the same keys and retries. It sends the API key unless
  /// it is given a `token`.
  Future<Json> request(
    String method,
    String path, {
    Json? body,
    String? token,
    String? idempotencyKey,
  }) =>
      (_api.below('', token ?? _api.token)
        ..close()).request(method, path, body: body, key: idempotencyKey);

  bool get _hasKey => _api.token?.isNotEmpty ?? false;

  Api _game(String id, String token) => _api.below('/v1/games/${Uri.encodeComponent(id)}', token);

  Future<Game> _read(String id, String token) async =>
      Game.fromJson(await (_game(id, token)..close()).get(''));

  GameTable _seated(Seating seating, {required bool watching}) =>
      GameTable._(this, seating.game, seating.seatTokens.first.token, seating, watching: watching);
}

/// A request with a stored key must be the same each time, so it gets no random entropy.
Json _entropyFor(String? idempotencyKey) => {if (idempotencyKey == null) 'entropy': randomKey()};
