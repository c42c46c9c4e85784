// React Native has none of AbortSignal's static methods.

/**
 * A controller that also aborts when any parent does. Abort it when done, to let go of them.
 * @param {(AbortSignal | undefined)[]} parents
 */
export function childOf(...parents) {
  const child = new AbortController();
  const abort = () => child.abort();
  for (const parent of parents) {
    parent?.addEventListener("abort", abort);
    child.signal.addEventListener("abort", () => parent?.removeEventListener("abort", abort));
  }
  if (parents.some((parent) => parent?.aborted)) abort();
  return child;
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<unknown>}
 */
export const abortOf = (signal) =>
  new Promise((resolve) => {
    if (signal.aborted) resolve(undefined);
    signal.addEventListener("abort", resolve);
  });

/**
 * Wait for this long, or until any of the signals aborts.
 * @param {number} ms
 * @param {(AbortSignal | undefined)[]} signals
 */
export async function sleep(ms, ...signals) {
  const waiting = childOf(...signals);
  const timer = setTimeout(() => waiting.abort(), Math.max(ms, 0));
  await abortOf(waiting.signal);
  clearTimeout(timer);
}

/**
 * As long as the service asked, or else longer after each failure. It is uneven, so that clients do
 * not all return at once.
 * @param {number} failures
 * @param {number} [retryAfter]
 */
export function backOffMs(failures, retryAfter) {
  const step = Math.min(250 * 2 ** failures, 4000);
  return (retryAfter ? retryAfter * 1000 : step) + step * Math.random();
}
