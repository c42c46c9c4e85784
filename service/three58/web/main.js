// Starts the page, and moves between the home screen and a table. Each has its entry in the
// browser's history, so Back leads home.

import { layerReached } from "./back.js";
import { byId } from "./dom.js";
import { redrawHome, showHome } from "./home/home.js";
import { translatePage } from "./i18n.js";
import { openLanguages } from "./language.js";
import { invitedCode, plainCode, takeLinkedSeat, watchedGame } from "./links.js";
import { forgetSeat, markedSeat, markOf, saveSeat, setTabSeat, tabSeat } from "./saved.js";
import { closeAbove, openHelp } from "./table/dialogs.js";
import { Table } from "./table/table.js";

let table;

function showScreen(name, seat) {
  table?.close();
  table = undefined;
  setTabSeat(seat);
  document.body.dataset.screen = name;
  byId("home").hidden = name !== "home";
  byId("table").hidden = name !== "table";
}

function sitDown(seat) {
  saveSeat(seat);
  const entry = { seat: markOf(seat) };
  if (history.state?.seat) {
    if (history.state.seat !== entry.seat) history.replaceState(entry, "");
  } else {
    history.replaceState(null, "", location.pathname); // the invitation has been used
    history.pushState(entry, "");
  }
  showTable(seat);
}

function showTable(seat) {
  showScreen("table", seat.watching ? undefined : seat);
  table = new Table(seat, {
    onRematch: sitDown,
    onDone: () => exitHome(),
    onExit(notice, managed) {
      forgetSeat(seat);
      exitHome(notice, managed);
    },
  });
}

/** Go home from a table or an address to which Back should not return. */
function exitHome(notice, managed) {
  history.replaceState(null, "", location.pathname);
  goHome(notice, managed);
}

function goHome(notice, managed) {
  showScreen("home");
  showHome({ onSeated: sitDown, notice, managed });
}

/** Show what the address asks for, or else `seat`. One's own invitation leads to one's seat. */
function route(seat) {
  const [code, linked] = [invitedCode(), takeLinkedSeat()];
  if (linked?.token) sitDown(linked);
  else if (linked) goHome("home.cutSeatLink");
  else if (watchedGame()) showTable(watchedGame());
  else if (code && tabSeat()?.code === plainCode(code)) sitDown(tabSeat());
  else if (location.hash && !code) exitHome("home.cutLink");
  else if (seat && !code) sitDown(seat);
  else goHome();
}

function showLanguage() {
  translatePage();
  if (table) table.redraw();
  else redrawHome();
}

byId("language").onclick = () => openLanguages(showLanguage);
byId("open-help").onclick = () => openHelp(table?.game, table?.seat);
byId("to-home").onclick = () => {
  history.pushState(null, "", location.pathname);
  goHome();
};
addEventListener("popstate", () => {
  const seat = markedSeat(history.state?.seat);
  const { layer, wentBack } = layerReached();
  const { id, token } = watchedGame() ?? seat ?? {};
  if (!table || id !== table.seat.id || token !== table.seat.token) route(seat);
  else if (wentBack && !closeAbove(layer)) history.back();
});

translatePage();
route(tabSeat() ?? markedSeat(history.state?.seat));
