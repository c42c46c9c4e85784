// Generated from openapi.yaml by `make dart-types`. Do not edit.
// dart format off

/// A JSON object, as `jsonDecode` gives it.
typedef Json = Map<String, Object?>;

List<T> _list<T>(Object? json, T Function(Object?) read) =>
    List.unmodifiable((json as List<Object?>).map(read));

T? _optional<T>(Object? json, T Function(Object?) read) => json == null ? null : read(json);

/// The suit (C, D, H, S), then the rank (2 to 9, T, J, Q, K, A).
extension type const PlayingCard(String _value) implements String {
  static const c2 = PlayingCard('C2');
  static const c3 = PlayingCard('C3');
  static const c4 = PlayingCard('C4');
  static const c5 = PlayingCard('C5');
  static const c6 = PlayingCard('C6');
  static const c7 = PlayingCard('C7');
  static const c8 = PlayingCard('C8');
  static const c9 = PlayingCard('C9');
  static const cT = PlayingCard('CT');
  static const cJ = PlayingCard('CJ');
  static const cQ = PlayingCard('CQ');
  static const cK = PlayingCard('CK');
  static const cA = PlayingCard('CA');
  static const d2 = PlayingCard('D2');
  static const d3 = PlayingCard('D3');
  static const d4 = PlayingCard('D4');
  static const d5 = PlayingCard('D5');
  static const d6 = PlayingCard('D6');
  static const d7 = PlayingCard('D7');
  static const d8 = PlayingCard('D8');
  static const d9 = PlayingCard('D9');
  static const dT = PlayingCard('DT');
  static const dJ = PlayingCard('DJ');
  static const dQ = PlayingCard('DQ');
  static const dK = PlayingCard('DK');
  static const dA = PlayingCard('DA');
  static const h2 = PlayingCard('H2');
  static const h3 = PlayingCard('H3');
  static const h4 = PlayingCard('H4');
  static const h5 = PlayingCard('H5');
  static const h6 = PlayingCard('H6');
  static const h7 = PlayingCard('H7');
  static const h8 = PlayingCard('H8');
  static const h9 = PlayingCard('H9');
  static const hT = PlayingCard('HT');
  static const hJ = PlayingCard('HJ');
  static const hQ = PlayingCard('HQ');
  static const hK = PlayingCard('HK');
  static const hA = PlayingCard('HA');
  static const s2 = PlayingCard('S2');
  static const s3 = PlayingCard('S3');
  static const s4 = PlayingCard('S4');
  static const s5 = PlayingCard('S5');
  static const s6 = PlayingCard('S6');
  static const s7 = PlayingCard('S7');
  static const s8 = PlayingCard('S8');
  static const s9 = PlayingCard('S9');
  static const sT = PlayingCard('ST');
  static const sJ = PlayingCard('SJ');
  static const sQ = PlayingCard('SQ');
  static const sK = PlayingCard('SK');
  static const sA = PlayingCard('SA');
}

extension type const Suit(String _value) implements String {
  static const clubs = Suit('clubs');
  static const diamonds = Suit('diamonds');
  static const hearts = Suit('hearts');
  static const spades = Suit('spades');
}

/// With no fields, a Turkish game for three people. With a legal `record`, in place of
/// `rules` and `scripted_deals`, the game carries on from where that stops.
final class NewGame {
  NewGame({
    List<NewSeat>? seats,
    RuleChoices? rules,
    List<ScriptedDeal>? scriptedDeals,
    GameRecord? record,
    int? turnSeconds,
    bool? hints,
    int? awaySeconds,
    int? awayAfterTimeouts,
    int? abandonSeconds,
    bool? managed,
    String? reference,
    int? botSeed,
    int? bankSeconds,
    bool? offers,
    bool? turnWebhooks,
    String? dealSeed,
    int? breakSeconds,
    String? hold,
    int? botDelayMs,
    List<String>? reactions,
  }) : _json = {
    if (seats != null) 'seats': [for (final v in seats) v.toJson()],
    if (rules != null) 'rules': rules.toJson(),
    if (scriptedDeals != null) 'scripted_deals': [for (final v in scriptedDeals) v.toJson()],
    if (record != null) 'record': record.toJson(),
    if (turnSeconds != null) 'turn_seconds': turnSeconds,
    if (hints != null) 'hints': hints,
    if (awaySeconds != null) 'away_seconds': awaySeconds,
    if (awayAfterTimeouts != null) 'away_after_timeouts': awayAfterTimeouts,
    if (abandonSeconds != null) 'abandon_seconds': abandonSeconds,
    if (managed != null) 'managed': managed,
    if (reference != null) 'reference': reference,
    if (botSeed != null) 'bot_seed': botSeed,
    if (bankSeconds != null) 'bank_seconds': bankSeconds,
    if (offers != null) 'offers': offers,
    if (turnWebhooks != null) 'turn_webhooks': turnWebhooks,
    if (dealSeed != null) 'deal_seed': dealSeed,
    if (breakSeconds != null) 'break_seconds': breakSeconds,
    if (hold != null) 'hold': hold,
    if (botDelayMs != null) 'bot_delay_ms': botDelayMs,
    if (reactions != null) 'reactions': [for (final v in reactions) v],
  };

  const NewGame.fromJson(this._json);

  final Json _json;

  /// None, for three people, or three that are not all bots.
  List<NewSeat>? get seats => _optional(_json['seats'], (v) => _list(v, (v) => NewSeat.fromJson(v as Json)));

  RuleChoices? get rules => _optional(_json['rules'], (v) => RuleChoices.fromJson(v as Json));

  /// Fixes the first deals, for tests and puzzles. Later ones are shuffled. A pass uses up one.
  List<ScriptedDeal>? get scriptedDeals => _optional(_json['scripted_deals'], (v) => _list(v, (v) => ScriptedDeal.fromJson(v as Json)));

  GameRecord? get record => _optional(_json['record'], (v) => GameRecord.fromJson(v as Json));

  int? get turnSeconds => _optional(_json['turn_seconds'], (v) => (v as num).toInt());

  /// Lets the seats ask for hints. Off if left out.
  bool? get hints => _optional(_json['hints'], (v) => v as bool);

  /// A human goes away once they have been on turn this long and are not connected. The medium
  /// bot then moves for them until they come back. Left out or 0, never.
  int? get awaySeconds => _optional(_json['away_seconds'], (v) => (v as num).toInt());

  /// A human goes away when their clock has run out this many times running.
  int? get awayAfterTimeouts => _optional(_json['away_after_timeouts'], (v) => (v as num).toInt());

  /// The game ends as `abandoned` when nothing has happened in it for this long and no clock is
  /// running. Left out or 0, it is 90 days.
  int? get abandonSeconds => _optional(_json['abandon_seconds'], (v) => (v as num).toInt());

  /// Needs an API key. Only the operator then seats anyone, and one person holds one seat.
  /// Players see no invite code, and cannot add bots, invite or ask for a rematch.
  bool? get managed => _optional(_json['managed'], (v) => v as bool);

  /// Needs an API key. The operator's own label, which a rematch inherits.
  String? get reference => _optional(_json['reference'], (v) => v as String);

  /// The same cards and moves then get the same moves from every bot. A strong bot waits for
  /// its search however long that takes. JavaScript rounds a seed of more than 53 bits.
  int? get botSeed => _optional(_json['bot_seed'], (v) => (v as num).toInt());

  /// Each seat's reserve for the whole game, which is spent once `turn_seconds` is up.
  int? get bankSeconds => _optional(_json['bank_seconds'], (v) => (v as num).toInt());

  /// Lets the seats offer a take-back, a pause or an end. Off if left out.
  bool? get offers => _optional(_json['offers'], (v) => v as bool);

  /// False leaves out the webhook `turn.started` for this game.
  bool? get turnWebhooks => _optional(_json['turn_webhooks'], (v) => v as bool);

  /// Games with the same seed get the same decks, and are `scripted`. Whoever knows it can work
  /// out every hand, so make it random and keep it secret. No answer has it, and a rematch does
  /// not inherit it. A pass, an exchange or an early win still makes the games differ, so
  /// docs/backend.md has the rules for a duplicate tournament.
  String? get dealSeed => _optional(_json['deal_seed'], (v) => v as String);

  /// After each deal but the last, the phase is `break` for this long, and no clock runs. Left
  /// out or 0, the next deal begins at once.
  int? get breakSeconds => _optional(_json['break_seconds'], (v) => (v as num).toInt());

  /// Needs an API key. With `start` the first deal waits until the operator releases the game,
  /// and with `each_deal` every deal does. A rematch does not inherit it.
  String? get hold => _optional(_json['hold'], (v) => v as String);

  /// The mean pause before a bot moves, from 200. Each pause is drawn at random within 40% of
  /// it. Left out or 0, every pause is the server's `THREE58_BOT_DELAY_MS`.
  int? get botDelayMs => _optional(_json['bot_delay_ms'], (v) => (v as num).toInt());

  /// What the players may send to each other. With none, they cannot react.
  List<String>? get reactions => _optional(_json['reactions'], (v) => _list(v, (v) => v as String));

  Json toJson() => _json;

  @override
  String toString() => 'NewGame$_json';
}

final class NewReaction {
  NewReaction({
    required String reaction,
  }) : _json = {
    'reaction': reaction,
  };

  const NewReaction.fromJson(this._json);

  final Json _json;

  String get reaction => _json['reaction'] as String;

  Json toJson() => _json;

  @override
  String toString() => 'NewReaction$_json';
}

/// A managed table needs `player_id`.
final class Substitute {
  Substitute({
    String? name,
    String? playerId,
    String? avatar,
  }) : _json = {
    if (name != null) 'name': name,
    if (playerId != null) 'player_id': playerId,
    if (avatar != null) 'avatar': avatar,
  };

  const Substitute.fromJson(this._json);

  final Json _json;

  String? get name => _optional(_json['name'], (v) => v as String);

  String? get playerId => _optional(_json['player_id'], (v) => v as String);

  String? get avatar => _optional(_json['avatar'], (v) => v as String);

  Json toJson() => _json;

  @override
  String toString() => 'Substitute$_json';
}

final class NewOffer {
  NewOffer({
    required OfferKind kind,
    int? expectedVersion,
  }) : _json = {
    'kind': kind,
    if (expectedVersion != null) 'expected_version': expectedVersion,
  };

  const NewOffer.fromJson(this._json);

  final Json _json;

  OfferKind get kind => OfferKind(_json['kind'] as String);

  int? get expectedVersion => _optional(_json['expected_version'], (v) => (v as num).toInt());

  Json toJson() => _json;

  @override
  String toString() => 'NewOffer$_json';
}

/// `take_back` undoes the asker's last card of this deal and all played since, but never a
/// card that came with the game's record. `end` finishes the game as `agreed`, with no
/// winners.
extension type const OfferKind(String _value) implements String {
  static const takeBack = OfferKind('take_back');
  static const pause = OfferKind('pause');
  static const end = OfferKind('end');
}

final class OfferAnswer {
  OfferAnswer({
    required bool accept,
    int? expectedVersion,
  }) : _json = {
    'accept': accept,
    if (expectedVersion != null) 'expected_version': expectedVersion,
  };

  const OfferAnswer.fromJson(this._json);

  final Json _json;

  bool get accept => _json['accept'] as bool;

  /// The version that showed the offer. If a later offer is open, the answer gets
  /// `stale_version`. So does an answer without it, if the seat has left another offer
  /// unanswered since its last move.
  int? get expectedVersion => _optional(_json['expected_version'], (v) => (v as num).toInt());

  Json toJson() => _json;

  @override
  String toString() => 'OfferAnswer$_json';
}

final class TokenRequest {
  TokenRequest({
    bool? keepOthers,
  }) : _json = {
    if (keepOthers != null) 'keep_others': keepOthers,
  };

  const TokenRequest.fromJson(this._json);

  final Json _json;

  bool? get keepOthers => _optional(_json['keep_others'], (v) => v as bool);

  Json toJson() => _json;

  @override
  String toString() => 'TokenRequest$_json';
}

/// `on_turn` is the part of `playing` in which the player is to move. `left` is the games
/// that went on without the player, and `all` includes those. `stalled` is the part of
/// `playing` that is paused or has every human away. `held` is the games that the operator is
/// holding. Neither can be given together with `player_id`.
extension type const GameStatus(String _value) implements String {
  static const waiting = GameStatus('waiting');
  static const playing = GameStatus('playing');
  static const onTurn = GameStatus('on_turn');
  static const finished = GameStatus('finished');
  static const left = GameStatus('left');
  static const stalled = GameStatus('stalled');
  static const all = GameStatus('all');
  static const held = GameStatus('held');
}

final class ErasureRequest {
  ErasureRequest({
    required String playerId,
  }) : _json = {
    'player_id': playerId,
  };

  const ErasureRequest.fromJson(this._json);

  final Json _json;

  String get playerId => _json['player_id'] as String;

  Json toJson() => _json;

  @override
  String toString() => 'ErasureRequest$_json';
}

final class NewSeat {
  NewSeat({
    SeatKind? kind,
    String? name,
    BotLevel? level,
    String? playerId,
    String? avatar,
  }) : _json = {
    if (kind != null) 'kind': kind,
    if (name != null) 'name': name,
    if (level != null) 'level': level,
    if (playerId != null) 'player_id': playerId,
    if (avatar != null) 'avatar': avatar,
  };

  const NewSeat.fromJson(this._json);

  final Json _json;

  SeatKind? get kind => _optional(_json['kind'], (v) => SeatKind(v as String));

  String? get name => _optional(_json['name'], (v) => v as String);

  BotLevel? get level => _optional(_json['level'], (v) => BotLevel(v as String));

  String? get playerId => _optional(_json['player_id'], (v) => v as String);

  String? get avatar => _optional(_json['avatar'], (v) => v as String);

  Json toJson() => _json;

