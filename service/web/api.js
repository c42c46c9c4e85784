// Requests to the service, sent again until they are answered.

import { hasText, language, t } from "./i18n.js";

const REQUEST_TIMEOUT_MS = 20_000;
const WORTH_RETRYING = [429, 502, 503, 504];

/** A refusal, or with status 0, no answer. Act on `code`; `message` is fit to show. */
export class Problem extends Error {
  constructor(status, { code, detail } = {}) {
    // Most details are fit for a player, but a few are written for developers.
    super(hasText(`refused.${code}`) ? t(`refused.${code}`) : (detail ?? t("unreachable")));
    Object.assign(this, { status, code });
  }

  /** The token has stopped working, or the game is gone. A proxy's error page proves neither. */
  get isFinal() {
    return Boolean(this.code) && [401, 403, 404].includes(this.status);
  }
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Longer after each failure, and uneven, so that clients do not all return at once. */
export const backOff = (failures) =>
  sleep(Math.min(250 * 2 ** failures, 4000) * (1 + Math.random()));

/** 128 random bits. crypto.randomUUID would do, but plain-HTTP addresses lack it. */
export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

let clockError = 0;

/** Deadlines are on the service's clock, and a device's own can be minutes out. */
export const serviceTime = () => Date.now() + clockError;

/**
 * An answer was dated at some time after its request was sent, and in whole seconds. That only
 * bounds the error, so the estimate moves no further than it must, and a slow answer leaves it be.
 */
function checkClock(date, sentAt) {
  if (Number.isNaN(date)) return;
  clockError = Math.min(Math.max(clockError, date - Date.now()), date + 1000 - sentAt);
}

export const get = (path, options) => request("GET", path, options);
export const post = (path, body, options) => request("POST", path, { ...options, body });

async function request(method, path, { token, body, attempts = 6, signal } = {}) {
  const headers = { "Accept-Language": language() };
  if (token) headers.Authorization = `Bearer ${token}`;
  if (body) headers["Content-Type"] = "application/json";
  // Every attempt carries the same key, so a move whose answer was lost is not made twice.
  if (method === "POST") headers["Idempotency-Key"] = randomHex();

  for (let attempt = 1; ; attempt++) {
    signal?.throwIfAborted();
    const answer = await send(path, { method, headers, body: body && JSON.stringify(body) });
    if (answer.ok) return answer.json;
    const mayPass = answer.status === 0 || WORTH_RETRYING.includes(answer.status);
    if (!mayPass || attempt >= attempts) throw new Problem(answer.status, answer.json);
    await (answer.retryAfter ? sleep(answer.retryAfter * 1000) : backOff(attempt));
  }
}

async function send(path, options) {
  try {
    const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
    const sentAt = Date.now();
    const response = await fetch(path, { ...options, signal, cache: "no-store" });
    const { ok, status, headers } = response;
    checkClock(Date.parse(headers.get("Date")), sentAt);
    // A proxy's error page is not JSON, and nor is a 204.
    const json = headers.get("Content-Type")?.includes("json") ? await response.json() : undefined;
    return { ok, status, json, retryAfter: Number(headers.get("Retry-After")) };
  } catch {
    return { ok: false, status: 0 };
  }
}
