// A seat at a game: joins the connection to the screen, and the player's choices to requests.

import { sleep, whyGone } from "../api.js";
import { Connection } from "../connection.js";
import { byId, keepingFocus } from "../dom.js";
import { t } from "../i18n.js";
import { announce, describe } from "../news.js";
import { clearNotices, toast } from "../notices.js";
import { isMove } from "../review/history.js";
import { amendSeat, isSaved, keepUnread, markFinished, takeUnread } from "../saved.js";
import { Absence, drawAway } from "./away.js";
import { drawBanner, offerInWords } from "./banner.js";
import { Choice } from "./choice.js";
import { isOwnClockRunning, tickClock } from "./clock.js";
import {
  closeDialogs,
  confirmLeaving,
  confirmRemoval,
  openOffers,
  openScores,
  openWatching,
  refreshScores,
} from "./dialogs.js";
import { clearFelt, drawFelt } from "./felt.js";
import { drawHand, focusHand } from "./hand.js";
import { Lookout } from "./lookout.js";
import { drawPanel } from "./panels.js";
import { declineRematch, joinRematch, stopSoloClock } from "./parting.js";
import { isRecent, Playback } from "./playback.js";
import { settle } from "./presses.js";
import { drawPrompt } from "./prompt.js";
import { showReaction } from "./reactions.js";
import { READING_MS, Results } from "./results.js";
import { asShown } from "./shown.js";

const WORTH_A_TOAST = [
  ...["turn_timed_out", "seat_left", "seat_away", "seat_back"],
  ...["misere_named", "deal_passed", "tricks_claimed"],
  ...["offer_declined", "cards_taken_back", "game_resumed"],
];
const WORTH_KEEPING = [
  ...["cards_given", "cards_exchanged", "trump_named", "no_trump_named", "misere_named"],
  "rematch_offered",
];
const WORTH_A_LOOK = ["rematch_offered", "seat_back", "seat_left", "offer_made"];

export class Table {
  seat;
  game; // as it is on screen, which can be behind the service
  #extras;
  #choice;
  #interlude;
  #news;
  #offer; // the open one, as of the last event
  #absence;
  #results;
  #lookout;
  #playback;
  #connection;
  #exits;
  #busy = false;

  constructor(seat, exits) {
    this.seat = seat;
    this.#exits = exits;
    this.#connection = new Connection(seat);
    this.#lookout = new Lookout(this.#connection, seat, () => this.redraw());
    clearFelt();
    byId("leave").hidden = Boolean(seat.watching);
    byId("open-scores").onclick = this.#actions.scores;
    byId("open-offers").onclick = () => openOffers(this.#actions.offer);
    byId("leave").onclick = this.#actions.leave;
    this.#connection.follow({
      onGame: (game) => this.#resume(game),
      onEvent: (event) => this.#hear(event),
      // An outage can put a deadline off with no event, and so with no new version.
      onChange: ({ version }) => (version === this.game.version ? this.redraw() : this.#drawLatest()),
      onOnline: (online) => (byId("offline").hidden = online),
      onGone: (problem) =>
        exits.onExit(whyGone(problem, seat), !seat.watching && (this.game?.managed || seat.linked)),
    });
  }

  close() {
    const { latest } = this.#connection;
    if (latest?.result) markFinished(this.seat, latest);
    if (isSaved(this.seat)) stopSoloClock(latest, this.seat);
    this.#connection.close();
    this.#playback?.stop();
    this.#absence?.close();
    for (const id of ["offline", "away", "banner", "open-offers"]) byId(id).hidden = true;
    closeDialogs();
    clearNotices();
  }