  @override
  String toString() => 'NewSeat$_json';
}

/// `human` if left out. An `open` seat is taken by invite code and has no other field. Only a
/// `bot` has a level, and only a `human` a player_id.
extension type const SeatKind(String _value) implements String {
  static const human = SeatKind('human');
  static const open = SeatKind('open');
  static const bot = SeatKind('bot');
}

/// For a seat, `medium` if left out.
extension type const BotLevel(String _value) implements String {
  static const beginner = BotLevel('beginner');
  static const easy = BotLevel('easy');
  static const medium = BotLevel('medium');
  static const strong = BotLevel('strong');
}

final class Join {
  Join({
    required String inviteCode,
    String? name,
    String? entropy,
    String? playerId,
    String? avatar,
  }) : _json = {
    'invite_code': inviteCode,
    if (name != null) 'name': name,
    if (entropy != null) 'entropy': entropy,
    if (playerId != null) 'player_id': playerId,
    if (avatar != null) 'avatar': avatar,
  };

  const Join.fromJson(this._json);

  final Json _json;

  /// In any letter case, with any spaces or hyphens.
  String get inviteCode => _json['invite_code'] as String;

  String? get name => _optional(_json['name'], (v) => v as String);

  String? get entropy => _optional(_json['entropy'], (v) => v as String);

  String? get playerId => _optional(_json['player_id'], (v) => v as String);

  String? get avatar => _optional(_json['avatar'], (v) => v as String);

  Json toJson() => _json;

  @override
  String toString() => 'Join$_json';
}

final class InviteLookup {
  InviteLookup({
    required String inviteCode,
  }) : _json = {
    'invite_code': inviteCode,
  };

  const InviteLookup.fromJson(this._json);

  final Json _json;

  String get inviteCode => _json['invite_code'] as String;

  Json toJson() => _json;

  @override
  String toString() => 'InviteLookup$_json';
}

final class BotChoice {
  BotChoice({
    BotLevel? level,
  }) : _json = {
    if (level != null) 'level': level,
  };

  const BotChoice.fromJson(this._json);

  final Json _json;

  BotLevel? get level => _optional(_json['level'], (v) => BotLevel(v as String));

  Json toJson() => _json;

  @override
  String toString() => 'BotChoice$_json';
}

final class Rematch {
  Rematch({
    String? entropy,
  }) : _json = {
    if (entropy != null) 'entropy': entropy,
  };

  const Rematch.fromJson(this._json);

  final Json _json;

  String? get entropy => _optional(_json['entropy'], (v) => v as String);

  Json toJson() => _json;

  @override
  String toString() => 'Rematch$_json';
}

/// A preset, and any options that override it. Rules describes each.
final class RuleChoices {
  RuleChoices({
    PresetName? preset,
    FirstDealer? firstDealer,
    bool? mustTrump,
    bool? mustOvertake,
    bool? kittyFirst,
    ExchangeOrder? exchangeOrder,
    bool? amnesty,
    bool? twelveWins,
    int? deals,
    Targets? targets,
    FirstLead? firstLead,
    Rotation? rotation,
    bool? noTrump,
    int? pointsToWin,
    bool? misere,
    bool? eachContractOnce,
    ChooseOn? chooseOn,
    int? passes,
    ExchangeDuty? exchange,
    ExchangeTime? exchangeTime,
    TrumpReturn? trumpReturn,
    bool? kittyShown,
    bool? overtakeTrumps,
    bool? mustUndertrump,
    TrumpLead? trumpLead,
  }) : _json = {
    if (preset != null) 'preset': preset,
    if (firstDealer != null) 'first_dealer': firstDealer,
    if (mustTrump != null) 'must_trump': mustTrump,
    if (mustOvertake != null) 'must_overtake': mustOvertake,
    if (kittyFirst != null) 'kitty_first': kittyFirst,
    if (exchangeOrder != null) 'exchange_order': exchangeOrder,
    if (amnesty != null) 'amnesty': amnesty,
    if (twelveWins != null) 'twelve_wins': twelveWins,
    if (deals != null) 'deals': deals,
    if (targets != null) 'targets': targets,
    if (firstLead != null) 'first_lead': firstLead,
    if (rotation != null) 'rotation': rotation,
    if (noTrump != null) 'no_trump': noTrump,
    if (pointsToWin != null) 'points_to_win': pointsToWin,
    if (misere != null) 'misere': misere,
    if (eachContractOnce != null) 'each_contract_once': eachContractOnce,
    if (chooseOn != null) 'choose_on': chooseOn,
    if (passes != null) 'passes': passes,
    if (exchange != null) 'exchange': exchange,
    if (exchangeTime != null) 'exchange_time': exchangeTime,
    if (trumpReturn != null) 'trump_return': trumpReturn,
    if (kittyShown != null) 'kitty_shown': kittyShown,
    if (overtakeTrumps != null) 'overtake_trumps': overtakeTrumps,
    if (mustUndertrump != null) 'must_undertrump': mustUndertrump,
    if (trumpLead != null) 'trump_lead': trumpLead,
  };

  const RuleChoices.fromJson(this._json);

  final Json _json;

  PresetName? get preset => _optional(_json['preset'], (v) => PresetName(v as String));

  FirstDealer? get firstDealer => _optional(_json['first_dealer'], (v) => FirstDealer(v as String));

  bool? get mustTrump => _optional(_json['must_trump'], (v) => v as bool);

  bool? get mustOvertake => _optional(_json['must_overtake'], (v) => v as bool);

  bool? get kittyFirst => _optional(_json['kitty_first'], (v) => v as bool);

  ExchangeOrder? get exchangeOrder => _optional(_json['exchange_order'], (v) => ExchangeOrder(v as String));

  bool? get amnesty => _optional(_json['amnesty'], (v) => v as bool);

  bool? get twelveWins => _optional(_json['twelve_wins'], (v) => v as bool);

  int? get deals => _optional(_json['deals'], (v) => (v as num).toInt());

  Targets? get targets => _optional(_json['targets'], (v) => Targets(v as String));

  FirstLead? get firstLead => _optional(_json['first_lead'], (v) => FirstLead(v as String));

  Rotation? get rotation => _optional(_json['rotation'], (v) => Rotation(v as String));

  bool? get noTrump => _optional(_json['no_trump'], (v) => v as bool);

  int? get pointsToWin => _optional(_json['points_to_win'], (v) => (v as num).toInt());

  bool? get misere => _optional(_json['misere'], (v) => v as bool);

  bool? get eachContractOnce => _optional(_json['each_contract_once'], (v) => v as bool);

  ChooseOn? get chooseOn => _optional(_json['choose_on'], (v) => ChooseOn(v as String));

  int? get passes => _optional(_json['passes'], (v) => (v as num).toInt());

  ExchangeDuty? get exchange => _optional(_json['exchange'], (v) => ExchangeDuty(v as String));

  ExchangeTime? get exchangeTime => _optional(_json['exchange_time'], (v) => ExchangeTime(v as String));

  TrumpReturn? get trumpReturn => _optional(_json['trump_return'], (v) => TrumpReturn(v as String));

  bool? get kittyShown => _optional(_json['kitty_shown'], (v) => v as bool);

  bool? get overtakeTrumps => _optional(_json['overtake_trumps'], (v) => v as bool);

  bool? get mustUndertrump => _optional(_json['must_undertrump'], (v) => v as bool);

  TrumpLead? get trumpLead => _optional(_json['trump_lead'], (v) => TrumpLead(v as String));

  Json toJson() => _json;

  @override
  String toString() => 'RuleChoices$_json';
}

extension type const ChooseOn(String _value) implements String {
  static const wholeHand = ChooseOn('whole_hand');
  static const firstSix = ChooseOn('first_six');
}

extension type const ExchangeDuty(String _value) implements String {
  static const compulsory = ExchangeDuty('compulsory');
  static const optional = ExchangeDuty('optional');
  static const none = ExchangeDuty('none');
}

extension type const ExchangeTime(String _value) implements String {
  static const beforeContract = ExchangeTime('before_contract');
  static const afterContract = ExchangeTime('after_contract');
}

extension type const TrumpReturn(String _value) implements String {
  static const highest = TrumpReturn('highest');
  static const chosen = TrumpReturn('chosen');
}

extension type const TrumpLead(String _value) implements String {
  static const free = TrumpLead('free');
  static const onceBroken = TrumpLead('once_broken');
  static const honoursOrBroken = TrumpLead('honours_or_broken');
}

extension type const Targets(String _value) implements String {
  static const eightFiveThree = Targets('eight_five_three');
  static const nineFiveTwo = Targets('nine_five_two');
}

extension type const FirstLead(String _value) implements String {
  static const leftOfDealer = FirstLead('left_of_dealer');
  static const dealer = FirstLead('dealer');
}

extension type const Rotation(String _value) implements String {
  static const left = Rotation('left');
  static const right = Rotation('right');
}

/// `turkish` if left out.
extension type const PresetName(String _value) implements String {
  static const turkish = PresetName('turkish');
  static const turkishOvertake = PresetName('turkish_overtake');
  static const sergeantMajor = PresetName('sergeant_major');
  static const turkishNoTrump = PresetName('turkish_no_trump');
  static const turkishBatak = PresetName('turkish_batak');
  static const nineFiveTwo = PresetName('nine_five_two');
  static const polish = PresetName('polish');
  static const bulgarian = PresetName('bulgarian');
}

extension type const FirstDealer(String _value) implements String {
  static const twoOfDiamonds = FirstDealer('two_of_diamonds');
  static const firstSeat = FirstDealer('first_seat');
  static const twoOfClubs = FirstDealer('two_of_clubs');
}

extension type const ExchangeOrder(String _value) implements String {
  static const previousTarget = ExchangeOrder('previous_target');
  static const newTarget = ExchangeOrder('new_target');
}

/// One whole deck.
final class ScriptedDeal {
  ScriptedDeal({
    required List<List<PlayingCard>> hands,
    required List<PlayingCard> kitty,
  }) : _json = {
    'hands': [for (final v in hands) [for (final v in v) v]],
    'kitty': [for (final v in kitty) v],
  };

  const ScriptedDeal.fromJson(this._json);

  final Json _json;

  /// In seat order. Under `first_six`, the dealer chooses on the first six of its own.
  List<List<PlayingCard>> get hands => _list(_json['hands'], (v) => _list(v, (v) => PlayingCard(v as String)));

  List<PlayingCard> get kitty => _list(_json['kitty'], (v) => PlayingCard(v as String));

  Json toJson() => _json;

  @override
  String toString() => 'ScriptedDeal$_json';
}

final class ExchangeMove {
  ExchangeMove({
    required List<Gift> gifts,
    int? expectedVersion,
  }) : _json = {
    'gifts': [for (final v in gifts) v.toJson()],
    if (expectedVersion != null) 'expected_version': expectedVersion,
  };

  const ExchangeMove.fromJson(this._json);

  final Json _json;

  /// Under `exchange: optional`, a gift may be left out, and none declines.
  List<Gift> get gifts => _list(_json['gifts'], (v) => Gift.fromJson(v as Json));

  int? get expectedVersion => _optional(_json['expected_version'], (v) => (v as num).toInt());

  Json toJson() => _json;

  @override
  String toString() => 'ExchangeMove$_json';
}

final class Gift {
  Gift({
    required int toSeat,
    required List<PlayingCard> cards,
  }) : _json = {
    'to_seat': toSeat,
    'cards': [for (final v in cards) v],
  };

  const Gift.fromJson(this._json);

  final Json _json;

  int get toSeat => (_json['to_seat'] as num).toInt();

  List<PlayingCard> get cards => _list(_json['cards'], (v) => PlayingCard(v as String));

  Json toJson() => _json;

  @override
  String toString() => 'Gift$_json';
}

final class ReturnMove {
  ReturnMove({
    required List<PlayingCard> cards,
    int? expectedVersion,
  }) : _json = {
    'cards': [for (final v in cards) v],
    if (expectedVersion != null) 'expected_version': expectedVersion,
  };

  const ReturnMove.fromJson(this._json);

  final Json _json;

  List<PlayingCard> get cards => _list(_json['cards'], (v) => PlayingCard(v as String));

  int? get expectedVersion => _optional(_json['expected_version'], (v) => (v as num).toInt());

  Json toJson() => _json;

  @override
  String toString() => 'ReturnMove$_json';
}

final class TrumpMove {
  TrumpMove({
    required Suit suit,
    int? expectedVersion,
  }) : _json = {
    'suit': suit,
    if (expectedVersion != null) 'expected_version': expectedVersion,
  };

  const TrumpMove.fromJson(this._json);

  final Json _json;

  Suit get suit => Suit(_json['suit'] as String);

  int? get expectedVersion => _optional(_json['expected_version'], (v) => (v as num).toInt());

  Json toJson() => _json;

  @override
  String toString() => 'TrumpMove$_json';
}

final class NoTrumpMove {
  NoTrumpMove({
    int? expectedVersion,
  }) : _json = {
    if (expectedVersion != null) 'expected_version': expectedVersion,
  };

  const NoTrumpMove.fromJson(this._json);

  final Json _json;

  int? get expectedVersion => _optional(_json['expected_version'], (v) => (v as num).toInt());

  Json toJson() => _json;

  @override
  String toString() => 'NoTrumpMove$_json';
}

final class DiscardMove {
  DiscardMove({
    required List<PlayingCard> cards,
    int? expectedVersion,
  }) : _json = {
    'cards': [for (final v in cards) v],
    if (expectedVersion != null) 'expected_version': expectedVersion,
  };

  const DiscardMove.fromJson(this._json);

  final Json _json;

  List<PlayingCard> get cards => _list(_json['cards'], (v) => PlayingCard(v as String));

  int? get expectedVersion => _optional(_json['expected_version'], (v) => (v as num).toInt());

  Json toJson() => _json;

