// Starts the page, and moves between the home screen and a table.

import { openHelp } from "./dialogs.js";
import { byId } from "./dom.js";
import { invitedCode, isInvitedTo, redrawHome, showHome } from "./home.js";
import { switchLanguage, translatePage } from "./i18n.js";
import { forgetSeat, saveSeat, tabSeat } from "./saved.js";
import { Table } from "./table.js";

let table;

function showScreen(name) {
  table?.close();
  table = undefined;
  document.body.dataset.screen = name;
  byId("home").hidden = name !== "home";
  byId("table").hidden = name !== "table";
}

/** A seat is a game's `id`, a `token`, and the invite `code` if it was taken by one. */
function sitDown(seat) {
  showScreen("table");
  saveSeat(seat);
  history.replaceState(null, "", location.pathname); // or a reload would join again
  table = new Table(seat, {
    onRematch: sitDown,
    onExit(notice) {
      forgetSeat(seat);
      goHome(notice);
    },
  });
}

function goHome(notice) {
  showScreen("home");
  showHome({ onSeated: sitDown, notice });
}

function start() {
  const seat = tabSeat();
  if (seat && (!invitedCode() || isInvitedTo(seat))) sitDown(seat);
  else goHome();
}

byId("language").onclick = () => {
  switchLanguage();
  translatePage();
  if (table) table.redraw();
  else redrawHome();
};
byId("open-help").onclick = () => openHelp(table?.game?.rules);
addEventListener("hashchange", start);

translatePage();
start();
