// Follows one game: keeps its newest Game, and passes on each event once and in order.

/** @import { Event, Game, Schemas } from "./types.js" */
/** @import { Http } from "./http.js" */

import { isSame, patched } from "./patches.js";
import { cancelled, Problem } from "./problem.js";
import { StreamClaim } from "./streams.js";
import { backOffMs, childOf, sleep } from "./waiting.js";

const STREAM_LATE_MS = 2000;
const GAME_LATE_MS = 1000;
const RECENT_GAMES = 8; // since quick bots can move before the answer to our own move comes
const POLL_INSTEAD_MS = 60_000;
const SHORT_POLL_MS = 1000;
const STEADY_MS = 5000;
const DEADLINE_CHECK_MS = 3000;
const QUERY = "with_game=true&patches=true";

/**
 * `offline` mends itself. `gone` is for good: the token was revoked, or the game was deleted.
 * @typedef {"connecting" | "live" | "offline" | "gone" | "closed"} State
 */

/**
 * @typedef {object} News
 * @property {Game} game The newest Game, whenever it changes.
 * @property {Event} event Each event once, in order.
 * @property {Game} reset The service lost its last moves. Forget the events, and redraw from this.
 * @property {State} state
 */

/**
 * Enough to tell an event from another that took its `seq`.
 * @param {Event & { seat?: number, card?: string }} event
 */
const mark = ({ type, at, seat, card }) => [type, at, seat, card].join();

export class Feed {
  #http;
  #path;
  #token;
  #tell;
  #claim;
  #stopping = new AbortController();
  #line = new AbortController(); // of the attempt or the pause that is under way
  #after; // the `seq` of the last event that was passed on
  /** @type {string | undefined} */
  #lastMark;
  #acknowledged = 0; // the version that our last move led to
  /** @type {Game[]} */
  #recent = [];
  #changing = new AbortController(); // aborts when the Game changes
  #diverged = false;
  #satDown = false;
  #spoke = false;
  /** @type {Game | undefined} */
  #lastSent; // on this line, to which the next patch applies
  #pollUntil = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #deadlineTimer;
  /** @type {(() => void) | undefined} */
  #watchStream;
  /** @type {Problem | undefined} */
  whyGone;

  /**
   * @param {Http} http
   * @param {{ path: string, token: string, game: Game }} seat
   * @param {<K extends keyof News>(kind: K, value: News[K]) => void} tell
   */
  constructor(http, { path, token, game }, tell) {
    this.#http = http;
    this.#path = path;
    this.#token = token;
    this.#tell = tell;
    /** @type {Game} */
    this.game = game;
    this.#after = game.version;
    this.#claim = new StreamClaim(http.url, http.maxStreams, () => this.#line.abort());
    this.#listen("addEventListener");
    this.#watchDeadline();
    void this.#follow();
  }

  get stopped() {
    return this.#stopping.signal.aborted;
  }

  /** Whether events are arriving as they happen, as far as we can tell. */
  get isHearing() {
    return this.#spoke && !this.#line.signal.aborted;
  }

  /** Whether a move's Game will come at once, so that its answer need not bring it. */
  get isPrompt() {
    return this.isHearing && this.#claim.isAllowed;
  }