  @override
  String toString() => 'DiscardMove$_json';
}

final class PlayMove {
  PlayMove({
    required PlayingCard card,
    int? expectedVersion,
  }) : _json = {
    'card': card,
    if (expectedVersion != null) 'expected_version': expectedVersion,
  };

  const PlayMove.fromJson(this._json);

  final Json _json;

  PlayingCard get card => PlayingCard(_json['card'] as String);

  int? get expectedVersion => _optional(_json['expected_version'], (v) => (v as num).toInt());

  Json toJson() => _json;

  @override
  String toString() => 'PlayMove$_json';
}

/// What one seat knows of a deal. Fields mean what they do in that seat's Game.
final class Position {
  Position({
    RuleChoices? rules,
    required PositionPhase phase,
    required int seat,
    required int dealer,
    Suit? trump,
    bool? noTrump,
    bool? misere,
    required List<PlayingCard> hand,
    List<PlayingCard>? plays,
    List<PositionGift>? giftsDue,
    List<PositionExchange>? exchanges,
    List<PlayingCard>? kitty,
    List<PlayingCard>? discards,
    List<PlayingCard>? shownCards,
    int? deal,
    List<int>? scores,
    BotLevel? level,
    int? seed,
    List<ContractName>? contractsLeft,
    int? passesLeft,
  }) : _json = {
    if (rules != null) 'rules': rules.toJson(),
    'phase': phase,
    'seat': seat,
    'dealer': dealer,
    if (trump != null) 'trump': trump,
    if (noTrump != null) 'no_trump': noTrump,
    if (misere != null) 'misere': misere,
    'hand': [for (final v in hand) v],
    if (plays != null) 'plays': [for (final v in plays) v],
    if (giftsDue != null) 'gifts_due': [for (final v in giftsDue) v.toJson()],
    if (exchanges != null) 'exchanges': [for (final v in exchanges) v.toJson()],
    if (kitty != null) 'kitty': [for (final v in kitty) v],
    if (discards != null) 'discards': [for (final v in discards) v],
    if (shownCards != null) 'shown_cards': [for (final v in shownCards) v],
    if (deal != null) 'deal': deal,
    if (scores != null) 'scores': [for (final v in scores) v],
    if (level != null) 'level': level,
    if (seed != null) 'seed': seed,
    if (contractsLeft != null) 'contracts_left': [for (final v in contractsLeft) v],
    if (passesLeft != null) 'passes_left': passesLeft,
  };

  const Position.fromJson(this._json);

  final Json _json;

  RuleChoices? get rules => _optional(_json['rules'], (v) => RuleChoices.fromJson(v as Json));

  PositionPhase get phase => PositionPhase(_json['phase'] as String);

  int get seat => (_json['seat'] as num).toInt();

  int get dealer => (_json['dealer'] as num).toInt();

  Suit? get trump => _optional(_json['trump'], (v) => Suit(v as String));

  bool? get noTrump => _optional(_json['no_trump'], (v) => v as bool);

  bool? get misere => _optional(_json['misere'], (v) => v as bool);

  /// The cards held now. Under `first_six`, a dealer that is choosing has six.
  List<PlayingCard> get hand => _list(_json['hand'], (v) => PlayingCard(v as String));

  /// This deal's cards, in the order played.
  List<PlayingCard>? get plays => _optional(_json['plays'], (v) => _list(v, (v) => PlayingCard(v as String)));

  List<PositionGift>? get giftsDue => _optional(_json['gifts_due'], (v) => _list(v, (v) => PositionGift.fromJson(v as Json)));

  /// In the order made. A gift that has yet to be answered has an empty `returned`, and its
  /// receiver is taken to be on turn.
  List<PositionExchange>? get exchanges => _optional(_json['exchanges'], (v) => _list(v, (v) => PositionExchange.fromJson(v as Json)));

  List<PlayingCard>? get kitty => _optional(_json['kitty'], (v) => _list(v, (v) => PlayingCard(v as String)));

  List<PlayingCard>? get discards => _optional(_json['discards'], (v) => _list(v, (v) => PlayingCard(v as String)));

  List<PlayingCard>? get shownCards => _optional(_json['shown_cards'], (v) => _list(v, (v) => PlayingCard(v as String)));

  /// With `scores`, lets `strong` play for the game in a deal that can end it.
  int? get deal => _optional(_json['deal'], (v) => (v as num).toInt());

  /// None, or the three totals before this deal.
  List<int>? get scores => _optional(_json['scores'], (v) => _list(v, (v) => (v as num).toInt()));

  BotLevel? get level => _optional(_json['level'], (v) => BotLevel(v as String));

  /// One seed gives one move. Left out, every level but `medium` may vary.
  int? get seed => _optional(_json['seed'], (v) => (v as num).toInt());

  /// This seat's, under `each_contract_once`. Left out or empty, it has them all.
  List<ContractName>? get contractsLeft => _optional(_json['contracts_left'], (v) => _list(v, (v) => ContractName(v as String)));

  /// This seat's. Left out, it has used none.
  int? get passesLeft => _optional(_json['passes_left'], (v) => (v as num).toInt());

  Json toJson() => _json;

  @override
  String toString() => 'Position$_json';
}

extension type const PositionPhase(String _value) implements String {
  static const exchange = PositionPhase('exchange');
  static const trump = PositionPhase('trump');
  static const discard = PositionPhase('discard');
  static const play = PositionPhase('play');
  static const return_ = PositionPhase('return');
}

extension type const ContractName(String _value) implements String {
  static const clubs = ContractName('clubs');
  static const diamonds = ContractName('diamonds');
  static const hearts = ContractName('hearts');
  static const spades = ContractName('spades');
  static const noTrump = ContractName('no_trump');
  static const misere = ContractName('misere');
}

final class PositionGift {
  PositionGift({
    required int toSeat,
    required int count,
  }) : _json = {
    'to_seat': toSeat,
    'count': count,
  };

  const PositionGift.fromJson(this._json);

  final Json _json;

  int get toSeat => (_json['to_seat'] as num).toInt();

  int get count => (_json['count'] as num).toInt();

  Json toJson() => _json;

  @override
  String toString() => 'PositionGift$_json';
}

final class PositionExchange {
  PositionExchange({
    required int fromSeat,
    required int toSeat,
    required List<PlayingCard> given,
    required List<PlayingCard> returned,
  }) : _json = {
    'from_seat': fromSeat,
    'to_seat': toSeat,
    'given': [for (final v in given) v],
    'returned': [for (final v in returned) v],
  };

  const PositionExchange.fromJson(this._json);

  final Json _json;

  int get fromSeat => (_json['from_seat'] as num).toInt();

  int get toSeat => (_json['to_seat'] as num).toInt();

  List<PlayingCard> get given => _list(_json['given'], (v) => PlayingCard(v as String));

  List<PlayingCard> get returned => _list(_json['returned'], (v) => PlayingCard(v as String));

  Json toJson() => _json;

  @override
  String toString() => 'PositionExchange$_json';
}

final class GameRecord {
  GameRecord({
    required String format,
    RecordRules? rules,
    List<String>? names,
    required List<RecordedDeal> deals,
  }) : _json = {
    'format': format,
    if (rules != null) 'rules': rules.toJson(),
    if (names != null) 'names': [for (final v in names) v],
    'deals': [for (final v in deals) v.toJson()],
  };

  const GameRecord.fromJson(this._json);

  final Json _json;

  /// `3-5-8/1`.
  String get format => _json['format'] as String;

  RecordRules? get rules => _optional(_json['rules'], (v) => RecordRules.fromJson(v as Json));

  /// In seat order.
  List<String>? get names => _optional(_json['names'], (v) => _list(v, (v) => v as String));

  /// One for each deck, passed ones included. The last may stop after any move.
  List<RecordedDeal> get deals => _list(_json['deals'], (v) => RecordedDeal.fromJson(v as Json));

  Json toJson() => _json;

  @override
  String toString() => 'GameRecord$_json';
}

/// As RuleChoices, and an unknown one is refused. An exported record has every option and no
/// preset.
final class RecordRules {
  RecordRules({
    String? preset,
    String? firstDealer,
    bool? mustTrump,
    bool? mustOvertake,
    bool? kittyFirst,
    String? exchangeOrder,
    bool? amnesty,
    bool? twelveWins,
    int? deals,
    String? targets,
    String? firstLead,
    String? rotation,
    bool? noTrump,
    int? pointsToWin,
    bool? misere,
    bool? eachContractOnce,
    String? chooseOn,
    int? passes,
    String? exchange,
    String? exchangeTime,
    String? trumpReturn,
    bool? kittyShown,
    bool? overtakeTrumps,
    bool? mustUndertrump,
    String? trumpLead,
  }) : _json = {
    if (preset != null) 'preset': preset,
    if (firstDealer != null) 'first_dealer': firstDealer,
    if (mustTrump != null) 'must_trump': mustTrump,
    if (mustOvertake != null) 'must_overtake': mustOvertake,
    if (kittyFirst != null) 'kitty_first': kittyFirst,
    if (exchangeOrder != null) 'exchange_order': exchangeOrder,
    if (amnesty != null) 'amnesty': amnesty,
    if (twelveWins != null) 'twelve_wins': twelveWins,
    if (deals != null) 'deals': deals,
    if (targets != null) 'targets': targets,
    if (firstLead != null) 'first_lead': firstLead,
    if (rotation != null) 'rotation': rotation,
    if (noTrump != null) 'no_trump': noTrump,
    if (pointsToWin != null) 'points_to_win': pointsToWin,
    if (misere != null) 'misere': misere,
    if (eachContractOnce != null) 'each_contract_once': eachContractOnce,
    if (chooseOn != null) 'choose_on': chooseOn,
    if (passes != null) 'passes': passes,
    if (exchange != null) 'exchange': exchange,
    if (exchangeTime != null) 'exchange_time': exchangeTime,
    if (trumpReturn != null) 'trump_return': trumpReturn,
    if (kittyShown != null) 'kitty_shown': kittyShown,
    if (overtakeTrumps != null) 'overtake_trumps': overtakeTrumps,
    if (mustUndertrump != null) 'must_undertrump': mustUndertrump,
    if (trumpLead != null) 'trump_lead': trumpLead,
  };

  const RecordRules.fromJson(this._json);

  final Json _json;

  String? get preset => _optional(_json['preset'], (v) => v as String);

  String? get firstDealer => _optional(_json['first_dealer'], (v) => v as String);

  bool? get mustTrump => _optional(_json['must_trump'], (v) => v as bool);

  bool? get mustOvertake => _optional(_json['must_overtake'], (v) => v as bool);

  bool? get kittyFirst => _optional(_json['kitty_first'], (v) => v as bool);

  String? get exchangeOrder => _optional(_json['exchange_order'], (v) => v as String);

  bool? get amnesty => _optional(_json['amnesty'], (v) => v as bool);

  bool? get twelveWins => _optional(_json['twelve_wins'], (v) => v as bool);

  int? get deals => _optional(_json['deals'], (v) => (v as num).toInt());

  String? get targets => _optional(_json['targets'], (v) => v as String);

  String? get firstLead => _optional(_json['first_lead'], (v) => v as String);

  String? get rotation => _optional(_json['rotation'], (v) => v as String);

  bool? get noTrump => _optional(_json['no_trump'], (v) => v as bool);

  int? get pointsToWin => _optional(_json['points_to_win'], (v) => (v as num).toInt());

  bool? get misere => _optional(_json['misere'], (v) => v as bool);

  bool? get eachContractOnce => _optional(_json['each_contract_once'], (v) => v as bool);

  String? get chooseOn => _optional(_json['choose_on'], (v) => v as String);

  int? get passes => _optional(_json['passes'], (v) => (v as num).toInt());

  String? get exchange => _optional(_json['exchange'], (v) => v as String);

  String? get exchangeTime => _optional(_json['exchange_time'], (v) => v as String);

  String? get trumpReturn => _optional(_json['trump_return'], (v) => v as String);

  bool? get kittyShown => _optional(_json['kitty_shown'], (v) => v as bool);

  bool? get overtakeTrumps => _optional(_json['overtake_trumps'], (v) => v as bool);

  bool? get mustUndertrump => _optional(_json['must_undertrump'], (v) => v as bool);

  String? get trumpLead => _optional(_json['trump_lead'], (v) => v as String);

  Json toJson() => _json;

  @override
  String toString() => 'RecordRules$_json';
}

final class RecordedDeal {
  RecordedDeal({
    required List<List<PlayingCard>> hands,
    required List<PlayingCard> kitty,
    List<RecordedExchange>? exchanges,
    Suit? trump,
    List<PlayingCard>? discards,
    List<PlayingCard>? shown,
    List<PlayingCard>? plays,
    Proof? proof,
    bool? noTrump,
    bool? misere,
    bool? passed,
  }) : _json = {
    'hands': [for (final v in hands) [for (final v in v) v]],
    'kitty': [for (final v in kitty) v],
    if (exchanges != null) 'exchanges': [for (final v in exchanges) v.toJson()],
    if (trump != null) 'trump': trump,
    if (discards != null) 'discards': [for (final v in discards) v],
    if (shown != null) 'shown': [for (final v in shown) v],
    if (plays != null) 'plays': [for (final v in plays) v],
    if (proof != null) 'proof': proof.toJson(),
    if (noTrump != null) 'no_trump': noTrump,
    if (misere != null) 'misere': misere,
    if (passed != null) 'passed': passed,
  };

  const RecordedDeal.fromJson(this._json);

  final Json _json;

  /// As dealt, in seat order. Under `first_six`, the dealer chose on its first six.
  List<List<PlayingCard>> get hands => _list(_json['hands'], (v) => _list(v, (v) => PlayingCard(v as String)));

  List<PlayingCard> get kitty => _list(_json['kitty'], (v) => PlayingCard(v as String));

