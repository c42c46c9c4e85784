// Polls for what no event reports: who is connected, what has become of a rematch, and
// whether a player has stopped moving.

import { getGame, serviceTime } from "../api.js";

const EVERY_MS = 5000;
const PATIENCE_MS = 60_000;

export class Lookout {
  disconnected = []; // seats
  rematch; // a RematchSeat's `state` or `removed`, and for a spectator `offered`, `begun` or `off`
  keptFor; // in a rematch, the names from the game before
  #idleAt; // the version at which the game has stood for too long
  #connection;
  #seat;
  #onChange;
  #timer;

  constructor(connection, seat, onChange) {
    this.#connection = connection;
    this.#seat = seat;
    this.keptFor = seat.keptFor;
    this.#onChange = onChange;
  }

  /** Look now, and again from time to time until the connection is closed. */
  async look() {
    if (this.#connection.closed) return;
    const before = this.#known;
    // The connection reports outages, and the next look will do.
    await Promise.allSettled([this.#readPresence(), this.#readRematch(), this.#readNames()]);
    const { updated_at, version } = this.#connection.latest;
    if (serviceTime() - Date.parse(updated_at) > PATIENCE_MS) this.#idleAt = version;
    if (this.#known !== before) this.#onChange();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.look(), EVERY_MS);
  }

  /** Whether another person is keeping this player waiting, with no clock to move the game on. */
  get stalled() {
    const { version, deadline, seats, turn, you } = this.#connection.latest;
    const awaitsOther = you && turn !== you.seat && seats[turn]?.kind === "human";
    return Boolean(version === this.#idleAt && awaitsOther && !deadline);
  }

  get #known() {
    return JSON.stringify([this.disconnected, this.rematch, this.keptFor, this.stalled]);
  }

  #get(path) {
    return this.#connection.get(path, { attempts: 1 });
  }

  async #readPresence() {
    const { seats, you, result } = this.#connection.latest;
    const others = seats.some(({ seat, kind }) => kind === "human" && seat !== you?.seat);
    const presence = others && !result ? (await this.#get("/presence")).seats : [];
    // An open seat is never connected, which says nothing of whoever takes it next.
    const isMissing = ({ seat, connected }) => !connected && seats[seat].kind === "human";
    this.disconnected = presence.filter(isMissing).map(({ seat }) => seat);
  }

  async #readRematch() {
    const { rematch_id, you } = this.#connection.latest;
    if (!rematch_id || ["taken", "off", "removed", "begun"].includes(this.rematch)) return;
    this.rematch = await (you ? this.#ownRematch() : this.#watchedRematch(rematch_id));
  }

  async #ownRematch() {
    const { state, removed } = await this.#get("/rematch");
    return removed ? "removed" : state;
  }

  /** A spectator's token works in the rematch, and in the game before it. */
  async #watchedRematch(id) {
    try {
      const { deal, result } = await getGame({ ...this.#seat, id }, { attempts: 1 });
      if (deal) return "begun";
      return result ? "off" : "offered";
    } catch (problem) {
      if (problem.isFinal) return "off";
      throw problem;
    }
  }

  async #readNames() {
    const { previous_id: id, deal } = this.#connection.latest;
    if (!id || deal || !this.#seat.watching || this.keptFor) return;
    try {
      const { seats } = await getGame({ ...this.#seat, id }, { attempts: 1 });
      this.keptFor = seats.map(({ name }) => name);
    } catch (problem) {
      if (problem.isFinal) this.keptFor = [];
    }
  }
}
