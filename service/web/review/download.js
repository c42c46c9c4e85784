// Saving the game's record as a file.

import { html } from "../dom.js";
import { button } from "./elements.js";

function save(name, json) {
  const url = URL.createObjectURL(new Blob([JSON.stringify(json)], { type: "application/json" }));
  html("a", { href: url, download: name }).click();
  // Some browsers start reading the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export function downloadSection({ game, text, get }) {
  const status = html("p", { role: "status" });

  // A plain link will not do, since the request needs the seat's token.
  async function download() {
    status.textContent = "";
    try {
      save(`3-5-8-${game.id}.json`, await get("/record"));
    } catch {
      status.textContent = text.couldNotLoad;
    }
  }

  return html(
    "section",
    {},
    html("h3", {}, text.record),
    html("p", { class: "review-note" }, text.recordIntro),
    button(text.download, download, { id: "review-download" }),
    status,
  );
}