  /// In the order given. A gift that was declined is empty, or left out.
  List<RecordedExchange>? get exchanges => _optional(_json['exchanges'], (v) => _list(v, (v) => RecordedExchange.fromJson(v as Json)));

  Suit? get trump => _optional(_json['trump'], (v) => Suit(v as String));

  List<PlayingCard>? get discards => _optional(_json['discards'], (v) => _list(v, (v) => PlayingCard(v as String)));

  /// The kitty cards shown. Left out, that was done correctly; empty, none was.
  List<PlayingCard>? get shown => _optional(_json['shown'], (v) => _list(v, (v) => PlayingCard(v as String)));

  /// In the order played.
  List<PlayingCard>? get plays => _optional(_json['plays'], (v) => _list(v, (v) => PlayingCard(v as String)));

  Proof? get proof => _optional(_json['proof'], (v) => Proof.fromJson(v as Json));

  /// In place of `trump`.
  bool? get noTrump => _optional(_json['no_trump'], (v) => v as bool);

  /// In place of `trump`.
  bool? get misere => _optional(_json['misere'], (v) => v as bool);

  /// In place of `trump`. The next deck is for the same deal.
  bool? get passed => _optional(_json['passed'], (v) => v as bool);

  Json toJson() => _json;

  @override
  String toString() => 'RecordedDeal$_json';
}

final class RecordedExchange {
  RecordedExchange({
    required int fromSeat,
    required int toSeat,
    required List<PlayingCard> given,
    List<PlayingCard>? returned,
  }) : _json = {
    'from_seat': fromSeat,
    'to_seat': toSeat,
    'given': [for (final v in given) v],
    if (returned != null) 'returned': [for (final v in returned) v],
  };

  const RecordedExchange.fromJson(this._json);

  final Json _json;

  int get fromSeat => (_json['from_seat'] as num).toInt();

  int get toSeat => (_json['to_seat'] as num).toInt();

  List<PlayingCard> get given => _list(_json['given'], (v) => PlayingCard(v as String));

  /// Left out, the highest cards were returned, or the receiver has yet to choose. Empty,
  /// nothing was returned.
  List<PlayingCard>? get returned => _optional(_json['returned'], (v) => _list(v, (v) => PlayingCard(v as String)));

  Json toJson() => _json;

  @override
  String toString() => 'RecordedExchange$_json';
}

/// What shuffled the deal. A scripted deal has none.
final class Proof {
  Proof({
    required String commitment,
    required String secret,
    required String salt,
  }) : _json = {
    'commitment': commitment,
    'secret': secret,
    'salt': salt,
  };

  const Proof.fromJson(this._json);

  final Json _json;

  /// The SHA-256 of the secret's bytes, in hex.
  String get commitment => _json['commitment'] as String;

  /// 32 bytes in hex.
  String get secret => _json['secret'] as String;

  String get salt => _json['salt'] as String;

  Json toJson() => _json;

  @override
  String toString() => 'Proof$_json';
}

final class Seating {
  Seating({
    required Game game,
    required List<SeatToken> seatTokens,
    String? spectatorToken,
    String? inviteCode,
  }) : _json = {
    'game': game.toJson(),
    'seat_tokens': [for (final v in seatTokens) v.toJson()],
    if (spectatorToken != null) 'spectator_token': spectatorToken,
    if (inviteCode != null) 'invite_code': inviteCode,
  };

  const Seating.fromJson(this._json);

  final Json _json;

  Game get game => Game.fromJson(_json['game'] as Json);

  List<SeatToken> get seatTokens => _list(_json['seat_tokens'], (v) => SeatToken.fromJson(v as Json));

  /// On creation only.
  String? get spectatorToken => _optional(_json['spectator_token'], (v) => v as String);

  /// On creation, if a seat is open. Lasts 24 hours.
  String? get inviteCode => _optional(_json['invite_code'], (v) => v as String);

  Json toJson() => _json;

  @override
  String toString() => 'Seating$_json';
}

final class SeatToken {
  SeatToken({
    required int seat,
    required String token,
  }) : _json = {
    'seat': seat,
    'token': token,
  };

  const SeatToken.fromJson(this._json);

  final Json _json;

  int get seat => (_json['seat'] as num).toInt();

  String get token => _json['token'] as String;

  Json toJson() => _json;

  @override
  String toString() => 'SeatToken$_json';
}

final class SpectatorToken {
  SpectatorToken({
    required String spectatorToken,
  }) : _json = {
    'spectator_token': spectatorToken,
  };

  const SpectatorToken.fromJson(this._json);

  final Json _json;

  String get spectatorToken => _json['spectator_token'] as String;

  Json toJson() => _json;

  @override
  String toString() => 'SpectatorToken$_json';
}

final class GamePage {
  GamePage({
    required List<Game> games,
    String? nextCursor,
    List<String>? unreadable,
  }) : _json = {
    'games': [for (final v in games) v.toJson()],
    if (nextCursor != null) 'next_cursor': nextCursor,
    if (unreadable != null) 'unreadable': [for (final v in unreadable) v],
  };

  const GamePage.fromJson(this._json);

  final Json _json;

  List<Game> get games => _list(_json['games'], (v) => Game.fromJson(v as Json));

  /// Absent on the last page.
  String? get nextCursor => _optional(_json['next_cursor'], (v) => v as String);

  /// The ids of games that were left out of this page because they cannot be read now. Absent
  /// if there are none.
  List<String>? get unreadable => _optional(_json['unreadable'], (v) => _list(v, (v) => v as String));

  Json toJson() => _json;

  @override
  String toString() => 'GamePage$_json';
}

final class ResultPage {
  ResultPage({
    required List<Game> results,
    required String nextCursor,
    List<String>? unreadable,
  }) : _json = {
    'results': [for (final v in results) v.toJson()],
    'next_cursor': nextCursor,
    if (unreadable != null) 'unreadable': [for (final v in unreadable) v],
  };

  const ResultPage.fromJson(this._json);

  final Json _json;

  List<Game> get results => _list(_json['results'], (v) => Game.fromJson(v as Json));

  /// Always sent. Store it with what you did for this page.
  String get nextCursor => _json['next_cursor'] as String;

  /// The ids of finished games that cannot be read now, or of the first 1,000 of them. Each
  /// comes on a later page, once it can be read. Absent if there are none.
  List<String>? get unreadable => _optional(_json['unreadable'], (v) => _list(v, (v) => v as String));

  Json toJson() => _json;

  @override
  String toString() => 'ResultPage$_json';
}

final class Invite {
  Invite({
    required String inviteCode,
  }) : _json = {
    'invite_code': inviteCode,
  };

  const Invite.fromJson(this._json);

  final Json _json;

  String get inviteCode => _json['invite_code'] as String;

  Json toJson() => _json;

  @override
  String toString() => 'Invite$_json';
}

final class InvitedTable {
  InvitedTable({
    required String gameId,
    required String phase,
    required bool managed,
  }) : _json = {
    'game_id': gameId,
    'phase': phase,
    'managed': managed,
  };

  const InvitedTable.fromJson(this._json);

  final Json _json;

  String get gameId => _json['game_id'] as String;

  /// As in a Game. Only a `waiting` table has a seat.
  String get phase => _json['phase'] as String;

  /// Only the operator can seat anyone.
  bool get managed => _json['managed'] as bool;

  Json toJson() => _json;

  @override
  String toString() => 'InvitedTable$_json';
}

final class RematchSeat {
  RematchSeat({
    required String state,
    bool? removed,
  }) : _json = {
    'state': state,
    if (removed != null) 'removed': removed,
  };

  const RematchSeat.fromJson(this._json);

  final Json _json;

  /// `none` until someone asks for a rematch, then `kept` for you, `seated` once you have
  /// asked, `taken` by a bot, or `off` if it has ended or is gone.
  String get state => _json['state'] as String;

  /// With `off`, it goes on, but you were removed from it. Absent unless true.
  bool? get removed => _optional(_json['removed'], (v) => v as bool);

  Json toJson() => _json;

  @override
  String toString() => 'RematchSeat$_json';
}

final class ServiceInfo {
  ServiceInfo({
    required bool createNeedsApiKey,
  }) : _json = {
    'create_needs_api_key': createNeedsApiKey,
  };

  const ServiceInfo.fromJson(this._json);

  final Json _json;

  bool get createNeedsApiKey => _json['create_needs_api_key'] as bool;

  Json toJson() => _json;

  @override
  String toString() => 'ServiceInfo$_json';
}

final class RandomKey {
  RandomKey({
    required String key,
  }) : _json = {
    'key': key,
  };

  const RandomKey.fromJson(this._json);

  final Json _json;

  String get key => _json['key'] as String;

  Json toJson() => _json;

  @override
  String toString() => 'RandomKey$_json';
}

final class Erasure {
  Erasure({
    required int games,
  }) : _json = {
    'games': games,
  };

  const Erasure.fromJson(this._json);

  final Json _json;

  /// How many this request changed.
  int get games => (_json['games'] as num).toInt();

  Json toJson() => _json;

  @override
  String toString() => 'Erasure$_json';
}

final class Presence {
  Presence({
    required List<SeatPresence> seats,
  }) : _json = {
    'seats': [for (final v in seats) v.toJson()],
  };

  const Presence.fromJson(this._json);

  final Json _json;

  List<SeatPresence> get seats => _list(_json['seats'], (v) => SeatPresence.fromJson(v as Json));

  Json toJson() => _json;

  @override
  String toString() => 'Presence$_json';
}

final class SeatPresence {
  SeatPresence({
    required int seat,
    required bool connected,
  }) : _json = {
    'seat': seat,
    'connected': connected,
  };

  const SeatPresence.fromJson(this._json);

  final Json _json;

  int get seat => (_json['seat'] as num).toInt();

  bool get connected => _json['connected'] as bool;

  Json toJson() => _json;

  @override
  String toString() => 'SeatPresence$_json';
}

/// Enough to draw the screen and offer the next move.
final class Game {
  Game({
    required String id,
    required int version,
    required String phase,
    required Rules rules,
    required bool scripted,
    required bool hints,
    int? turnSeconds,
    String? inviteCode,
    int? deal,
    int? dealer,
    Suit? trump,
    int? turn,
    DateTime? deadline,
    required List<Seat> seats,
    required List<Play> trick,
    LastTrick? lastTrick,
    required List<PlayingCard> shownCards,
    required List<DealScore> scoreSheet,
    required String nextCommitment,
    GameResult? result,
    String? rematchId,
    You? you,
    int? awaySeconds,
    int? awayAfterTimeouts,
    bool? managed,
    String? reference,
    int? botSeed,
    String? previousId,
    DateTime? finishedAt,
    bool? noTrump,
    int? abandonSeconds,
    bool? misere,
    DateTime? createdAt,
    DateTime? updatedAt,
    int? bankSeconds,
    bool? offers,
    Offer? offer,
    bool? paused,
    bool? turnWebhooks,
    int? breakSeconds,
    DateTime? breakUntil,
    String? hold,
    bool? held,
    int? botDelayMs,
    List<String>? reactions,
  }) : _json = {
    'id': id,
    'version': version,
    'phase': phase,
    'rules': rules.toJson(),
    'scripted': scripted,
    'hints': hints,
    if (turnSeconds != null) 'turn_seconds': turnSeconds,
    if (inviteCode != null) 'invite_code': inviteCode,
    if (deal != null) 'deal': deal,
    if (dealer != null) 'dealer': dealer,
    if (trump != null) 'trump': trump,
    if (turn != null) 'turn': turn,
    if (deadline != null) 'deadline': deadline.toUtc().toIso8601String(),
    'seats': [for (final v in seats) v.toJson()],
    'trick': [for (final v in trick) v.toJson()],
    if (lastTrick != null) 'last_trick': lastTrick.toJson(),
    'shown_cards': [for (final v in shownCards) v],
    'score_sheet': [for (final v in scoreSheet) v.toJson()],
    'next_commitment': nextCommitment,
    if (result != null) 'result': result.toJson(),
    if (rematchId != null) 'rematch_id': rematchId,
    if (you != null) 'you': you.toJson(),
    if (awaySeconds != null) 'away_seconds': awaySeconds,
    if (awayAfterTimeouts != null) 'away_after_timeouts': awayAfterTimeouts,
    if (managed != null) 'managed': managed,
    if (reference != null) 'reference': reference,
    if (botSeed != null) 'bot_seed': botSeed,
    if (previousId != null) 'previous_id': previousId,
    if (finishedAt != null) 'finished_at': finishedAt.toUtc().toIso8601String(),
    if (noTrump != null) 'no_trump': noTrump,
    if (abandonSeconds != null) 'abandon_seconds': abandonSeconds,
    if (misere != null) 'misere': misere,
    if (createdAt != null) 'created_at': createdAt.toUtc().toIso8601String(),
    if (updatedAt != null) 'updated_at': updatedAt.toUtc().toIso8601String(),
    if (bankSeconds != null) 'bank_seconds': bankSeconds,
    if (offers != null) 'offers': offers,
    if (offer != null) 'offer': offer.toJson(),
    if (paused != null) 'paused': paused,
    if (turnWebhooks != null) 'turn_webhooks': turnWebhooks,
    if (breakSeconds != null) 'break_seconds': breakSeconds,
    if (breakUntil != null) 'break_until': breakUntil.toUtc().toIso8601String(),
    if (hold != null) 'hold': hold,
    if (held != null) 'held': held,
    if (botDelayMs != null) 'bot_delay_ms': botDelayMs,
    if (reactions != null) 'reactions': [for (final v in reactions) v],
  };

  const Game.fromJson(this._json);

  final Json _json;

  String get id => _json['id'] as String;

  /// The `seq` of the last event.
  int get version => (_json['version'] as num).toInt();

  /// `waiting`, `exchange`, `return`, `trump`, `discard`, `play`, `break` or `finished`.
  String get phase => _json['phase'] as String;

