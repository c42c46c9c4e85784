import 'dart:math';

final _random = Random.secure();

/// A random UUID, which the service takes without its hyphens too.
String randomKey() {
  final bytes = List.generate(16, (_) => _random.nextInt(256));
  bytes[6] = bytes[6] & 0x0f | 0x40;
  bytes[8] = bytes[8] & 0x3f | 0x80;
  return bytes.map((byte) => byte.toRadixString(16).padLeft(2, '0')).join();
}

/// Longer after each failure, and uneven, so that clients do not all return at once.
Duration backOff(int failures, [Duration? retryAfter]) {
  final step = const Duration(milliseconds: 250) * (1 << min(failures, 4));
  return (retryAfter ?? step) + step * _random.nextDouble();
}
