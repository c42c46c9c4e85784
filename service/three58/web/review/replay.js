// The replay of one finished deal.

import { trumpOf } from "../cards.js";
import { fill, html, keepingFocus } from "../dom.js";
import { analysisSummary, gradeOf, judgement } from "./analysis.js";
import { button, suitSign } from "./elements.js";
import { CARDS_IN_TRICK, openHand, positionAt, trickOnTable } from "./position.js";
import { preparation } from "./preparation.js";
import { createStepper, stepForKey } from "./stepper.js";

export class Replay {
  // Focusable, so that the keys still work after a click on a card.
  element = html("div", {
    class: "review-replay",
    tabindex: -1,
    onkeydown: (event) => this.#onKey(event),
  });

  #score;
  #current;
  #history;
  #onClose;
  #step = 0;
  // Each is `{}` while loading, and then `{ value }` or `{ error }`.
  #deal = {};
  #analysis = {};
  #analysisLanguage;
  #stepper;
  #heading = html("h3", { id: "review-replay-title", tabindex: -1 });
  #trick = html("div", {});
  #comment = html("div", { class: "review-comment", role: "status" });
  #reason = html("p", { class: "review-reason", role: "status" });
  #hands = html("div", {});
  #summary = html("div", {});

  /** `score` is the deal's line of the score sheet, and `current()` gives the latest view. */
  constructor(score, current, history, onClose) {
    this.#score = score;
    this.#current = current;
    this.#history = history;
    this.#onClose = onClose;
    this.#loadDeal();
  }

  get deal() {
    return this.#score.deal;
  }

  focus() {
    this.#heading.focus({ preventScroll: true });
  }

  draw() {
    // An analysis is loaded apart from the deal, since it can be slow. Its reasons are in one language.
    if (this.#analysisLanguage !== this.#current().text.language) this.#loadAnalysis();
    keepingFocus(() => fill(this.element, this.#header(), this.#body()));
  }

  get #lastStep() {
    return this.#deal.value.tricks.length * CARDS_IN_TRICK;
  }

  async #loadDeal() {
    this.#deal = {};
    this.draw();
    this.#deal = await settle(this.#history.deal(this.deal));
    this.draw();
  }

  async #loadAnalysis() {
    const { language } = this.#current().text;
    this.#analysisLanguage = language;
    this.#analysis = {};
    this.#drawSummary();
    const analysis = await settle(this.#history.analysis(this.deal, language));
    if (language !== this.#analysisLanguage) return;
    this.#analysis = analysis;
    this.#drawSummary();
    if (this.#deal.value) this.#drawPosition();
  }

  #header() {
    const { names, text } = this.#current();
    const { deal, dealer, trump } = this.#score;
    const named = trump ? [`${text.trump} `, suitSign(trump, text)] : text.contracts[trumpOf(this.#score)];
    const facts = [named, ` · ${text.dealtBy(names[dealer])}`];
    const arrow = html("span", { "aria-hidden": "true" }, "‹ ");
    return html(
      "div",
      { class: "review-replay-header" },
      button([arrow, text.scores], this.#onClose, { id: "review-back" }),
      html("div", {}, fill(this.#heading, text.dealNumber(deal)), html("small", {}, facts)),
    );
  }

  #body() {
    const view = this.#current();
    const { text } = view;
    if (!this.#deal.value) {
      const failed = this.#deal.error;
      const message = html("p", { role: "status" }, failed ? text.couldNotLoad : text.loading);
      return failed ? [message, this.#retryButton(() => this.#loadDeal())] : [message];
    }
    this.#stepper = createStepper(this.#lastStep, text, (step) => this.#goTo(step));
    this.#drawPosition();
    this.#drawSummary();
    const board = [this.#trick, this.#comment, this.#stepper.element, this.#reason, this.#hands];
    return [
      html("div", { class: "review-board" }, board),
      html("p", { class: "review-note review-keys" }, text.keys),
      preparation(this.#deal.value, this.#score, view),
      html("section", { class: "review-analysis" }, html("h3", {}, text.analysis), this.#summary),
    ];
  }

  #retryButton(load) {
    const retry = () => {
      this.focus(); // The button is about to go.
      load();
    };
    return button(this.#current().text.retry, retry, { id: "review-retry" });
  }

  #drawPosition() {
    const view = this.#current();
    const { names, text } = view;
    const position = positionAt(this.#deal.value.tricks, this.#step);
    const play = this.#analysis.value?.plays[this.#step - 1];
    const judged = play?.made_by ? undefined : play;
    const { targets, misere } = this.#score;
    const grade = judged && gradeOf(judged);
    const hands = names.map((_, seat) => {
      const note = text.tricksOfTarget(position.taken(seat), targets[seat], misere);
      return openHand({ seat, cards: position.hand(seat), note, bestCard: judged?.best_card }, view);
    });
    this.#trick.replaceChildren(trickOnTable(position, view));
    this.#comment.replaceChildren(
      html("h4", {}, text.trickNumber(position.number)),
      html("p", {}, narration(position, view)),
      html("p", { class: "review-judgement", "data-grade": grade }, judged && judgement(judged, text)),
    );
    this.#reason.textContent = judged?.reason?.detail ?? "";
    this.#hands.replaceChildren(...hands);
    this.#stepper.show(this.#step);
  }

  #drawSummary() {
    const view = this.#current();
    const { value, error } = this.#analysis;
    const showPlay = (step) => {
      this.#goTo(step);
      this.focus();
      this.element.scrollIntoView({ block: "start" });
    };
    const waiting = html("p", { role: "status" }, error ? view.text.noAnalysis : view.text.analysing);
    const summary = value && analysisSummary(value, this.#score, view, showPlay);
    this.#summary.replaceChildren(value ? summary : waiting);
    if (error) this.#summary.append(this.#retryButton(() => this.#loadAnalysis()));
  }

  #goTo(step) {
    this.#step = Math.min(Math.max(step, 0), this.#lastStep);
    this.#drawPosition();
  }

  #onKey(event) {
    const step = this.#deal.value && stepForKey(event, this.#step, this.#lastStep);
    if (step === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    this.#goTo(step);
  }
}

function narration({ plays, latest, winner }, { names, text }) {
  if (!latest) return text.leads(names[plays[0].seat]);
  const played = text.playedFor[latest.madeBy] ?? (latest.retried ? text.playedAgain : text.played);
  const sentence = played(names[latest.seat], text.card(latest.card));
  return winner === undefined ? sentence : `${sentence} ${text.took(names[winner])}`;
}

function settle(promise) {
  return promise.then(
    (value) => ({ value }),
    (error) => ({ error }),
  );
}