  Rules get rules => Rules.fromJson(_json['rules'] as Json);

  /// Whoever made the game chose some of its cards.
  bool get scripted => _json['scripted'] as bool;

  /// Seats may ask for hints.
  bool get hints => _json['hints'] as bool;

  int? get turnSeconds => _optional(_json['turn_seconds'], (v) => (v as num).toInt());

  /// While the game is waiting and the code works: for those seated or, at a managed table, for
  /// API keys.
  String? get inviteCode => _optional(_json['invite_code'], (v) => v as String);

  /// Counted from 1. Absent before the first.
  int? get deal => _optional(_json['deal'], (v) => (v as num).toInt());

  int? get dealer => _optional(_json['dealer'], (v) => (v as num).toInt());

  Suit? get trump => _optional(_json['trump'], (v) => Suit(v as String));

  int? get turn => _optional(_json['turn'], (v) => (v as num).toInt());

  /// When the human on turn runs out of time, the bank included. An outage can put it off with
  /// no event.
  DateTime? get deadline => _optional(_json['deadline'], (v) => DateTime.parse(v as String));

  List<Seat> get seats => _list(_json['seats'], (v) => Seat.fromJson(v as Json));

  /// The trick in play, in the order played.
  List<Play> get trick => _list(_json['trick'], (v) => Play.fromJson(v as Json));

  LastTrick? get lastTrick => _optional(_json['last_trick'], (v) => LastTrick.fromJson(v as Json));

  /// The kitty cards that were shown in this deal.
  List<PlayingCard> get shownCards => _list(_json['shown_cards'], (v) => PlayingCard(v as String));

  List<DealScore> get scoreSheet => _list(_json['score_sheet'], (v) => DealScore.fromJson(v as Json));

  /// The SHA-256, in hex, of the secret that will shuffle the next deal.
  String get nextCommitment => _json['next_commitment'] as String;

  GameResult? get result => _optional(_json['result'], (v) => GameResult.fromJson(v as Json));

  /// Once someone has asked for the rematch.
  String? get rematchId => _optional(_json['rematch_id'], (v) => v as String);

  You? get you => _optional(_json['you'], (v) => You.fromJson(v as Json));

  int? get awaySeconds => _optional(_json['away_seconds'], (v) => (v as num).toInt());

  int? get awayAfterTimeouts => _optional(_json['away_after_timeouts'], (v) => (v as num).toInt());

  /// Absent unless true.
  bool? get managed => _optional(_json['managed'], (v) => v as bool);

  /// For API keys only.
  String? get reference => _optional(_json['reference'], (v) => v as String);

  /// For API keys only.
  int? get botSeed => _optional(_json['bot_seed'], (v) => (v as num).toInt());

  /// The game whose rematch this is.
  String? get previousId => _optional(_json['previous_id'], (v) => v as String);

  DateTime? get finishedAt => _optional(_json['finished_at'], (v) => DateTime.parse(v as String));

  /// In place of `trump`. Absent unless true.
  bool? get noTrump => _optional(_json['no_trump'], (v) => v as bool);

  int? get abandonSeconds => _optional(_json['abandon_seconds'], (v) => (v as num).toInt());

  /// In place of `trump`. Absent unless true.
  bool? get misere => _optional(_json['misere'], (v) => v as bool);

  /// The time of the first event.
  DateTime? get createdAt => _optional(_json['created_at'], (v) => DateTime.parse(v as String));

  /// The time of the last event.
  DateTime? get updatedAt => _optional(_json['updated_at'], (v) => DateTime.parse(v as String));

  /// What each seat's bank began with.
  int? get bankSeconds => _optional(_json['bank_seconds'], (v) => (v as num).toInt());

  /// Seats may make offers. Absent unless true.
  bool? get offers => _optional(_json['offers'], (v) => v as bool);

  Offer? get offer => _optional(_json['offer'], (v) => Offer.fromJson(v as Json));

  /// Nothing moves until a player resumes or, if it is `held`, the operator releases it. Absent
  /// unless true.
  bool? get paused => _optional(_json['paused'], (v) => v as bool);

  /// For API keys only. Absent unless false.
  bool? get turnWebhooks => _optional(_json['turn_webhooks'], (v) => v as bool);

  int? get breakSeconds => _optional(_json['break_seconds'], (v) => (v as num).toInt());

  /// During a break, when its time is up. The Game shows the finished deal meanwhile, with no
  /// `turn`. If the game is `held`, the break also waits for the operator.
  DateTime? get breakUntil => _optional(_json['break_until'], (v) => DateTime.parse(v as String));

  /// `start` or `each_deal`.
  String? get hold => _optional(_json['hold'], (v) => v as String);

  /// Nothing is dealt or played until the operator releases it. Absent unless true.
  bool? get held => _optional(_json['held'], (v) => v as bool);

  int? get botDelayMs => _optional(_json['bot_delay_ms'], (v) => (v as num).toInt());

  /// Those that the players may send.
  List<String>? get reactions => _optional(_json['reactions'], (v) => _list(v, (v) => v as String));

  Json toJson() => _json;

  @override
  String toString() => 'Game$_json';
}

final class Offer {
  Offer({
    required String kind,
    required int seat,
    required List<int> waitingFor,
  }) : _json = {
    'kind': kind,
    'seat': seat,
    'waiting_for': [for (final v in waitingFor) v],
  };

  const Offer.fromJson(this._json);

  final Json _json;

  /// `take_back`, `pause` or `end`.
  String get kind => _json['kind'] as String;

  int get seat => (_json['seat'] as num).toInt();

  /// The seats that have yet to agree. Except for a pause, they include those that are away.
  List<int> get waitingFor => _list(_json['waiting_for'], (v) => (v as num).toInt());

  Json toJson() => _json;

  @override
  String toString() => 'Offer$_json';
}

final class Rules {
  Rules({
    required String firstDealer,
    required bool mustTrump,
    required bool mustOvertake,
    required bool kittyFirst,
    required String exchangeOrder,
    required bool amnesty,
    required bool twelveWins,
    required int deals,
    String? targets,
    String? firstLead,
    String? rotation,
    bool? noTrump,
    int? pointsToWin,
    bool? misere,
    bool? eachContractOnce,
    String? chooseOn,
    int? passes,
    String? exchange,
    String? exchangeTime,
    String? trumpReturn,
    bool? kittyShown,
    bool? overtakeTrumps,
    bool? mustUndertrump,
    String? trumpLead,
  }) : _json = {
    'first_dealer': firstDealer,
    'must_trump': mustTrump,
    'must_overtake': mustOvertake,
    'kitty_first': kittyFirst,
    'exchange_order': exchangeOrder,
    'amnesty': amnesty,
    'twelve_wins': twelveWins,
    'deals': deals,
    if (targets != null) 'targets': targets,
    if (firstLead != null) 'first_lead': firstLead,
    if (rotation != null) 'rotation': rotation,
    if (noTrump != null) 'no_trump': noTrump,
    if (pointsToWin != null) 'points_to_win': pointsToWin,
    if (misere != null) 'misere': misere,
    if (eachContractOnce != null) 'each_contract_once': eachContractOnce,
    if (chooseOn != null) 'choose_on': chooseOn,
    if (passes != null) 'passes': passes,
    if (exchange != null) 'exchange': exchange,
    if (exchangeTime != null) 'exchange_time': exchangeTime,
    if (trumpReturn != null) 'trump_return': trumpReturn,
    if (kittyShown != null) 'kitty_shown': kittyShown,
    if (overtakeTrumps != null) 'overtake_trumps': overtakeTrumps,
    if (mustUndertrump != null) 'must_undertrump': mustUndertrump,
    if (trumpLead != null) 'trump_lead': trumpLead,
  };

  const Rules.fromJson(this._json);

  final Json _json;

  /// `two_of_diamonds` or `two_of_clubs` (whoever holds that suit's lowest), or `first_seat`.
  String get firstDealer => _json['first_dealer'] as String;

  /// A seat that cannot follow suit must trump.
  bool get mustTrump => _json['must_trump'] as bool;

  /// A seat must beat the trick so far if the suit that it plays can.
  bool get mustOvertake => _json['must_overtake'] as bool;

  /// The dealer takes the kitty before discarding.
  bool get kittyFirst => _json['kitty_first'] as bool;

  /// Of two seats that are up, the one with the higher `previous_target` or `new_target` gives
  /// first.
  String get exchangeOrder => _json['exchange_order'] as String;

  /// Deals 4, 7, 10 and so on have no exchange.
  bool get amnesty => _json['amnesty'] as bool;

  /// Twelve tricks in one deal win the game.
  bool get twelveWins => _json['twelve_wins'] as bool;

  int get deals => (_json['deals'] as num).toInt();

  /// `eight_five_three` or `nine_five_two`: the dealer's, the next seat's, and the third.
  String? get targets => _optional(_json['targets'], (v) => v as String);

  /// `left_of_dealer` or `dealer`.
  String? get firstLead => _optional(_json['first_lead'], (v) => v as String);

  /// Where the dealer's role passes: `left` or `right`.
  String? get rotation => _optional(_json['rotation'], (v) => v as String);

  /// The dealer may name no trump.
  bool? get noTrump => _optional(_json['no_trump'], (v) => v as bool);

  /// A total that ends the game after a deal, or 0.
  int? get pointsToWin => _optional(_json['points_to_win'], (v) => (v as num).toInt());

  /// The dealer may name misère.
  bool? get misere => _optional(_json['misere'], (v) => v as bool);

  /// A seat cannot name a contract again until it has named all the others.
  bool? get eachContractOnce => _optional(_json['each_contract_once'], (v) => v as bool);

  /// `whole_hand` or `first_six`: what the dealer sees until it has named the contract.
  String? get chooseOn => _optional(_json['choose_on'], (v) => v as String);

  /// How often in a game each seat may pass for a new deal.
  int? get passes => _optional(_json['passes'], (v) => (v as num).toInt());

  /// `compulsory`, `optional` (a gift may be smaller, or left out) or `none`.
  String? get exchange => _optional(_json['exchange'], (v) => v as String);

  /// `before_contract`, or `after_contract` and then only if the contract is a suit.
  String? get exchangeTime => _optional(_json['exchange_time'], (v) => v as String);

  /// `highest`, or `chosen` if the receiver picks the card that goes back for a trump.
  String? get trumpReturn => _optional(_json['trump_return'], (v) => v as String);

  /// Everyone sees the kitty once it is taken.
  bool? get kittyShown => _optional(_json['kitty_shown'], (v) => v as bool);

  /// A seat that plays a trump must play one that is winning the trick, if it can.
  bool? get overtakeTrumps => _optional(_json['overtake_trumps'], (v) => v as bool);

  /// With false, `must_trump` binds only a seat whose trump would be winning the trick.
  bool? get mustUndertrump => _optional(_json['must_undertrump'], (v) => v as bool);

  /// `free`, or until a trump has been played, `once_broken` (no trump may be led) or
  /// `honours_or_broken` (only the ace, king or queen).
  String? get trumpLead => _optional(_json['trump_lead'], (v) => v as String);

  Json toJson() => _json;

  @override
  String toString() => 'Rules$_json';
}

final class Seat {
  Seat({
    required int seat,
    required String kind,
    String? name,
    String? level,
    String? playerId,
    int? target,
    required int tricks,
    required int cardsHeld,
    required int score,
    int? timeouts,
    int? moves,
    int? movesByBot,
    bool? away,
    bool? left,
    String? leftPlayerId,
    List<String>? contractsLeft,
    int? passesLeft,
    int? bankSeconds,
    int? takeBacks,
    bool? host,
    String? gone,
    String? avatar,
    bool? ready,
    bool? substitute,
    List<FormerPlayer>? formerPlayers,
  }) : _json = {
    'seat': seat,
    'kind': kind,
    if (name != null) 'name': name,
    if (level != null) 'level': level,
    if (playerId != null) 'player_id': playerId,
    if (target != null) 'target': target,
    'tricks': tricks,
    'cards_held': cardsHeld,
    'score': score,
    if (timeouts != null) 'timeouts': timeouts,
    if (moves != null) 'moves': moves,
    if (movesByBot != null) 'moves_by_bot': movesByBot,
    if (away != null) 'away': away,
    if (left != null) 'left': left,
    if (leftPlayerId != null) 'left_player_id': leftPlayerId,
    if (contractsLeft != null) 'contracts_left': [for (final v in contractsLeft) v],
    if (passesLeft != null) 'passes_left': passesLeft,
    if (bankSeconds != null) 'bank_seconds': bankSeconds,
    if (takeBacks != null) 'take_backs': takeBacks,
    if (host != null) 'host': host,
    if (gone != null) 'gone': gone,
    if (avatar != null) 'avatar': avatar,
    if (ready != null) 'ready': ready,
    if (substitute != null) 'substitute': substitute,
    if (formerPlayers != null) 'former_players': [for (final v in formerPlayers) v.toJson()],
  };

  const Seat.fromJson(this._json);

  final Json _json;

  int get seat => (_json['seat'] as num).toInt();

  /// `human`, `bot` or `open`.
  String get kind => _json['kind'] as String;

  /// Absent while the seat is open.
  String? get name => _optional(_json['name'], (v) => v as String);

  /// A bot's.
  String? get level => _optional(_json['level'], (v) => v as String);

  /// For API keys only.
  String? get playerId => _optional(_json['player_id'], (v) => v as String);

  /// The tricks that it needs in this deal, or in misère the most that it can take without
  /// loss.
  int? get target => _optional(_json['target'], (v) => (v as num).toInt());

  /// Taken in this deal.
  int get tricks => (_json['tricks'] as num).toInt();

  int get cardsHeld => (_json['cards_held'] as num).toInt();

  /// The total over finished deals.
  int get score => (_json['score'] as num).toInt();

  /// How often its clock has run out in this game.
  int? get timeouts => _optional(_json['timeouts'], (v) => (v as num).toInt());

