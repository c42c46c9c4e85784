/** @typedef {Record<string, unknown>} Fields */

/**
 * @param {unknown} value
 * @returns {value is Fields}
 */
const hasFields = (value) => typeof value === "object" && value !== null;

/**
 * A copy of `target` with a JSON Merge Patch applied. An object patches a list's items by index.
 * @param {unknown} target
 * @param {unknown} patch
 * @returns {unknown}
 */
export function patched(target, patch) {
  if (!hasFields(patch) || Array.isArray(patch)) return patch;
  const fields = hasFields(target) ? { ...target } : {};
  for (const [name, change] of Object.entries(patch)) {
    if (change === null) delete fields[name];
    else fields[name] = patched(fields[name], change);
  }
  return Array.isArray(target) ? Object.values(fields) : fields;
}

/**
 * Compare JSON values whatever the order of their fields, which patches do not keep.
 * @param {unknown} one
 * @param {unknown} other
 * @returns {boolean}
 */
export function isSame(one, other) {
  if (one === other || !hasFields(one) || !hasFields(other)) return one === other;
  return Object.keys({ ...one, ...other }).every((name) => isSame(one[name], other[name]));
}
