// Links to a table. Their secrets ride in the fragment, which no server or log sees.

const link = (fragment) => `${location.origin}${location.pathname}#${fragment}`;
const fromFragment = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

export const inviteLink = (code) => link(`join=${code}`);
export const invitedCode = () => fromFragment("join");

// People paste whole links too, with the message around them, or inside a mail service's own link.
const unescaped = (text) => text.replace(/%23/g, "#").replace(/%3D/gi, "=");
export const codeIn = (text) => unescaped(text).match(/#join=([\w-]+)/)?.[1] ?? text.trim();

/** The fragment of a pasted link that needs no joining. */
export const tableIn = (text) => unescaped(text).match(/#(watch|seat)=\w+\.[\w-]+/)?.[0];

export const plainCode = (code) => code.toUpperCase().replace(/\W/g, "");

export const watchLink = ({ id, spectatorToken }) => link(`watch=${id}.${spectatorToken}`);

/** The seat in a link from a backend. The token leaves the address and the tab's history at once. */
export function takeLinkedSeat() {
  const linked = fromFragment("seat");
  if (linked === null) return undefined;
  history.replaceState(null, "", location.pathname);
  const [, id, token] = linked.match(/^(\w+)\.([\w-]+)/) ?? [];
  return { id, token, linked: true };
}

/** What stands for a seat when the page was opened by a link for watching. */
export function watchedGame() {
  const [, id, token] = fromFragment("watch")?.match(/^(\w+)\.([\w-]+)/) ?? [];
  return id && { id, token, spectatorToken: token, watching: true };
}