  /// For a person's seat, also after they have left, the moves in this game that were not taken
  /// back. A gift to two seats is one move.
  int? get moves => _optional(_json['moves'], (v) => (v as num).toInt());

  /// How many of `moves` a bot made, because the clock ran out or the person was away or had
  /// left. Cards that a claim played out, and moves that came with a record, are not a bot's.
  int? get movesByBot => _optional(_json['moves_by_bot'], (v) => (v as num).toInt());

  /// The medium bot moves for its player for now. Absent unless true.
  bool? get away => _optional(_json['away'], (v) => v as bool);

  /// A bot has it for good. Absent unless true.
  bool? get left => _optional(_json['left'], (v) => v as bool);

  /// Of the player who left, for API keys only.
  String? get leftPlayerId => _optional(_json['left_player_id'], (v) => v as String);

  /// Under `each_contract_once`, those that it has yet to name.
  List<String>? get contractsLeft => _optional(_json['contracts_left'], (v) => _list(v, (v) => v as String));

  /// Where the rules have `passes`.
  int? get passesLeft => _optional(_json['passes_left'], (v) => (v as num).toInt());

  /// What was left of its bank at the last event.
  int? get bankSeconds => _optional(_json['bank_seconds'], (v) => (v as num).toInt());

  /// In a game with `offers`, how many it was granted.
  int? get takeBacks => _optional(_json['take_backs'], (v) => (v as num).toInt());

  /// While the table waits, its player made it, or took over when the host left. Absent unless
  /// true.
  bool? get host => _optional(_json['host'], (v) => v as bool);

  /// At a waiting table, an open seat's last player `left`, was `removed`, or `declined` this
  /// rematch. A seat that nobody can come to, such as an erased player's, also shows
  /// `declined`. In a finished game, the player has `declined` the rematch.
  String? get gone => _optional(_json['gone'], (v) => v as String);

  String? get avatar => _optional(_json['avatar'], (v) => v as String);

  /// Its player is ready for the break to end. Absent unless true.
  bool? get ready => _optional(_json['ready'], (v) => v as bool);

  /// A person took it over after the game began. Its `moves`, `moves_by_bot`, `timeouts` and
  /// `take_backs` count from then, and its `score` is the whole game's. Absent unless true.
  bool? get substitute => _optional(_json['substitute'], (v) => v as bool);

  /// With `substitute`, the people who had left it before, the earliest first.
  List<FormerPlayer>? get formerPlayers => _optional(_json['former_players'], (v) => _list(v, (v) => FormerPlayer.fromJson(v as Json)));

  Json toJson() => _json;

  @override
  String toString() => 'Seat$_json';
}

final class FormerPlayer {
  FormerPlayer({
    required String name,
    String? playerId,
    required int moves,
    required int movesByBot,
  }) : _json = {
    'name': name,
    if (playerId != null) 'player_id': playerId,
    'moves': moves,
    'moves_by_bot': movesByBot,
  };

  const FormerPlayer.fromJson(this._json);

  final Json _json;

  String get name => _json['name'] as String;

  /// For API keys only.
  String? get playerId => _optional(_json['player_id'], (v) => v as String);

  /// As for a Seat. They run until the next person sat down.
  int get moves => (_json['moves'] as num).toInt();

  int get movesByBot => (_json['moves_by_bot'] as num).toInt();

  Json toJson() => _json;

  @override
  String toString() => 'FormerPlayer$_json';
}

final class Play {
  Play({
    required int seat,
    required PlayingCard card,
  }) : _json = {
    'seat': seat,
    'card': card,
  };

  const Play.fromJson(this._json);

  final Json _json;

  int get seat => (_json['seat'] as num).toInt();

  PlayingCard get card => PlayingCard(_json['card'] as String);

  Json toJson() => _json;

  @override
  String toString() => 'Play$_json';
}

/// Stays until another trick is complete, into the next deal too.
final class LastTrick {
  LastTrick({
    required int deal,
    required int winner,
    required List<Play> plays,
  }) : _json = {
    'deal': deal,
    'winner': winner,
    'plays': [for (final v in plays) v.toJson()],
  };

  const LastTrick.fromJson(this._json);

  final Json _json;

  int get deal => (_json['deal'] as num).toInt();

  int get winner => (_json['winner'] as num).toInt();

  List<Play> get plays => _list(_json['plays'], (v) => Play.fromJson(v as Json));

  Json toJson() => _json;

  @override
  String toString() => 'LastTrick$_json';
}

/// It has `trump`, unless the rules allow `no_trump` or `misere` and it has that.
final class DealScore {
  DealScore({
    required int deal,
    required int dealer,
    Suit? trump,
    required List<int> tricks,
    required List<int> points,
    bool? noTrump,
    bool? misere,
    List<int>? targets,
  }) : _json = {
    'deal': deal,
    'dealer': dealer,
    if (trump != null) 'trump': trump,
    'tricks': [for (final v in tricks) v],
    'points': [for (final v in points) v],
    if (noTrump != null) 'no_trump': noTrump,
    if (misere != null) 'misere': misere,
    if (targets != null) 'targets': [for (final v in targets) v],
  };

  const DealScore.fromJson(this._json);

  final Json _json;

  int get deal => (_json['deal'] as num).toInt();

  int get dealer => (_json['dealer'] as num).toInt();

  Suit? get trump => _optional(_json['trump'], (v) => Suit(v as String));

  /// In seat order.
  List<int> get tricks => _list(_json['tricks'], (v) => (v as num).toInt());

  /// Tricks less target, or in misère target less tricks.
  List<int> get points => _list(_json['points'], (v) => (v as num).toInt());

  /// Absent unless true.
  bool? get noTrump => _optional(_json['no_trump'], (v) => v as bool);

  /// Absent unless true.
  bool? get misere => _optional(_json['misere'], (v) => v as bool);

  /// In seat order. On every row.
  List<int>? get targets => _optional(_json['targets'], (v) => _list(v, (v) => (v as num).toInt()));

  Json toJson() => _json;

  @override
  String toString() => 'DealScore$_json';
}

final class GameResult {
  GameResult({
    required String reason,
    required List<int> winners,
  }) : _json = {
    'reason': reason,
    'winners': [for (final v in winners) v],
  };

  const GameResult.fromJson(this._json);

  final Json _json;

  /// `twelve_tricks`, `points_reached`, `most_points`, `agreed`, `abandoned` or `aborted`.
  String get reason => _json['reason'] as String;

  List<int> get winners => _list(_json['winners'], (v) => (v as num).toInt());

  Json toJson() => _json;

  @override
  String toString() => 'GameResult$_json';
}

/// What only this seat sees. Sent for a seat token only.
final class You {
  You({
    required int seat,
    required List<PlayingCard> hand,
    required List<PlayingCard> legalCards,
    required List<GiftDue> giftsDue,
    required List<Exchange> exchanges,
    required List<PlayingCard> kitty,
    required List<PlayingCard> discards,
    List<String>? legalContracts,
    int? returnDue,
    bool? canClaim,
  }) : _json = {
    'seat': seat,
    'hand': [for (final v in hand) v],
    'legal_cards': [for (final v in legalCards) v],
    'gifts_due': [for (final v in giftsDue) v.toJson()],
    'exchanges': [for (final v in exchanges) v.toJson()],
    'kitty': [for (final v in kitty) v],
    'discards': [for (final v in discards) v],
    if (legalContracts != null) 'legal_contracts': [for (final v in legalContracts) v],
    if (returnDue != null) 'return_due': returnDue,
    if (canClaim != null) 'can_claim': canClaim,
  };

  const You.fromJson(this._json);

  final Json _json;

  int get seat => (_json['seat'] as num).toInt();

  /// Under `first_six`, only six of the dealer's until it has named the contract.
  List<PlayingCard> get hand => _list(_json['hand'], (v) => PlayingCard(v as String));

  /// What may be chosen now: the cards to play or return, or the whole hand for a gift or a
  /// discard. Empty when naming trump and out of turn.
  List<PlayingCard> get legalCards => _list(_json['legal_cards'], (v) => PlayingCard(v as String));

  /// What to give, on this seat's turn to exchange.
  List<GiftDue> get giftsDue => _list(_json['gifts_due'], (v) => GiftDue.fromJson(v as Json));

  /// Those of this deal that the seat took part in. `returned` is empty until it is chosen.
  List<Exchange> get exchanges => _list(_json['exchanges'], (v) => Exchange.fromJson(v as Json));

  /// For the dealer, once taken.
  List<PlayingCard> get kitty => _list(_json['kitty'], (v) => PlayingCard(v as String));

  /// For the dealer, once made.
  List<PlayingCard> get discards => _list(_json['discards'], (v) => PlayingCard(v as String));

  /// On the dealer's turn in the phase `trump`: some of `clubs`, `diamonds`, `hearts`,
  /// `spades`, `no_trump`, `misere` and `pass`, in that order.
  List<String>? get legalContracts => _optional(_json['legal_contracts'], (v) => _list(v, (v) => v as String));

  /// How many cards to choose, on this seat's turn in the phase `return`.
  int? get returnDue => _optional(_json['return_due'], (v) => (v as num).toInt());

  /// On what this seat knows, it is sure of every remaining trick. Never true in misère, where
  /// tricks cost points.
  bool? get canClaim => _optional(_json['can_claim'], (v) => v as bool);

  Json toJson() => _json;

  @override
  String toString() => 'You$_json';
}

final class GiftDue {
  GiftDue({
    required int toSeat,
    required int count,
  }) : _json = {
    'to_seat': toSeat,
    'count': count,
  };

  const GiftDue.fromJson(this._json);

  final Json _json;

  int get toSeat => (_json['to_seat'] as num).toInt();

  /// Under `exchange: optional`, the most that may be given.
  int get count => (_json['count'] as num).toInt();

  Json toJson() => _json;

  @override
  String toString() => 'GiftDue$_json';
}

final class Exchange {
  Exchange({
    required int fromSeat,
    required int toSeat,
    required List<PlayingCard> given,
    required List<PlayingCard> returned,
  }) : _json = {
    'from_seat': fromSeat,
    'to_seat': toSeat,
    'given': [for (final v in given) v],
    'returned': [for (final v in returned) v],
  };

  const Exchange.fromJson(this._json);

  final Json _json;

  int get fromSeat => (_json['from_seat'] as num).toInt();

  int get toSeat => (_json['to_seat'] as num).toInt();

  List<PlayingCard> get given => _list(_json['given'], (v) => PlayingCard(v as String));

  List<PlayingCard> get returned => _list(_json['returned'], (v) => PlayingCard(v as String));

  Json toJson() => _json;

  @override
  String toString() => 'Exchange$_json';
}

final class EventPage {
  EventPage({
    required List<Event> events,
    required int nextAfter,
    required int version,
    String? digest,
  }) : _json = {
    'events': [for (final v in events) v.toJson()],
    'next_after': nextAfter,
    'version': version,
    if (digest != null) 'digest': digest,
  };

  const EventPage.fromJson(this._json);

  final Json _json;

  List<Event> get events => _list(_json['events'], (v) => Event.fromJson(v as Json));

  /// Send this as `after` for the next page.
  int get nextAfter => (_json['next_after'] as num).toInt();

  /// The game's version now.
  int get version => (_json['version'] as num).toInt();

  /// With `patches`, stands for the last Game that you were sent.
  String? get digest => _optional(_json['digest'], (v) => v as String);

  Json toJson() => _json;

  @override
  String toString() => 'EventPage$_json';
}

/// Every viewer gets every event. A field in italics goes only to the seats concerned.
/// With `with_game`, the last event of each whole move has `game`, as the viewer then saw it.
///
/// | type | fields |
/// | --- | --- |
/// | `game_created` | rules, next_commitment |
/// | `seat_taken` | seat, kind, name, avatar, entropy, level (a bot's), player_id (for API keys), substitute |
/// | `seat_left` | seat, removed (if someone removed them) |
/// | `seat_away`, `seat_back` | seat |
/// | `seat_ready` | seat |
/// | `seat_reacted` | seat, reaction |
/// | `invite_renewed`, `break_started`, `game_held`, `game_released` | none |
/// | `deal_started` | deal, dealer, next_commitment, _cards_ (the viewer's own hand) |
/// | `deal_passed` | seat; a `deal_started` with the same deal follows |
/// | `cards_given` | seat, to_seat, count, _cards_; the receiver is to choose the return |
/// | `cards_exchanged` | seat (the giver), to_seat, count (0 if declined), _cards_, _returned_ |
/// | `trump_named` | seat, suit, _cards_ (under `first_six`, the dealer's other ten) |
/// | `no_trump_named`, `misere_named` | seat, _cards_ (as for `trump_named`) |
/// | `cards_discarded` | seat, _cards_ |
/// | `kitty_taken` | seat, shown, _cards_ |
/// | `card_played` | seat, card, claimed (if the service played it after a claim) |
/// | `cards_taken_back` | seat, count, cards (in the order played); tricks that they completed are undone |
/// | `offer_made` | seat, kind |
/// | `offer_accepted`, `offer_declined`, `game_paused`, `game_resumed` | seat |
/// | `trick_won` | seat |
/// | `turn_timed_out` | seat; the move made for it follows |
/// | `deal_scored` | deal, tricks, points, secret (unless the deal was scripted) |
/// | `game_finished` | reason, winners |
/// | `rematch_offered` | seat, game_id |
/// | `rematch_declined` | seat |
final class Event {
  Event({
    required int seq,
    required String type,
    required DateTime at,
    int? seat,
    int? toSeat,
    Rules? rules,
    String? nextCommitment,
    String? kind,
    String? name,
    String? entropy,
    String? level,
    String? playerId,
    String? gameId,
    int? deal,
    int? dealer,
    int? count,
    Suit? suit,
    PlayingCard? card,
    List<PlayingCard>? cards,
    List<PlayingCard>? returned,
    List<PlayingCard>? shown,
    List<int>? tricks,
    List<int>? points,
    String? secret,
    String? reason,
    List<int>? winners,
    Game? game,
    Json? patch,
    bool? removed,
    bool? claimed,
    String? avatar,
    bool? substitute,
    String? reaction,
    String? tokenId,
    String? by,
    List<List<PlayingCard>>? hands,
    List<PlayingCard>? kitty,
  }) : _json = {
    'seq': seq,
    'type': type,
    'at': at.toUtc().toIso8601String(),
    if (seat != null) 'seat': seat,
    if (toSeat != null) 'to_seat': toSeat,
    if (rules != null) 'rules': rules.toJson(),
    if (nextCommitment != null) 'next_commitment': nextCommitment,
    if (kind != null) 'kind': kind,
    if (name != null) 'name': name,
    if (entropy != null) 'entropy': entropy,
    if (level != null) 'level': level,
    if (playerId != null) 'player_id': playerId,
    if (gameId != null) 'game_id': gameId,
    if (deal != null) 'deal': deal,
    if (dealer != null) 'dealer': dealer,
    if (count != null) 'count': count,
    if (suit != null) 'suit': suit,
    if (card != null) 'card': card,
    if (cards != null) 'cards': [for (final v in cards) v],
    if (returned != null) 'returned': [for (final v in returned) v],
    if (shown != null) 'shown': [for (final v in shown) v],
    if (tricks != null) 'tricks': [for (final v in tricks) v],
    if (points != null) 'points': [for (final v in points) v],
    if (secret != null) 'secret': secret,
    if (reason != null) 'reason': reason,
    if (winners != null) 'winners': [for (final v in winners) v],
    if (game != null) 'game': game.toJson(),
    if (patch != null) 'patch': patch,
    if (removed != null) 'removed': removed,
    if (claimed != null) 'claimed': claimed,
    if (avatar != null) 'avatar': avatar,
    if (substitute != null) 'substitute': substitute,
    if (reaction != null) 'reaction': reaction,
    if (tokenId != null) 'token_id': tokenId,
    if (by != null) 'by': by,
    if (hands != null) 'hands': [for (final v in hands) [for (final v in v) v]],
    if (kitty != null) 'kitty': [for (final v in kitty) v],
  };

