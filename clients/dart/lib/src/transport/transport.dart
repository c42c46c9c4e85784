/// One HTTP request, by `dart:io` or by a browser's `fetch`. Nothing else depends on the platform.
library;

export 'io.dart' if (dart.library.js_interop) 'web.dart';

/// An answer whose body is still to come. A failed connection is an [Exception], here or in `body`.
typedef Answer =
    ({int status, DateTime? date, String? Function(String name) header, Stream<List<int>> body});
