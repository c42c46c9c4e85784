// Over HTTP/1.1 a browser has six connections to a host for all its tabs, and a phone app has about
// as many. If streams took them all, moves would wait. So only the tables that were used last may
// hold one open. Tabs learn of each other's tables by a BroadcastChannel, which unlike a Web Lock
// also works on a plain-HTTP page.

import { newKey } from "./random.js";

/** @typedef {{ host: string, at: number }} Use */

/** @type {Map<string, Use>} */
const uses = new Map();
/** @type {Set<() => void>} */
const watchers = new Set();
/** @type {BroadcastChannel | undefined} */
let channel;

/** @param {{ id: string, use?: Use }} message */
function hear({ id, use }) {
  if (use) uses.set(id, use);
  else uses.delete(id);
  for (const watcher of watchers) watcher();
}

/** One table's claim to hold a stream or a long poll. */
export class StreamClaim {
  isAllowed = true;
  #id = newKey();
  #host;
  #most;
  #onChange;

  /**
   * @param {string} url
   * @param {number} most
   * @param {() => void} onChange
   */
  constructor(url, most, onChange) {
    this.#host = globalThis.location ? new URL(url, location.href).origin : url;
    this.#most = most;
    this.#onChange = onChange;
    if (most === Infinity) return;
    if (!channel && globalThis.location && globalThis.BroadcastChannel) {
      channel = new BroadcastChannel("three58-streams");
      channel.onmessage = ({ data }) => hear(data);
    }
    watchers.add(this.#check);
    this.renew();
  }

  /** Go ahead of every other table. */
  renew = () => {
    const at = Math.max(Date.now(), ...[...uses.values()].map((use) => use.at + 1));
    this.#announce({ host: this.#host, at });
  };

  /** Let another table have the connection, until this claim is renewed. */
  release = () => this.#announce();

  end() {
    this.#onChange = () => {};
    this.release();
    watchers.delete(this.#check);
  }

  /** @param {Use} [use] */
  #announce(use) {
    if (!watchers.has(this.#check)) return;
    channel?.postMessage({ id: this.#id, use });
    hear({ id: this.#id, use });
  }

  #check = () => {
    const own = uses.get(this.#id)?.at ?? 0;
    const ahead = [...uses].filter(
      ([id, { host, at }]) => host === this.#host && (at > own || (at === own && id > this.#id)),
    );
    if (this.isAllowed === ahead.length < this.#most) return;
    this.isAllowed = !this.isAllowed;
    this.#onChange();
  };
}
