// The home screen: start a game, set one up, join one, or go back to one.

import { client, get, newEntropy, post, sleep } from "../api.js";
import { cardElement } from "../cards.js";
import { byId, fill } from "../dom.js";
import { t } from "../i18n.js";
import { codeIn, invitedCode, plainCode, tableIn } from "../links.js";
import {
  forgetJoin,
  keepJoin,
  preference,
  savedSeats,
  saveSeat,
  seatFrom,
  setPreference,
  unansweredJoins,
} from "../saved.js";
import { drawGames, readGames } from "./games.js";
import { drawSetup, quickGame } from "./setup.js";

const LONGEST_CODE = 64; // the contract's limit for an invite code

let onSeated;
let presets;
let needsKey; // unknown until the service has said
let invitation; // what the link that opened the page leads to; "unknown" until then
let managed; // whether the visitor has just lost a seat that only an operator can give
let busy = false;

export function showHome(options) {
  ({ onSeated, managed } = options);
  const code = invitedCode();
  invitation = code ? "unknown" : undefined;
  fill(byId("hero-cards"), ["CQ", "H3", "S5", "D8", "SK"].map(cardElement));
  byId("name").value = preference("name") ?? "";
  byId("code").value = code ?? "";
  showNotice(options.notice);
  refresh();
  redrawHome();
  if (unansweredJoins().length) attempt(finishJoins);
}

export function redrawHome() {
  drawDoors();
  drawGames(onSeated);
  if (presets) drawSetup(presets, (newGame) => attempt(() => create(newGame)));
}

/** Offer only what will work. A dead link must not be a dead end. */
function drawDoors() {
  const invited = ["unknown", "invited", "seated", "seatedWithRoom"].includes(invitation);
  byId("create").hidden = invited || needsKey !== false;
  // An API key belongs on a server, so the page never asks for one.
  byId("needs-key").hidden = invited || !needsKey || Boolean(managed);
  byId("ask-operator").hidden = !managed;
  byId("join-form").hidden = Boolean(managed);
  byId("join").classList.toggle("primary", invited);
  byId("join-again").hidden = invitation !== "seatedWithRoom";
  setText(byId("join"), invitation?.startsWith("seated") ? "home.resume" : "home.join");
  setText(byId("quick-note"), byId("custom").open ? "home.quickChosen" : "home.quickNote");
}

function refresh() {
  readGames().then((loss) => {
    drawGames(onSeated);
    if (!loss || !byId("home-notice").hidden || invitation) return;
    ({ managed } = loss);
    showNotice(loss.notice);
    drawDoors();
  });
  for (const read of [readService, readInvitation, readPresets]) read().then(drawDoors, report);
}

async function readService() {
  needsKey ??= (await get("v1/service", { attempts: 2 })).create_needs_api_key;
}

async function readPresets() {
  if (presets || !byId("custom").open) return;
  ({ presets } = await get("v1/presets"));
  redrawHome();
}

async function readInvitation() {
  const code = invitedCode();
  if (!code || unanswered(code)) return;
  const { state } = await lookUp(code);
  if (code !== invitedCode()) return; // the visitor has moved on
  invitation = state;
  if (state === "dead") byId("code").value = "";
  showNotice(`home.${state}`);
}

/** The `state` of an invitation, and the `seat` that this browser already has at its table. */
async function lookUp(invite_code) {
  if (!invite_code || invite_code.length > LONGEST_CODE) return { state: "dead" };
  try {
    const { game_id, phase, managed } = await send("v1/invites/lookup", { invite_code });
    const seat = savedSeats().find(({ id, firstId = id }) => firstId === game_id);
    if (seat) return { seat, state: phase === "waiting" && !managed ? "seatedWithRoom" : "seated" };
    if (phase === "waiting") return { state: managed ? "managed" : "invited" };
    return { state: phase === "finished" ? "finished" : "full" };
  } catch (problem) {
    if (problem.code !== "invite_not_found") throw problem;
    return { state: "dead" };
  }
}

/** The creator takes an open seat like anyone else, since only a join adds entropy to the shuffle. */
async function create(newGame) {
  const { invite_code, spectator_token } = await send("v1/games", newGame);
  await join(invite_code, spectator_token);
}