  const Event.fromJson(this._json);

  final Json _json;

  /// Counted from 1, with no gaps.
  int get seq => (_json['seq'] as num).toInt();

  String get type => _json['type'] as String;

  DateTime get at => DateTime.parse(_json['at'] as String);

  int? get seat => _optional(_json['seat'], (v) => (v as num).toInt());

  int? get toSeat => _optional(_json['to_seat'], (v) => (v as num).toInt());

  Rules? get rules => _optional(_json['rules'], (v) => Rules.fromJson(v as Json));

  String? get nextCommitment => _optional(_json['next_commitment'], (v) => v as String);

  String? get kind => _optional(_json['kind'], (v) => v as String);

  String? get name => _optional(_json['name'], (v) => v as String);

  String? get entropy => _optional(_json['entropy'], (v) => v as String);

  String? get level => _optional(_json['level'], (v) => v as String);

  String? get playerId => _optional(_json['player_id'], (v) => v as String);

  String? get gameId => _optional(_json['game_id'], (v) => v as String);

  int? get deal => _optional(_json['deal'], (v) => (v as num).toInt());

  int? get dealer => _optional(_json['dealer'], (v) => (v as num).toInt());

  int? get count => _optional(_json['count'], (v) => (v as num).toInt());

  Suit? get suit => _optional(_json['suit'], (v) => Suit(v as String));

  PlayingCard? get card => _optional(_json['card'], (v) => PlayingCard(v as String));

  List<PlayingCard>? get cards => _optional(_json['cards'], (v) => _list(v, (v) => PlayingCard(v as String)));

  List<PlayingCard>? get returned => _optional(_json['returned'], (v) => _list(v, (v) => PlayingCard(v as String)));

  List<PlayingCard>? get shown => _optional(_json['shown'], (v) => _list(v, (v) => PlayingCard(v as String)));

  List<int>? get tricks => _optional(_json['tricks'], (v) => _list(v, (v) => (v as num).toInt()));

  List<int>? get points => _optional(_json['points'], (v) => _list(v, (v) => (v as num).toInt()));

  String? get secret => _optional(_json['secret'], (v) => v as String);

  String? get reason => _optional(_json['reason'], (v) => v as String);

  List<int>? get winners => _optional(_json['winners'], (v) => _list(v, (v) => (v as num).toInt()));

  Game? get game => _optional(_json['game'], (v) => Game.fromJson(v as Json));

  Json? get patch => _optional(_json['patch'], (v) => v as Json);

  bool? get removed => _optional(_json['removed'], (v) => v as bool);

  bool? get claimed => _optional(_json['claimed'], (v) => v as bool);

  String? get avatar => _optional(_json['avatar'], (v) => v as String);

  bool? get substitute => _optional(_json['substitute'], (v) => v as bool);

  String? get reaction => _optional(_json['reaction'], (v) => v as String);

  /// In the audit, the token with which a player made a move, or which was issued: the first 8
  /// characters of its SHA-256 in URL-safe base64. It is absent where release 2.0 stored the
  /// move of a seat that had several tokens.
  String? get tokenId => _optional(_json['token_id'], (v) => v as String);

  /// In the audit: `player`, `bot`, `clock`, `operator` or `service`. It is absent where a game
  /// stored before release 2.0 cannot tell a player from the operator.
  String? get by => _optional(_json['by'], (v) => v as String);

  /// In the audit's `deal_started`, once the deal is over.
  List<List<PlayingCard>>? get hands => _optional(_json['hands'], (v) => _list(v, (v) => _list(v, (v) => PlayingCard(v as String))));

  /// With `hands`.
  List<PlayingCard>? get kitty => _optional(_json['kitty'], (v) => _list(v, (v) => PlayingCard(v as String)));

  Json toJson() => _json;

  @override
  String toString() => 'Event$_json';
}

/// It is signed as Standard Webhooks specifies, and never holds a card.
final class Webhook {
  Webhook({
    required String type,
    required DateTime timestamp,
    required WebhookData data,
  }) : _json = {
    'type': type,
    'timestamp': timestamp.toUtc().toIso8601String(),
    'data': data.toJson(),
  };

  const Webhook.fromJson(this._json);

  final Json _json;

  String get type => _json['type'] as String;

  DateTime get timestamp => DateTime.parse(_json['timestamp'] as String);

  WebhookData get data => WebhookData.fromJson(_json['data'] as Json);

  Json toJson() => _json;

  @override
  String toString() => 'Webhook$_json';
}

/// The webhook's type decides which of these it has. `deal.scored` also has the fields of a
/// DealScore, and `seat.taken` those of a Seat.
final class WebhookData {
  WebhookData({
    required String gameId,
    required int version,
    required bool scripted,
    String? reference,
    int? seat,
    String? playerId,
    int? deal,
    String? phase,
    DateTime? deadline,
    List<Seat>? seats,
    String? reason,
    List<int>? winners,
    String? rematchId,
  }) : _json = {
    'game_id': gameId,
    'version': version,
    'scripted': scripted,
    if (reference != null) 'reference': reference,
    if (seat != null) 'seat': seat,
    if (playerId != null) 'player_id': playerId,
    if (deal != null) 'deal': deal,
    if (phase != null) 'phase': phase,
    if (deadline != null) 'deadline': deadline.toUtc().toIso8601String(),
    if (seats != null) 'seats': [for (final v in seats) v.toJson()],
    if (reason != null) 'reason': reason,
    if (winners != null) 'winners': [for (final v in winners) v],
    if (rematchId != null) 'rematch_id': rematchId,
  };

  const WebhookData.fromJson(this._json);

  final Json _json;

  String get gameId => _json['game_id'] as String;

  /// The game's. Sort by it, since webhooks can come out of order.
  int get version => (_json['version'] as num).toInt();

  bool get scripted => _json['scripted'] as bool;

  String? get reference => _optional(_json['reference'], (v) => v as String);

  int? get seat => _optional(_json['seat'], (v) => (v as num).toInt());

  String? get playerId => _optional(_json['player_id'], (v) => v as String);

  int? get deal => _optional(_json['deal'], (v) => (v as num).toInt());

  String? get phase => _optional(_json['phase'], (v) => v as String);

  DateTime? get deadline => _optional(_json['deadline'], (v) => DateTime.parse(v as String));

  List<Seat>? get seats => _optional(_json['seats'], (v) => _list(v, (v) => Seat.fromJson(v as Json)));

  String? get reason => _optional(_json['reason'], (v) => v as String);

  List<int>? get winners => _optional(_json['winners'], (v) => _list(v, (v) => (v as num).toInt()));

  String? get rematchId => _optional(_json['rematch_id'], (v) => v as String);

  Json toJson() => _json;

  @override
  String toString() => 'WebhookData$_json';
}

final class Verdict {
  Verdict({
    required String verdict,
    required List<DealScore> scoreSheet,
    GameResult? result,
    Fault? fault,
  }) : _json = {
    'verdict': verdict,
    'score_sheet': [for (final v in scoreSheet) v.toJson()],
    if (result != null) 'result': result.toJson(),
    if (fault != null) 'fault': fault.toJson(),
  };

  const Verdict.fromJson(this._json);

  final Json _json;

  /// `legal`, `illegal` or `disqualified`.
  String get verdict => _json['verdict'] as String;

  /// The deals scored before any fault.
  List<DealScore> get scoreSheet => _list(_json['score_sheet'], (v) => DealScore.fromJson(v as Json));

  GameResult? get result => _optional(_json['result'], (v) => GameResult.fromJson(v as Json));

  Fault? get fault => _optional(_json['fault'], (v) => Fault.fromJson(v as Json));

  Json toJson() => _json;

  @override
  String toString() => 'Verdict$_json';
}

final class PositionReport {
  PositionReport({
    int? turn,
    required List<Play> trick,
    required List<int> tricks,
    required List<PlayingCard> legalCards,
    Hint? move,
    List<String>? legalContracts,
    int? returnDue,
  }) : _json = {
    if (turn != null) 'turn': turn,
    'trick': [for (final v in trick) v.toJson()],
    'tricks': [for (final v in tricks) v],
    'legal_cards': [for (final v in legalCards) v],
    if (move != null) 'move': move.toJson(),
    if (legalContracts != null) 'legal_contracts': [for (final v in legalContracts) v],
    if (returnDue != null) 'return_due': returnDue,
  };

  const PositionReport.fromJson(this._json);

  final Json _json;

  int? get turn => _optional(_json['turn'], (v) => (v as num).toInt());

  List<Play> get trick => _list(_json['trick'], (v) => Play.fromJson(v as Json));

  /// Taken so far, in seat order.
  List<int> get tricks => _list(_json['tricks'], (v) => (v as num).toInt());

  /// As in a Game. `turn` is absent after the last trick, in an exchange in which this seat has
  /// no gifts due, and in a return in which it has no part.
  List<PlayingCard> get legalCards => _list(_json['legal_cards'], (v) => PlayingCard(v as String));

  Hint? get move => _optional(_json['move'], (v) => Hint.fromJson(v as Json));

  /// As in a Game, on the dealer's turn in the phase `trump`.
  List<String>? get legalContracts => _optional(_json['legal_contracts'], (v) => _list(v, (v) => v as String));

  /// As in a Game, on this seat's turn in the phase `return`.
  int? get returnDue => _optional(_json['return_due'], (v) => (v as num).toInt());

  Json toJson() => _json;

  @override
  String toString() => 'PositionReport$_json';
}

/// The first thing wrong with a record.
final class Fault {
  Fault({
    required int deal,
    int? seat,
    required String code,
    PlayingCard? card,
    required String detail,
  }) : _json = {
    'deal': deal,
    if (seat != null) 'seat': seat,
    'code': code,
    if (card != null) 'card': card,
    'detail': detail,
  };

  const Fault.fromJson(this._json);

  final Json _json;

  int get deal => (_json['deal'] as num).toInt();

  int? get seat => _optional(_json['seat'], (v) => (v as num).toInt());

  /// Illegal: the code of a refused move, `invalid_deal`, `bad_proof` or `wrong_return`.
  /// Disqualified: `withheld_card` or `kitty_card_not_shown`.
  String get code => _json['code'] as String;

  PlayingCard? get card => _optional(_json['card'], (v) => PlayingCard(v as String));

  /// In English or a model-written translation, by `Accept-Language`.
  String get detail => _json['detail'] as String;

  Json toJson() => _json;

  @override
  String toString() => 'Fault$_json';
}

/// Has one of `gifts`, `suit`, `no_trump`, `misere`, `pass`, `cards` and `card`, by the
/// phase.
final class Hint {
  Hint({
    List<HintedGift>? gifts,
    Suit? suit,
    List<PlayingCard>? cards,
    PlayingCard? card,
    List<HintOption>? options,
    bool? noTrump,
    bool? misere,
    bool? pass,
    Reason? reason,
  }) : _json = {
    if (gifts != null) 'gifts': [for (final v in gifts) v.toJson()],
    if (suit != null) 'suit': suit,
    if (cards != null) 'cards': [for (final v in cards) v],
    if (card != null) 'card': card,
    if (options != null) 'options': [for (final v in options) v.toJson()],
    if (noTrump != null) 'no_trump': noTrump,
    if (misere != null) 'misere': misere,
    if (pass != null) 'pass': pass,
    if (reason != null) 'reason': reason.toJson(),
  };

  const Hint.fromJson(this._json);

  final Json _json;

  List<HintedGift>? get gifts => _optional(_json['gifts'], (v) => _list(v, (v) => HintedGift.fromJson(v as Json)));

  Suit? get suit => _optional(_json['suit'], (v) => Suit(v as String));