  redraw() {
    if (!this.game || this.#connection.closed) return;
    const { seat } = this;
    const { latest } = this.#connection;
    const { disconnected, rematch, keptFor } = this.#lookout;
    const { preview } = this.#choice;
    const movesByBot = this.#absence.movesByBot(this.game.deal);
    const game = asShown(preview ?? this.game, { latest, disconnected, keptFor, movesByBot });
    const isFree = !seat.watching && !game.paused && !this.#interlude && !this.#choice.sent;
    // Playback can pass through a turn that the clock or a bot has since taken.
    const onTurn = isFree && game.turn === game.you.seat && this.#choice.isFor(latest);
    const choice = onTurn ? this.#choice : undefined;
    const notices = { interlude: this.#interlude, news: this.#news, rematch };
    const own = { choice, saidReady: this.#choice.sent, openAbsence: this.#absence.open };
    const view = { game, seat, ...own, ...notices, ...(!preview && this.#extras) };
    Object.assign(byId("table").dataset, { phase: game.phase, onTurn });
    keepingFocus(() => {
      for (const draw of [drawFelt, drawHand, drawPanel, drawPrompt]) draw(view, this.#actions);
    });
    tickClock();
    this.#drawLatest();
    if ((onTurn || (isFree && game.phase === "break")) && !this.#choice.announced) {
      this.#choice.announced = true;
      if (game.deadline) closeDialogs(); // one would hide the turn and its clock
      announce(byId("prompt-text").textContent);
      focusHand();
    }
  }

  /** Draw the parts that show the newest Game, and so wait for no animation or recap. */
  #drawLatest() {
    if (this.#connection.closed) return;
    const { latest } = this.#connection;
    drawAway(latest);
    keepingFocus(() => drawBanner(latest, this.#lookout, this.#actions));
    refreshScores(this.#connection);
  }

  /** Deal at once with what cannot wait for its turn in the playback. */
  #hear(event) {
    const { type, seat, game } = event;
    const { you } = this.#connection.latest;
    this.#absence.add(event);
    if (WORTH_A_LOOK.includes(type)) this.#lookout.look();
    // The player's own reaction was shown when they chose it.
    if (type === "seat_reacted" && seat !== you?.seat) showReaction(game, seat, event.reaction);
    const isBannerHidden = document.querySelector("dialog[open]");
    if (type === "offer_made" && game?.offer && isBannerHidden) toast(offerInWords(game));
    if (this.#offer && (isMove(event) || type === "cards_given")) toast(t("offer.lapsed"));
    if (game) this.#offer = game.offer;
    this.#playback.add(event).catch(this.#report);
  }

  /** Start from an unread recap, or else from `latest`. Returns the last event that this shows. */
  #resume(latest) {
    const unread = takeUnread(this.seat);
    const mayRepeat = unread && isRecent(unread, latest) && !isOwnClockRunning(latest);
    const { game, kind } = mayRepeat ? unread : { game: latest };
    this.#playback?.stop();
    this.#absence?.close();
    this.#interlude = this.#news = undefined;
    if (this.#choice?.sent) this.#choice = undefined; // a failover may have lost the move
    this.#offer = game.offer;
    this.#results = new Results(this.seat, game);
    this.#absence = new Absence(this.#connection, game, { redraw: () => this.redraw(), report: this.#report });
    this.#playback = new Playback(game, this.#screen);
    this.#playback.start(kind === "score" ? undefined : kind).catch(this.#report);
    this.#lookout.look();
    return game.version;
  }

  #screen = {
    draw: (game, extras) => {
      if (!this.#choice?.isFor(game)) this.#choice = new Choice(game);
      this.#results.noteDrawn(game);
      this.game = game;
      this.#extras = extras;
      this.redraw();
    },
    tell: (event, game) => {
      if (event.type === "game_resumed") this.#choice.announced = false;
      const text = describe(event, game);
      if (!text) return;
      announce(text);
      if (WORTH_A_TOAST.includes(event.type) && this.#playback.isKeepingUp) toast(text);
      this.#news = WORTH_KEEPING.includes(event.type) ? text : undefined;
    },
    unseenResult: (game) => this.#results.firstUnseen(game),
    interlude: (kind, game, deal) => this.#hold(kind, game, deal),
    mention: () => toast(t("recap.brief")),
    // A recap can be opened again from the table. A result cannot, so it first gets time to be read.
    giveWay: () => {
      if (!this.#interlude) return;
      const { kind, read, done } = this.#interlude;
      if (kind === "score") return void read.then(done);
      this.#screen.mention();
      done();
    },
  };

  /** Show a recap or a deal's result until the player has read it. A spectator is not asked. */
  #hold(kind, game, deal) {
    return new Promise((resolve) => {
      const done = () => {
        if (this.#interlude?.done !== done) return;
        this.#interlude = undefined;
        takeUnread(this.seat);
        if (deal) this.#results.markSeen(deal);
        this.redraw();
        resolve();
      };
      this.#interlude = { kind, deal, done, read: sleep(READING_MS) };
      keepUnread(this.seat, { kind, game });
      this.#choice.announced = false; // a turn that is waiting behind this begins afresh
      if (this.seat.watching) this.#interlude.read.then(done);
      this.redraw();
      byId("continue")?.focus({ preventScroll: true });
    });
  }

  #actions = {
    pick: (card) => {
      if (this.game.phase === "play") return this.#move("play", card);
      if (!this.#choice.openPile && !this.#choice.has(card)) return toast(t("turn.full"));
      this.#choice.toggle(card);
      return this.redraw();
    },
    turnTo: (pile) => {
      this.#choice.turnTo(pile);
      this.redraw();
    },
    explain: (card) => {
      if (this.game.phase === "return") return toast(t("return.barred"));
      // The page knows no rules, so it plays a barred card to hear why it is refused.
      return this.#ask("/plays", { card, expected_version: this.game.version });
    },
    nameContract: (name) => this.#move("nameContract", name),
    claim: () => this.#move("claim"),
    // A take-back that arrives late must not undo a later card.
    offer: (kind) => {
      const version = kind === "take_back" ? this.#connection.latest.version : undefined;
      return this.#ask("/offers", { kind, expected_version: version });
    },
    answer: (accept, version) => this.#ask("/offers/answer", { accept, expected_version: version }),
    resume: () => this.#ask("/resume"),
    confirm: () => this.#move(...this.#choice.request()),
    ready: () => {
      this.#results.markSeen(this.game.deal);
      return this.#send(this.#connection.post("/ready"));
    },
    react: (reaction) => {
      showReaction(this.game, this.game.you.seat, reaction);
      this.#connection.post("/reactions", { reaction }).catch(this.#report);
    },
    hint: () => this.#askForHint(),
    scores: () => openScores(this.#connection),
    shareWatching: () => this.#once(() => this.#shareWatching()),
    fillWithBots: () => this.#ask("/bots", { level: "strong" }),
    rematch: () => this.#once(() => this.#askForRematch()),
    remove: (seat) => {
      const { game } = this;
      confirmRemoval(game, seat, () => {
        // Someone else may have taken the seat while the question was on screen.
        if (this.game.seats[seat].name !== game.seats[seat].name) return toast(t("refused.stale_version"));
        return this.#ask(`/seats/${seat}/leave`);
      });
    },
    leave: () => {
      if (this.#connection.latest?.result) this.#finish();
      else confirmLeaving(() => this.#once(() => this.#leave()));
    },
  };

  /** A host who did not make the table was given no token for its spectators. */
  async #shareWatching() {
    if (!this.seat.spectatorToken) {
      const { spectator_token } = await this.#connection.post("/spectator-token");
      amendSeat(this.seat, { spectatorToken: spectator_token });
    }
    openWatching(this.seat);
  }

  async #askForRematch() {
    try {
      this.#exits.onRematch(await joinRematch(this.#connection, this.seat));
    } catch (problem) {
      this.#report(problem);
      await this.#lookout.look();
    }
  }

  #finish() {
    declineRematch(this.#connection.latest, this.seat, this.#lookout.rematch);
    this.#exits.onDone();
  }

  async #leave() {
    try {
      await this.#connection.post("/leave");
    } catch (problem) {
      if (problem.code === "game_over") return this.#finish();
      throw problem;
    }
    return this.#exits.onExit();
  }

  #move(call, ...args) {
    if (!this.#choice.isFor(this.#connection.latest)) return toast(t("refused.stale_version"));
    const { answer, preview } = this.#connection.move(call, args, this.game.version);
    return this.#send(answer, preview);
  }

  /** Show the player's choice as made at once, and put it back if the service refuses it. */
  async #send(answer, preview) {
    const choice = Object.assign(this.#choice, { sent: true, preview });
    settle(); // The second half of a double tap would land on whatever takes this move's place.
    this.redraw();
    try {
      await answer;
    } catch (problem) {
      Object.assign(choice, { sent: false, preview: undefined });
      this.#report(problem);
      this.redraw();
    }
  }

  /** A request to the table, which needs no turn. */
  #ask(path, body) {
    return this.#once(() => this.#connection.post(path, body));
  }

  async #askForHint() {
    const choice = this.#choice;
    if (choice.thinking) return;
    choice.thinking = true;
    this.redraw();
    try {
      choice.takeHint(await this.#connection.get("/hint", { attempts: 2 }));
    } catch (problem) {
      if (choice === this.#choice) this.#report(problem);
    }
    choice.thinking = false;
    this.redraw();
    if (!choice.hint || choice !== this.#choice) return;
    announce(byId("prompt-text").textContent);
    if (choice.hint.card) focusHand();
    else if (choice.hint.reason) announce(choice.hint.reason.detail);
  }

  /** A double click must not send a request twice. The buttons fade until it is answered. */
  async #once(action) {
    if (this.#busy) return;
    this.#busy = true;
    document.body.classList.add("busy");
    await action().catch(this.#report);
    document.body.classList.remove("busy");
    this.#busy = false;
  }

  #report = (error) => {
    if (!this.#connection.closed) toast(error.message);
  };
}