async function enter(code) {
  if (unanswered(code)) return join(code); // Its seat may be the one that filled the table.
  const { seat, state } = await lookUp(code);
  if (seat) return onSeated(seat);
  return state === "invited" ? join(code) : showNotice(`home.${state}`);
}

const unanswered = (code) => unansweredJoins().find((each) => each.code === plainCode(code));

async function join(code, spectatorToken) {
  onSeated(await sendJoin(unanswered(code) ?? (await newJoin(code, spectatorToken))));
}

/** It is stored before it is sent. If its answer is lost, the same key then gives the same seat. */
async function newJoin(invite_code, spectatorToken) {
  const name = byId("name").value.trim();
  setPreference("name", name);
  const body = { invite_code, name: name || undefined, entropy: newEntropy() };
  const stored = { code: plainCode(invite_code), key: await client.newKey(), body, spectatorToken };
  keepJoin(stored);
  return stored;
}

async function sendJoin({ code, key, body, spectatorToken }) {
  try {
    const seating = await send("v1/joins", body, { idempotencyKey: key });
    const seat = { ...seatFrom(seating), code, spectatorToken };
    saveSeat(seat);
    forgetJoin({ key });
    return seat;
  } catch (problem) {
    // Only the service's own refusal proves that no seat was taken.
    if (problem.body.code && problem.status < 429) forgetJoin({ key });
    throw problem;
  }
}

/** Finish what a reload interrupted, since friends may be waiting for a seat that was taken. */
async function finishJoins() {
  let seat;
  for (const each of unansweredJoins()) seat = await sendJoin(each);
  const isGoingElsewhere = byId("home").hidden || plainCode(invitedCode() ?? seat.code) !== seat.code;
  if (isGoingElsewhere) refresh();
  else onSeated(seat);
}

/** Retries can take half a minute, so the first failure is told at once. */
async function send(path, body, options) {
  try {
    return await post(path, body, { ...options, onRetry: () => showNotice("home.retrying") });
  } finally {
    if (byId("home-notice").dataset.text === "home.retrying") showNotice();
  }
}

async function attempt(action) {
  if (busy) return;
  busy = true;
  byId("doors").setAttribute("aria-busy", "true");
  await action().catch(report);
  busy = false;
  byId("doors").removeAttribute("aria-busy");
}

function report(problem) {
  invitation = undefined;
  drawDoors();
  if (problem.body?.code) showNotice(undefined, problem.message);
  else sayUnreachable();
}

/** Say that the service is out of reach, and take the message down once it answers. */
async function sayUnreachable() {
  const isSaid = () => byId("home-notice").dataset.text === "unreachable";
  if (isSaid()) return;
  showNotice("unreachable");
  await sleep(1000);
  const answered = await get("v1/service", { attempts: Infinity }).catch(() => false);
  if (!answered || !isSaid()) return;
  showNotice();
  if (!byId("home").hidden) refresh();
}

function showNotice(key, text) {
  const notice = byId("home-notice");
  setText(notice, key, text);
  notice.hidden = !notice.textContent;
  if (!notice.hidden) notice.scrollIntoView({ block: "nearest" });
}

/** Text with a `key` follows the language; the service's own words cannot. */
function setText(element, key, text = key ? t(key) : "") {
  if (key) element.dataset.text = key;
  else delete element.dataset.text;
  element.textContent = text;
}

byId("quick-start").onclick = () => {
  const asChosen = byId("custom").open && Boolean(presets);
  if (!asChosen || byId("setup").reportValidity()) attempt(() => create(quickGame(asChosen)));
};

byId("join-form").onsubmit = (event) => {
  event.preventDefault();
  const { value } = byId("code");
  if (tableIn(value)) location.assign(tableIn(value));
  else attempt(() => enter(codeIn(value)));
};

byId("join-again").onclick = () => attempt(() => join(invitedCode()));

// Every form uses the name, so its field belongs to none of them.
byId("name").onkeydown = ({ key, isComposing }) => {
  if (key !== "Enter" || isComposing) return;
  const start = byId("custom").open ? "create-game" : "quick-start";
  byId(byId("code").value || byId("create").hidden ? "join" : start)?.click();
};

byId("custom").ontoggle = () => {
  drawDoors();
  readPresets().catch(report);
};

document.addEventListener("visibilitychange", () => {
  if (!document.hidden && !byId("home").hidden) refresh();
});
