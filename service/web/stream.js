// Reads server-sent events with fetch, since EventSource cannot send a token.

const SILENCE_MS = 45_000; // several missed heartbeats

/** Pass on each event after `after`. Resolves when the stream ends, for whatever reason. */
export async function readStream(url, { token, after, signal, onEvent }) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  signal.addEventListener("abort", hangUp);
  addEventListener("offline", hangUp);
  let watchdog = setTimeout(hangUp, SILENCE_MS);
  try {
    const response = await fetch(url, {
      headers: { Authorization: `Bearer ${token}`, "Last-Event-ID": after },
      signal: connection.signal,
      cache: "no-store",
    });
    if (!response.ok) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop(); // a chunk can stop in the middle of a line
      for (const line of lines) if (line.startsWith("data:")) onEvent(JSON.parse(line.slice(5)));
    }
  } catch {
    // Refused, cut off or silent. The caller connects again in every case.
  } finally {
    clearTimeout(watchdog);
    signal.removeEventListener("abort", hangUp);
    removeEventListener("offline", hangUp);
  }
}
