/**
 * A copy of `target` with a JSON Merge Patch applied. An object patches a list's items by index.
 * @param {unknown} target
 * @param {unknown} patch
 * @returns {unknown}
 */
export function patched(target: unknown, patch: unknown): unknown;
/**
 * Compare JSON values whatever the order of their fields, which patches do not keep.
 * @param {unknown} one
 * @param {unknown} other
 * @returns {boolean}
 */
export function isSame(one: unknown, other: unknown): boolean;
export type Fields = Record<string, unknown>;
