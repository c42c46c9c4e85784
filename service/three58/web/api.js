// The page's client of the service. The SDK that is served at sdk/ is in clients/js/src.

import { hasText, language, t } from "./i18n.js";
import { Client } from "./sdk/index.js";

export { newEntropy } from "./sdk/index.js";

export const client = new Client({ url: ".", language });

export const serviceTime = () => client.serviceTime();
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Most of the service's details are fit for a player, but a few are written for developers. */
export function reword(problem) {
  const key = problem.code === "unreachable" ? "unreachable" : `refused.${problem.code}`;
  if (hasText(key)) problem.message = t(key);
  throw problem;
}

export const get = (path, options) => client.request("GET", `/${path}`, options).catch(reword);
export const post = (path, body, options) =>
  client.request("POST", `/${path}`, { ...options, body }).catch(reword);

export const getGame = ({ id, token }, options) =>
  get(`v1/games/${encodeURIComponent(id)}`, { ...options, token });

/** The key of the words for why a seat's or a spectator's token no longer opens its game. */
export function whyGone({ code, body }, { watching }) {
  if (code === "game_not_found") return "gone.deleted";
  if (watching) return "gone.watching";
  return hasText(`gone.${body.token_ended}`) ? `gone.${body.token_ended}` : "gone.unknown";
}
