// Gives Node's fetch a trait of Expo's in its versions 54 and 55: reading the property `body` begins
// to drain it, so that `json()` then finds nothing.

const { fetch } = globalThis;

globalThis.fetch = async (...request) => {
  const response = await fetch(...request);
  const { body } = response;
  let drained;
  return Object.defineProperty(response, "body", {
    get: () => (drained ??= body?.pipeThrough(new TransformStream())),
  });
};