  stop() {
    this.#stopping.abort();
    clearTimeout(this.#deadlineTimer);
    this.#claim.end();
    this.#listen("removeEventListener");
  }

  /** Start again, and trust no connection that is open. */
  reconnect = () => {
    if (this.stopped) return;
    this.#tell("state", "connecting");
    this.#http.wake();
    this.noteUse();
    this.restart();
  };

  /** Read the Game, and follow on a new line. */
  restart() {
    this.#line.abort();
  }

  /** The player is at this table, so it should be among those that have a stream. */
  noteUse() {
    this.#claim.renew();
  }

  /** @param {"addEventListener" | "removeEventListener"} how */
  #listen(how) {
    for (const type of ["online", "offline"]) globalThis[how]?.(type, this.reconnect);
    globalThis[how]?.("pagehide", this.#claim.release);
    globalThis[how]?.("pageshow", this.#claim.renew);
  }

  /**
   * Go on with a seat's token in place of an API key.
   * @param {string} token
   */
  followAsSeat(token) {
    this.#token = token;
    this.#satDown = true;
    this.#lastMark = undefined; // a seat sees more of an event
    this.restart();
  }

  /**
   * The Game of a version that the service has acknowledged, once it comes. If the service loses
   * that version, or the token ends, it is the newest Game instead.
   * @param {number} version
   * @param {AbortSignal} signal
   */
  async reach(version, signal) {
    this.#acknowledged = version;
    const late = setTimeout(() => this.restart(), GAME_LATE_MS);
    const isAwaited = () => this.game.version < this.#acknowledged;
    while (isAwaited() && !this.stopped && !signal.aborted) {
      await sleep(GAME_LATE_MS, signal, this.#stopping.signal, this.#changing.signal);
    }
    clearTimeout(late);
    if (isAwaited() && signal.aborted) throw cancelled();
    return this.#recent.find((game) => game.version >= version) ?? this.game;
  }

  /**
   * A move that had to be sent again shows that our line may be dead too.
   * @param {number} version The move's.
   */
  async reconnectUnlessHeard(version) {
    await sleep(GAME_LATE_MS, this.#stopping.signal);
    if (this.#after < version) this.reconnect();
  }

  /** @param {number} seq */
  seek(seq) {
    if (seq === this.#after) return;
    const goingBack = seq < this.#after;
    this.#after = seq;
    this.#lastMark = undefined;
    if (goingBack) this.restart();
  }

  /**
   * Answers can arrive out of order, and a retry's can be old.
   * @param {Game} game
   */
  keep(game) {
    if (this.stopped || game.version < this.game.version) return;
    if (this.#satDown && !game.you) return; // a late answer to the API key
    if (isSame(game, this.game)) return;
    this.#set(game);
    this.#watchStream?.();
    this.#tell("game", game);
  }

  /** @param {Game} game */
  #set(game) {
    this.game = game;
    this.#recent = [...this.#recent, game].slice(-RECENT_GAMES);
    this.#watchDeadline();
    this.#changing.abort();
    this.#changing = new AbortController();
  }

  async #follow() {
    for (let failures = 0, first = true; !this.stopped; first = false) {
      const [began, after] = [Date.now(), this.#after];
      const { signal } = this.#newLine();
      let retryAfter;
      try {
        if (!first) await this.#read(signal);
        await (this.#mayStream ? this.#stream(signal) : this.#poll(signal));
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        if (error.isFinal) return this.#giveUp(error);
        // A line that worked until now is given one more try before anyone is alarmed.
        if (!this.#spoke && !signal.aborted) this.#tell("state", "offline");
        retryAfter = error.retryAfter;
      }
      if (signal.aborted) continue;
      if (this.#spoke && (this.#after > after || Date.now() - began > STEADY_MS)) failures = 0;
      // Streams may keep failing while the Game can be read, and moves on.
      if (failures > 1 && this.#after < this.game.version) this.#preferPolls();
      await sleep(backOffMs(failures++, retryAfter), this.#newLine().signal);
    }
  }

  get #mayStream() {
    return this.#http.canStream && this.#claim.isAllowed && Date.now() >= this.#pollUntil;
  }

  #newLine() {
    this.#line.abort();
    this.#spoke = false;
    this.#lastSent = undefined;
    return (this.#line = childOf(this.#stopping.signal));
  }

  /** @param {Problem} problem */
  #giveUp(problem) {
    this.stop();
    this.whyGone = problem;
    this.#tell("state", "gone");
  }

  #preferPolls() {
    this.#pollUntil = Date.now() + POLL_INSTEAD_MS;
  }

  /**
   * A Game older than one that we had before we asked means that a failover lost moves.
   * @param {AbortSignal} signal
   */
  async #read(signal) {
    const known = Math.max(this.game.version, this.#after, this.#acknowledged);
    const request = { token: this.#token, attempts: 1, signal };
    /** @type {Game} */
    const game = await this.#http.request("GET", this.#path, request);
    if (game.version >= known && !this.#diverged) return this.keep(game);
    this.#diverged = false;
    this.#acknowledged = 0;
    this.#lastMark = undefined;
    this.#after = game.version;
    this.#recent = [];
    this.#set(game);
    this.#tell("reset", game);
    this.#tell("game", game);
  }

  /** Each line repeats our last event, in case the log went back and has since grown past it. */
  get #start() {
    return this.#lastMark ? this.#after - 1 : this.#after;
  }

  /**
   * A proxy can hold a stream back while requests still work.
   * @param {AbortSignal} signal
   */
  async #stream(signal) {
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    const watch = () => {
      const due = this.game.version;
      timer ??= setTimeout(() => {
        timer = undefined;
        if (!this.#spoke || this.#after < due) {
          this.#preferPolls();
          this.restart();
        } else if (this.#after < this.game.version) watch();
      }, STREAM_LATE_MS);
    };
    this.#watchStream = watch;
    watch();
    try {
      const path = `${this.#path}/stream?${QUERY}&after=${this.#start}`;
      await this.#http.stream(path, { token: this.#token, signal }, (events) =>
        this.#pass(/** @type {Event[]} */ (events), signal),
      );
    } finally {
      clearTimeout(timer);
      this.#watchStream = undefined;
    }
  }

  /** @param {AbortSignal} signal */
  async #poll(signal) {
    // Heartbeats cannot be seen here, so the wait must end well before silence is suspected.
    const seconds = Math.min(Math.max(Math.floor(this.#http.silenceMs / 1500), 1), 30);
    // The first does not wait, so that the state is soon known.
    for (let after = this.#start, wait = 0, digest = ""; ; after = this.#after) {
      const [known, due] = [this.game.version, Date.now() + wait * 1000];
      const path = `${this.#path}/events?${QUERY}&after=${after}&wait=${wait}&digest=${digest}`;
      /** @type {Schemas["EventPage"]} */
      const page = await this.#http.poll(path, { token: this.#token, signal });
      if (page.version < known) return;
      if (page.events.some((event) => event.game ?? event.patch)) digest = page.digest ?? "";
      this.#pass(/** @type {Event[]} */ (page.events), signal);
      if (this.#mayStream) return;
      if (!this.#claim.isAllowed) await sleep(SHORT_POLL_MS, signal);
      // A sandbox ends a wait when its clock jumps, but the answer's Date can be from before that.
      const cutShort = !page.events.length && Date.now() < due;
      wait = cutShort || !this.#claim.isAllowed ? 0 : seconds;
    }
  }

  /**
   * @param {Event[]} events
   * @param {AbortSignal} signal
   */
  #pass(events, signal) {
    if (signal.aborted) return;
    this.#spoke = true;
    this.#tell("state", "live");
    for (const event of events) {
      if (signal.aborted) return; // a listener can close the table
      if (event.patch) event.game = /** @type {Game} */ (patched(this.#lastSent, event.patch));
      delete event.patch;
      this.#lastSent = event.game ?? this.#lastSent;
      if (event.seq === this.#after + 1) {
        this.#after = event.seq;
        this.#lastMark = mark(event);
        if (event.game) this.keep(event.game);
        this.#tell("event", event);
      } else if (event.seq === this.#after && this.#lastMark && this.#lastMark !== mark(event)) {
        this.#diverged = true;
        this.restart();
      }
    }
  }

  /** An outage puts a deadline off with no event, so one that passes quietly is read again. */
  #watchDeadline() {
    clearTimeout(this.#deadlineTimer);
    const { deadline } = this.game;
    if (!deadline || this.stopped) return;
    const left = () => Date.parse(deadline) - this.#http.serviceTime();
    // The timer is short because it stands still while a device sleeps, and the deadline does not.
    this.#deadlineTimer = setTimeout(async () => {
      // An outage is for the loop that follows to report.
      if (left() < -1000) await this.#read(this.#stopping.signal).catch(() => {});
      this.#watchDeadline();
    }, DEADLINE_CHECK_MS);
  }
}
