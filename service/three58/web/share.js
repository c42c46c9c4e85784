// A link, shown and ready to copy.

import { button, byId, html } from "./dom.js";
import { t } from "./i18n.js";
import { toast } from "./notices.js";

export const linkField = (id, label, value) =>
  html("input", { id, class: "link", readonly: true, value, "aria-label": label });

export const copyButton = (id, fieldId, attributes) =>
  button(id, t("waiting.copy"), () => copy(byId(fieldId)), attributes);

async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Plain-HTTP addresses have no navigator.clipboard.
    if (!document.execCommand("copy")) return;
  }
  toast(t("waiting.copied"));
}
