// A Game as it is drawn, with what the page knows added to it.

// A spectator's Game has no `you`. This one holds nothing and is in no seat.
const NOBODY = { hand: [], legal_cards: [], gifts_due: [], exchanges: [], kitty: [], discards: [] };

export const PLACES = ["you", "left", "right"];

export const placeOf = (game, seat) => PLACES[(seat - (game.you?.seat ?? 0) + 3) % 3];

/** `keptFor` has the names from the game before a rematch, whose own open seats have none. */
export function asShown(game, { latest, disconnected, keptFor, movesByBot }) {
  const you = { ...(game.you ?? NOBODY), movesByBot };
  const marked = (seat) => {
    const name = seat.kind === "open" && keptFor?.[seat.seat];
    if (name) return { ...seat, name, absence: seat.gone ?? (game.result ? undefined : "awaited") };
    if (seat.kind === "human" && seat.gone) return { ...seat, absence: seat.gone };
    if (seat.kind !== "human" || game.result) return seat;
    // Playback may be standing at a recap from before the player came back.
    if (seat.away && latest.seats[seat.seat].away) return { ...seat, absence: "away" };
    const offline = seat.seat !== you.seat && disconnected.includes(seat.seat);
    return offline ? { ...seat, absence: "offline" } : seat;
  };
  // A deadline can change while the version stays.
  const { deadline } = game.deadline && latest.version === game.version ? latest : game;
  return { ...game, you, deadline, paused: latest.paused, seats: game.seats.map(marked) };
}
