/// All that differs between `dart:io` and a browser. Both files have the same names.
library;

export 'io.dart' if (dart.library.js_interop) 'web.dart';

/// An answer whose body is still to come. A failed connection is an [Exception], here or in `body`.
typedef Answer =
    ({int status, DateTime? date, String? Function(String name) header, Stream<List<int>> body});
