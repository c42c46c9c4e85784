/// Plays 3-5-8 against its rules service. Start with [Three58].
library;

export 'src/cancel_token.dart' show CancelToken;
export 'src/exception.dart';
export 'src/follower.dart' show TableState;
export 'src/pending.dart';
export 'src/preview.dart' show GameTurn;
export 'src/table.dart';
export 'src/types.dart';