  List<PlayingCard>? get cards => _optional(_json['cards'], (v) => _list(v, (v) => PlayingCard(v as String)));

  PlayingCard? get card => _optional(_json['card'], (v) => PlayingCard(v as String));

  /// Every legal card or contract, or the returns that were tried, with the most points first.
  List<HintOption>? get options => _optional(_json['options'], (v) => _list(v, (v) => HintOption.fromJson(v as Json)));

  bool? get noTrump => _optional(_json['no_trump'], (v) => v as bool);

  bool? get misere => _optional(_json['misere'], (v) => v as bool);

  bool? get pass => _optional(_json['pass'], (v) => v as bool);

  Reason? get reason => _optional(_json['reason'], (v) => Reason.fromJson(v as Json));

  Json toJson() => _json;

  @override
  String toString() => 'Hint$_json';
}

/// Why the strong bot advises a move: a hint's, or the better move after a `mistake`. It is a
/// checked fact about what that seat knows. With the code `search`, only the search's figures
/// speak for the move.
final class Reason {
  Reason({
    required String code,
    required String detail,
  }) : _json = {
    'code': code,
    'detail': detail,
  };

  const Reason.fromJson(this._json);

  final Json _json;

  /// Such as `draw_trumps`, `win_cheaply` or `duck`. More may be added.
  String get code => _json['code'] as String;

  /// One sentence, in English or a model-written translation, by `Accept-Language`.
  String get detail => _json['detail'] as String;

  Json toJson() => _json;

  @override
  String toString() => 'Reason$_json';
}

final class HintedGift {
  HintedGift({
    required int toSeat,
    required List<PlayingCard> cards,
  }) : _json = {
    'to_seat': toSeat,
    'cards': [for (final v in cards) v],
  };

  const HintedGift.fromJson(this._json);

  final Json _json;

  int get toSeat => (_json['to_seat'] as num).toInt();

  List<PlayingCard> get cards => _list(_json['cards'], (v) => PlayingCard(v as String));

  Json toJson() => _json;

  @override
  String toString() => 'HintedGift$_json';
}

/// Has one of `card`, `suit`, `no_trump`, `misere`, `pass` and `cards`.
final class HintOption {
  HintOption({
    PlayingCard? card,
    Suit? suit,
    required double expectedTricks,
    bool? noTrump,
    bool? misere,
    bool? pass,
    List<PlayingCard>? cards,
    required double expectedPoints,
  }) : _json = {
    if (card != null) 'card': card,
    if (suit != null) 'suit': suit,
    'expected_tricks': expectedTricks,
    if (noTrump != null) 'no_trump': noTrump,
    if (misere != null) 'misere': misere,
    if (pass != null) 'pass': pass,
    if (cards != null) 'cards': [for (final v in cards) v],
    'expected_points': expectedPoints,
  };

  const HintOption.fromJson(this._json);

  final Json _json;

  PlayingCard? get card => _optional(_json['card'], (v) => PlayingCard(v as String));

  Suit? get suit => _optional(_json['suit'], (v) => Suit(v as String));

  /// The seat's total for the deal, counting those already taken. In misère, fewer is better.
  double get expectedTricks => (_json['expected_tricks'] as num).toDouble();

  bool? get noTrump => _optional(_json['no_trump'], (v) => v as bool);

  bool? get misere => _optional(_json['misere'], (v) => v as bool);

  bool? get pass => _optional(_json['pass'], (v) => v as bool);

  List<PlayingCard>? get cards => _optional(_json['cards'], (v) => _list(v, (v) => PlayingCard(v as String)));

  /// The seat's points for the deal.
  double get expectedPoints => (_json['expected_points'] as num).toDouble();

  Json toJson() => _json;

  @override
  String toString() => 'HintOption$_json';
}

final class Analysis {
  Analysis({
    required int deal,
    required List<AnalysedPlay> plays,
    required List<AnalysedSeat> seats,
    required List<AnalysedDecision> decisions,
  }) : _json = {
    'deal': deal,
    'plays': [for (final v in plays) v.toJson()],
    'seats': [for (final v in seats) v.toJson()],
    'decisions': [for (final v in decisions) v.toJson()],
  };

  const Analysis.fromJson(this._json);

  final Json _json;

  int get deal => (_json['deal'] as num).toInt();

  List<AnalysedPlay> get plays => _list(_json['plays'], (v) => AnalysedPlay.fromJson(v as Json));

  List<AnalysedSeat> get seats => _list(_json['seats'], (v) => AnalysedSeat.fromJson(v as Json));

  /// The gifts, returns, passes, contract and discard, in the order made.
  List<AnalysedDecision> get decisions => _list(_json['decisions'], (v) => AnalysedDecision.fromJson(v as Json));

  Json toJson() => _json;

  @override
  String toString() => 'Analysis$_json';
}

final class AnalysedPlay {
  AnalysedPlay({
    required int seat,
    required PlayingCard card,
    required PlayingCard bestCard,
    required double tricksLost,
    bool? forced,
    String? madeBy,
    required String verdict,
    required double margin,
    double? chanceLost,
    Reason? reason,
  }) : _json = {
    'seat': seat,
    'card': card,
    'best_card': bestCard,
    'tricks_lost': tricksLost,
    if (forced != null) 'forced': forced,
    if (madeBy != null) 'made_by': madeBy,
    'verdict': verdict,
    'margin': margin,
    if (chanceLost != null) 'chance_lost': chanceLost,
    if (reason != null) 'reason': reason.toJson(),
  };

  const AnalysedPlay.fromJson(this._json);

  final Json _json;

  int get seat => (_json['seat'] as num).toInt();

  PlayingCard get card => PlayingCard(_json['card'] as String);

  PlayingCard get bestCard => PlayingCard(_json['best_card'] as String);

  /// Expected, against `best_card`. In misère, the tricks too many.
  double get tricksLost => (_json['tricks_lost'] as num).toDouble();

  /// No other card was legal. Absent unless true.
  bool? get forced => _optional(_json['forced'], (v) => v as bool);

  /// `clock`, `stand_in` or `claim`, if the card was played for a person, or `record` if it
  /// came with the game's record.
  String? get madeBy => _optional(_json['made_by'], (v) => v as String);

  /// `best`, `fine` or `mistake`. A mistake has a loss above its `margin`, or a `chance_lost`,
  /// in a second search on fresh layouts.
  String get verdict => _json['verdict'] as String;

  /// The search's own error, in tricks.
  double get margin => (_json['margin'] as num).toDouble();

  /// The chance of winning the game that the card gave up, from 0 to 1. Absent unless this deal
  /// may end the game, and the figure is beyond the search's error.
  double? get chanceLost => _optional(_json['chance_lost'], (v) => (v as num).toDouble());

  Reason? get reason => _optional(_json['reason'], (v) => Reason.fromJson(v as Json));

  Json toJson() => _json;

  @override
  String toString() => 'AnalysedPlay$_json';
}

final class AnalysedDecision {
  AnalysedDecision({
    required int seat,
    required String phase,
    required int deck,
    required Hint move,
    required Hint bestMove,
    required double pointsLost,
    bool? forced,
    String? madeBy,
    required List<PlayingCard> hand,
    bool? passed,
    required String verdict,
    required double margin,
    double? chanceLost,
    Reason? reason,
  }) : _json = {
    'seat': seat,
    'phase': phase,
    'deck': deck,
    'move': move.toJson(),
    'best_move': bestMove.toJson(),
    'points_lost': pointsLost,
    if (forced != null) 'forced': forced,
    if (madeBy != null) 'made_by': madeBy,
    'hand': [for (final v in hand) v],
    if (passed != null) 'passed': passed,
    'verdict': verdict,
    'margin': margin,
    if (chanceLost != null) 'chance_lost': chanceLost,
    if (reason != null) 'reason': reason.toJson(),
  };

  const AnalysedDecision.fromJson(this._json);

  final Json _json;

  int get seat => (_json['seat'] as num).toInt();

  /// `exchange`, `return`, `trump` or `discard`.
  String get phase => _json['phase'] as String;

  /// 1, and one more after each pass in this deal.
  int get deck => (_json['deck'] as num).toInt();

  Hint get move => Hint.fromJson(_json['move'] as Json);

  Hint get bestMove => Hint.fromJson(_json['best_move'] as Json);

  /// Expected, against `best_move`.
  double get pointsLost => (_json['points_lost'] as num).toDouble();

  /// No other contract was legal. Absent unless true.
  bool? get forced => _optional(_json['forced'], (v) => v as bool);

  /// `clock` or `stand_in`, if the move was made for a person, or `record` if it came with the
  /// game's record.
  String? get madeBy => _optional(_json['made_by'], (v) => v as String);

  /// The seat's cards just before the move. Under `first_six`, a contract has only those six.
  List<PlayingCard> get hand => _list(_json['hand'], (v) => PlayingCard(v as String));

  /// Its deck was passed. The pass itself is judged, but a gift or return that it undid is
  /// `fine` and costs nothing. Absent unless true.
  bool? get passed => _optional(_json['passed'], (v) => v as bool);

  /// As for a play.
  String get verdict => _json['verdict'] as String;

  /// The search's own error, in points.
  double get margin => (_json['margin'] as num).toDouble();

  /// As for a play.
  double? get chanceLost => _optional(_json['chance_lost'], (v) => (v as num).toDouble());

  Reason? get reason => _optional(_json['reason'], (v) => Reason.fromJson(v as Json));

  Json toJson() => _json;

  @override
  String toString() => 'AnalysedDecision$_json';
}

/// A move that has `made_by` counts in neither total.
final class AnalysedSeat {
  AnalysedSeat({
    required int seat,
    required double tricksLost,
    required double pointsLost,
  }) : _json = {
    'seat': seat,
    'tricks_lost': tricksLost,
    'points_lost': pointsLost,
  };

  const AnalysedSeat.fromJson(this._json);

  final Json _json;

  int get seat => (_json['seat'] as num).toInt();

  /// In `plays`.
  double get tricksLost => (_json['tricks_lost'] as num).toDouble();

  /// In `plays` and `decisions` together.
  double get pointsLost => (_json['points_lost'] as num).toDouble();

  Json toJson() => _json;

  @override
  String toString() => 'AnalysedSeat$_json';
}

final class PresetList {
  PresetList({
    required List<Preset> presets,
  }) : _json = {
    'presets': [for (final v in presets) v.toJson()],
  };

  const PresetList.fromJson(this._json);

  final Json _json;

  List<Preset> get presets => _list(_json['presets'], (v) => Preset.fromJson(v as Json));

  Json toJson() => _json;

  @override
  String toString() => 'PresetList$_json';
}

final class Preset {
  Preset({
    required String name,
    required Rules rules,
  }) : _json = {
    'name': name,
    'rules': rules.toJson(),
  };

  const Preset.fromJson(this._json);

  final Json _json;

  String get name => _json['name'] as String;

  Rules get rules => Rules.fromJson(_json['rules'] as Json);

  Json toJson() => _json;

  @override
  String toString() => 'Preset$_json';
}

final class Health {
  Health({
    required String status,
  }) : _json = {
    'status': status,
  };

  const Health.fromJson(this._json);

  final Json _json;

  String get status => _json['status'] as String;

  Json toJson() => _json;

  @override
  String toString() => 'Health$_json';
}

/// RFC 9457.
final class Problem {
  Problem({
    required String type,
    required int status,
    required String code,
    required String title,
    required String detail,
    required String requestId,
    List<FieldError>? errors,
    Fault? fault,
    int? version,
    List<PlayingCard>? legalCards,
    String? tokenEnded,
  }) : _json = {
    'type': type,
    'status': status,
    'code': code,
    'title': title,
    'detail': detail,
    'request_id': requestId,
    if (errors != null) 'errors': [for (final v in errors) v.toJson()],
    if (fault != null) 'fault': fault.toJson(),
    if (version != null) 'version': version,
    if (legalCards != null) 'legal_cards': [for (final v in legalCards) v],
    if (tokenEnded != null) 'token_ended': tokenEnded,
  };

  const Problem.fromJson(this._json);

  final Json _json;

  String get type => _json['type'] as String;

  int get status => (_json['status'] as num).toInt();

  /// Stable. Act on this and never on the sentences.
  String get code => _json['code'] as String;

  String get title => _json['title'] as String;

  String get detail => _json['detail'] as String;

  /// Every answer has it as `X-Request-Id` too.
  String get requestId => _json['request_id'] as String;

  /// With `invalid_request`, up to 20.
  List<FieldError>? get errors => _optional(_json['errors'], (v) => _list(v, (v) => FieldError.fromJson(v as Json)));

  Fault? get fault => _optional(_json['fault'], (v) => Fault.fromJson(v as Json));

  /// With a refused move.
  int? get version => _optional(_json['version'], (v) => (v as num).toInt());

  /// With a refused move.
  List<PlayingCard>? get legalCards => _optional(_json['legal_cards'], (v) => _list(v, (v) => PlayingCard(v as String)));

  /// With `unauthorized`, for a seat's token that once worked: `left` (also after an erasure),
  /// `removed` or `replaced`.
  String? get tokenEnded => _optional(_json['token_ended'], (v) => v as String);

  Json toJson() => _json;

  @override
  String toString() => 'Problem$_json';
}

final class FieldError {
  FieldError({
    required String pointer,
    required String location,
    required String detail,
  }) : _json = {
    'pointer': pointer,
    'location': location,
    'detail': detail,
  };

  const FieldError.fromJson(this._json);

  final Json _json;

  /// A JSON Pointer into the body, or a slash and a parameter's name.
  String get pointer => _json['pointer'] as String;

  /// `body`, `query`, `path` or `header`.
  String get location => _json['location'] as String;

  String get detail => _json['detail'] as String;

  Json toJson() => _json;

  @override
  String toString() => 'FieldError$_json';
}
