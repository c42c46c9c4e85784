// The form for a game of one's own. Presets and their values come from the service.

import { byId, fill, html, keepingFocus } from "../dom.js";
import { hasText, t } from "../i18n.js";

const BOT_NAMES = { 1: "Defne", 2: "Kerem" };
const PLAYERS = ["open", "beginner", "easy", "medium", "strong"];
const CLOCKS = [0, 15, 30, 60, 120, 180];
// The default seconds a turn among friends. They need a clock, as an idle tab counts as connected.
const FRIENDS_CLOCK = 180;
const BANKS = [0, 60, 300, 600];
// These stop friends waiting for ever for one who has gone, and a clock playing out an empty table.
const AWAY = { away_seconds: 30, away_after_timeouts: 2 };
const BOT_DELAY_MS = 800;
// Ready ends a break, so these only bound the wait for a player who does not press it.
const BREAK_SECONDS = { withFriends: 30, alone: 300 };
const REACTIONS = ["good_luck", "well_played", "thanks", "oops", "one_moment", "good_game"];
export const SWITCHES = [
  "no_trump",
  "misere",
  "each_contract_once",
  "must_trump",
  "must_undertrump",
  "must_overtake",
  "overtake_trumps",
  "kitty_first",
  "kitty_shown",
  "amnesty",
  "twelve_wins",
];
export const VARIANTS = {
  targets: ["eight_five_three", "nine_five_two"],
  first_dealer: ["two_of_diamonds", "two_of_clubs", "first_seat"],
  first_lead: ["left_of_dealer", "dealer"],
  rotation: ["left", "right"],
  choose_on: ["whole_hand", "first_six"],
  trump_lead: ["free", "once_broken", "honours_or_broken"],
  exchange: ["compulsory", "optional", "none"],
  exchange_time: ["before_contract", "after_contract"],
  exchange_order: ["previous_target", "new_target"],
  trump_return: ["highest", "chosen"],
};
const NUMBERS = { deals: [1, 99], points_to_win: [0, 99], passes: [0, 9] };
// The service refuses some mixes of options, so choosing one of these values sets others with it.
const BRINGS = {
  first_six: { exchange_time: "after_contract" },
  chosen: { exchange_time: "after_contract" },
  before_contract: { choose_on: "whole_hand", trump_return: "highest" },
};

// Kept apart from the form, so that choices outlast a change of language.
const chosen = { seat1: "open", seat2: "open", bank: 0, hints: false, offers: true };
// A number of deals that the player typed outlasts a change of preset too. It says how long they
// want to play, whereas the other numbers are a preset's own rules.
const typed = {};

const clockFor = (players) => Number(chosen.clock ?? (players.includes("open") ? FRIENDS_CLOCK : 0));

const botSeat = (seat, level) => ({ kind: "bot", level, name: BOT_NAMES[seat] });

export function drawSetup(presets, onCreate) {
  const known = presets.filter(({ name }) => hasText(`preset.${name}`));
  const choosePreset = ({ name, rules }) => Object.assign(chosen, rules, typed, { preset: name });
  if (!chosen.preset) choosePreset(known[0]);

  const presetRow = (preset) => {
    const onchange = () => {
      choosePreset(preset);
      keepingFocus(() => drawSetup(presets, onCreate));
    };
    const checked = preset.name === chosen.preset;
    const id = `preset-${preset.name}`;
    return row(
      `preset.${preset.name}`,
      html("input", { id, type: "radio", name: "preset", checked, onchange }),
    );
  };

  fill(
    byId("setup"),
    group("setup.players", [
      ["seat1", "seat2"].map((name) => select(name, PLAYERS, (value) => t(`player.${value}`))),
      select("clock", CLOCKS, timeName),
      select("bank", BANKS, timeName),
      checkbox("hints"),
      checkbox("offers"),
    ]),
    group("setup.presets", known.map(presetRow)),
    group("setup.options", [
      Object.entries(NUMBERS).map(([name, range]) => number(name, ...range)),
      SWITCHES.map(checkbox),
      Object.entries(VARIANTS).map(([name, values]) =>
        select(name, values, (value) => t(`value.${value}`)),
      ),
    ]),
    html("button", { id: "create-game", class: "primary" }, t("setup.create")),
  ).onsubmit = (event) => {
    event.preventDefault();
    onCreate(newGame());
  };
  showDependents();
}

/** Bring up to date the controls that follow from others. */
function showDependents() {
  const clock = clockFor([chosen.seat1, chosen.seat2]);
  byId("option-clock").value = clock;
  byId("option-bank").disabled = !clock;
  for (const name of Object.keys(VARIANTS)) byId(`option-${name}`).value = chosen[name];
}

function timeName(seconds) {
  if (seconds > 60) return t("clock.minutes", { count: seconds / 60 });
  return t(seconds ? "clock.seconds" : "clock.none", { count: seconds });
}

/** A game that starts at once: the usual one, or the form's with bots in place of friends. */
export function quickGame(asChosen) {
  if (asChosen) {
    return newGame([chosen.seat1, chosen.seat2].map((who) => (who === "open" ? "strong" : who)));
  }
  const seats = [{ kind: "open" }, botSeat(1, "strong"), botSeat(2, "strong")];
  return { seats, rules: { deals: 3 }, hints: true, offers: true, ...paceFor([]) };
}

function paceFor(players) {
  const withFriends = players.includes("open");
  return {
    bot_delay_ms: BOT_DELAY_MS,
    break_seconds: withFriends ? BREAK_SECONDS.withFriends : BREAK_SECONDS.alone,
    reactions: withFriends ? REACTIONS : undefined,
  };
}

function newGame(players = [chosen.seat1, chosen.seat2]) {
  const other = (seat, player) => (player === "open" ? { kind: "open" } : botSeat(seat, player));
  const options = [...SWITCHES, ...Object.keys(VARIANTS)].map((name) => [name, chosen[name]]);
  const numbers = Object.keys(NUMBERS).map((name) => [name, Number(chosen[name])]);
  const clock = clockFor(players);
  return {
    seats: [{ kind: "open" }, other(1, players[0]), other(2, players[1])],
    rules: { preset: chosen.preset, ...Object.fromEntries([...options, ...numbers]) },
    turn_seconds: clock || undefined,
    bank_seconds: (clock && Number(chosen.bank)) || undefined,
    hints: chosen.hints,
    offers: chosen.offers,
    ...((clock > 0 || players.includes("open")) && AWAY),
    ...paceFor(players),
  };
}

const group = (key, rows) => html("fieldset", {}, html("legend", {}, t(key)), rows);

const row = (key, input) =>
  html(
    "label",
    { class: "option" },
    html("span", {}, t(key), html("small", {}, t(`${key}.note`))),
    input,
  );

function control(name, tag, attributes, children) {
  const onchange = ({ target }) => {
    chosen[name] = target.type === "checkbox" ? target.checked : target.value;
    if (name === "deals") typed.deals = target.value;
    Object.assign(chosen, BRINGS[target.value]);
    showDependents();
  };
  return row(
    `option.${name}`,
    html(tag, { id: `option-${name}`, onchange, ...attributes }, children),
  );
}

const checkbox = (name) => control(name, "input", { type: "checkbox", checked: chosen[name] });

const number = (name, min, max) =>
  control(name, "input", { type: "number", min, max, required: true, value: chosen[name] });

function select(name, values, label) {
  const option = (value) =>
    html("option", { value, selected: String(value) === String(chosen[name]) }, label(value));
  return control(name, "select", {}, values.map(option));
}
