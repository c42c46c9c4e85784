// The home screen: start a game, set one up, or join one.

import { get, post, randomHex } from "./api.js";
import { cardElement } from "./cards.js";
import { button, byId, fill } from "./dom.js";
import { t } from "./i18n.js";
import { latestSeat, preference, setPreference } from "./saved.js";
import { botSeat, drawSetup } from "./setup.js";

let onSeated;
let presets;
let busy = false;

/** The code rides in the fragment, which no server or log sees. */
export const inviteLink = (code) => `${location.origin}${location.pathname}#join=${code}`;
export const invitedCode = () => new URLSearchParams(location.hash.slice(1)).get("join");

export const seatFrom = ({ game, seat_tokens }) => ({ id: game.id, token: seat_tokens[0].token });

const plain = (code) => code.toUpperCase().replace(/\W/g, "");

/** Whether the page was opened by the link of the table at which `seat` already sits. */
export const isInvitedTo = (seat) => seat?.code === plain(invitedCode() ?? "");

export function showHome(options) {
  onSeated = options.onSeated;
  const code = invitedCode();
  const seated = isInvitedTo(latestSeat());
  fill(byId("hero-cards"), ["CQ", "H3", "S5", "D8", "SK"].map(cardElement));
  byId("name").value = preference("name") ?? "";
  byId("code").value = code ?? "";
  byId("create").hidden = Boolean(code);
  byId("join").classList.toggle("primary", Boolean(code) && !seated);
  showNotice(options.notice ?? (code && (seated ? "home.seated" : "home.invited")));
  redrawHome();
}

export function redrawHome() {
  const seat = latestSeat();
  const style = { class: isInvitedTo(seat) && "primary" };
  fill(byId("resume"), seat && button("resume-game", t("home.resume"), () => onSeated(seat), style));
  if (presets) drawSetup(presets, (newGame) => attempt(() => create(newGame)));
}

/** The creator takes an open seat like anyone else, since only a join adds entropy to the shuffle. */
async function create(newGame) {
  try {
    await join((await post("v1/games", newGame)).invite_code);
  } catch (problem) {
    if (problem.status !== 401) throw problem;
    // An API key belongs on a server, so the page never asks for one.
    byId("create").hidden = true;
    showNotice("home.needsKey");
    byId("code").focus();
  }
}

async function join(invite_code) {
  const name = byId("name").value.trim();
  setPreference("name", name);
  const body = { invite_code, name: name || undefined, entropy: randomHex() };
  onSeated({ ...seatFrom(await post("v1/joins", body)), code: plain(invite_code) });
}

async function attempt(action) {
  if (busy) return;
  busy = true;
  byId("doors").setAttribute("aria-busy", "true");
  try {
    await action();
  } catch (problem) {
    showNotice(undefined, problem.message);
    byId("create").hidden &&= !invitedCode(); // a dead link must not be a dead end
  } finally {
    busy = false;
    byId("doors").removeAttribute("aria-busy");
  }
}

/** A notice with a `key` follows the language; the service's own words cannot. */
function showNotice(key, text = key && t(key)) {
  const notice = byId("home-notice");
  if (key) notice.dataset.text = key;
  else delete notice.dataset.text;
  notice.textContent = text;
  notice.hidden = !text;
  if (text) notice.scrollIntoView({ block: "nearest" });
}

byId("quick-start").onclick = () => {
  const seats = [{ kind: "open" }, botSeat(1, "strong"), botSeat(2, "strong")];
  attempt(() => create({ seats, rules: { deals: 3 }, hints: true }));
};

byId("join-form").onsubmit = (event) => {
  event.preventDefault();
  const typed = byId("code").value;
  attempt(() => join(typed.split("#join=").pop())); // people paste whole links too
};

// The name serves every way in, so it is in none of their forms.
byId("name").onkeydown = ({ key, isComposing }) => {
  if (key !== "Enter" || isComposing) return;
  const start = byId("custom").open ? "create-game" : "quick-start";
  byId(byId("code").value || byId("create").hidden ? "join" : start)?.click();
};

byId("custom").ontoggle = () => {
  if (presets) return;
  attempt(async () => {
    ({ presets } = await get("v1/presets"));
    redrawHome();
  });
};
