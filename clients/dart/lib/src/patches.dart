import 'types.dart';

/// A copy of `target` with a JSON Merge Patch applied. An object patches a list's items by index.
Object? patched(Object? target, Object? patch) {
  if (patch is! Json) return patch;
  if (target is List<Object?>) {
    return [
      for (var i = 0; i < target.length || patch.containsKey('$i'); i++)
        patch.containsKey('$i') ? patched(target.elementAtOrNull(i), patch['$i']) : target[i],
    ];
  }
  final Json fields = {if (target is Json) ...target};
  for (final MapEntry(key: name, value: change) in patch.entries) {
    change == null ? fields.remove(name) : fields[name] = patched(fields[name], change);
  }
  return fields;
}

Game patchedGame(Game? game, Json patch) => Game.fromJson(patched(game?.toJson(), patch) as Json);

/// Compares JSON values whatever the order of their fields, which patches do not keep.
bool isSame(Object? one, Object? other) => switch ((one, other)) {
  _ when one == other => true,
  (final Json one, final Json other) => {
    ...one.keys,
    ...other.keys,
  }.every((name) => isSame(one[name], other[name])),
  (final List<Object?> one, final List<Object?> other) =>
    one.length == other.length && one.indexed.every((item) => isSame(item.$2, other[item.$1])),
  _ => false,
};
