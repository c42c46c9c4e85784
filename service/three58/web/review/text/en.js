// The review's words in English. Every language has the same keys, and the same values in each.

const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };

const decimal = (value) => value.toFixed(1);

export default {
  language: "en",
  suits: {
    clubs: "clubs",
    diamonds: "diamonds",
    hearts: "hearts",
    spades: "spades",
    no_trump: "no trump",
    misere: "misère",
    pass: "pass",
  },
  card: ([suit, rank]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`,
  decimal,
  loading: "Loading…",
  couldNotLoad: "That could not be loaded. Try again in a moment.",
  retry: "Try again",

  sheet: "Score sheet",
  chart: "Chart of each player's running total. The points are in the table below.",
  deal: "Deal",
  dealNumber: (number) => `Deal ${number}`,
  total: "Total",
  you: "you",
  winner: "winner",
  tricksOfTarget: (tricks, target, misere) =>
    `${tricks} ${tricks === 1 ? "trick" : "tricks"}, ${misere ? "at most" : "target"} ${target}`,
  misereKey: "An arrow is misère, where each trick under the target is a point.",
  sheetKey: "Points, then tricks taken / target. The sign is the deal's trump; a barred ring is none.",
  noDeals: "No deal is finished yet. Each one will appear here, with its replay.",

  replay: "Replay",
  scores: "Scores",
  trump: "Trump",
  contracts: { no_trump: "No trump", misere: "Misère" },
  dealtBy: (name) => `Dealer: ${name}`,
  trickNumber: (number) => `Trick ${number}`,
  onTable: "On the table",
  leads: (name) => `${name} is to lead.`,
  played: (name, card) => `${name} played the ${card}.`,
  playedAgain: (name, card) => `After a take-back, ${name} played the ${card}.`,
  playedFor: {
    clock: (name, card) => `${name} ran out of time, so a bot played the ${card}.`,
    stand_in: (name, card) => `${name} was not there, so a bot played the ${card}.`,
    claim: (name, card) => `After the claim, the ${card} was played for ${name}.`,
  },
  took: (name) => `${name} took the trick.`,
  previousTrick: "Previous trick",
  previousCard: "Previous card",
  nextCard: "Next card",
  nextTrick: "Next trick",
  cardsPlayed: "Cards played",
  keys: "Keys: ← → for a card, ↑ ↓ for a trick, Home and End.",
  beforePlay: "Before the first trick",
  noExchange: "This deal had no exchange.",
  gave: (giver, receiver) => `${giver} gave ${receiver}`,
  returned: (name) => `${name} gave back`,
  discarded: (name) => `${name} discarded`,
  gaveNothing: (giver, receiver) => `${giver} chose to give ${receiver} nothing.`,
  choseReturn: (name) => `${name} gave back, with a free choice for each trump`,
  choseOn: (name) => `${name} named the contract on these six`,
  passedOn: (name) => `${name} was dealt these and passed, so the cards were dealt again`,
  kitty: "The kitty",
  kittyShown: "The kitty, shown to all",
  shown: "Shown from the kitty",
  asDealt: "The hands as dealt",

  analysis: "Analysis",
  analysing: "The bot is studying this deal…",
  noAnalysis: "The analysis is not available just now. The replay works without it.",
  bestCard: "best card",
  judgements: {
    forced: () => "Forced: no other card was legal.",
    best: () => "That was the best card.",
    fine: (card) => `That was fine. The bot would play the ${card}, but that is not clearly better.`,
    mistake: (card, lost) =>
      lost ? `The ${card} would have been better, by about ${decimal(lost)} tricks.` : `The ${card} would have been better.`,
  },
  turnsTheGame: "The game may turn on it.",
  chanceLost: (percent) => `−${percent}% to win`,
  tricksLost: "Tricks lost against the best cards",
  tricksTooMany: "Tricks too many against the best cards",
  pointsLost: "Points lost against the best moves",
  notCounted: "Moves that were made for a player do not count against them.",
  phases: { exchange: "Gift", return: "Return", trump: "Contract", discard: "Discard" },
  giftFor: (name) => `For ${name}`,
  noGift: "no cards",
  verdicts: {
    forced: () => "Forced: there was no other choice.",
    best: () => "The bot would do the same.",
    fine: () => "That was fine. The bot's choice is not clearly better:",
    mistake: (lost) =>
      lost ? `That cost about ${decimal(lost)} points. The bot would choose:` : "The bot would choose:",
    undone: () => "The pass undid this, so it cost nothing.",
  },
  chosenFrom: "The hand",
  chosen: "The choice",
  passedDeck: "The cards that were passed",
  playedDeck: "The cards that were played",
  notTheirs: {
    record: "This came with the record that the game was made from.",
    clock: "Their time ran out, so a bot chose this.",
    stand_in: "They were not there, so a bot chose this.",
  },
  costliest: "The costliest plays",
  yourCostliest: "Your costliest plays",
  othersCostliest: "The others' costliest plays",
  noMistakes: "No mistake was found.",
  analysisNote:
    "The strong bot judges each move on what that player knew then, not on the open hands. " +
    "A move is a mistake only if a second search finds a loss beyond its own error. " +
    "The bot plays to win the game, so a card that costs no trick can still be a mistake.",

  fairness: "Was the shuffle fair?",
  fairnessIntro:
    "The service commits to a secret before each deal and reveals it afterwards. " +
    "Your browser can then shuffle again and compare the cards.",
  verify: "Verify the shuffle",
  verifying: "Checking…",
  couldNotVerify: "The check could not be made. Try again in a moment.",
  nothingToVerify: "There will be something to verify once a deal is finished.",
  noCrypto:
    "The shuffle cannot be checked here: browsers offer the cryptography it needs only over " +
    "HTTPS or on localhost. You can download the record and run “three58 check” on it, but that " +
    "shows only that the record agrees with itself.",
  someFailed: (numbers) => `The check failed. Deals that do not fit: ${numbers}.`,
  somePassed: (passed, all) => `Deals verified: ${passed} of ${all}. No mismatch was found.`,
  noneProven: "No mismatch was found, but no deal so far can be proved fair.",
  outcomes: {
    verified: "the secret is the promised one, and it gives the very cards that were dealt.",
    unsalted: "the cards match, but that proves nothing, as no player added to this shuffle.",
    unattended:
      "the cards match, but that proves nothing. This shuffle draws on the plays of the deal " +
      "before, and no person chose a card in it.",
    scripted: "whoever made the game chose these cards, so there is no shuffle to check.",
    afterScript:
      "the cards match, but that proves nothing. This shuffle draws on the plays of the deal " +
      "before, which the service may have had in advance, from a record.",
    promiseUnseen:
      "the cards match, but the commitment cannot be compared with the one that the previous " +
      "game promised, as this browser has no note of it.",
    brokenPromise: "the commitment is not the one that the previous game promised.",
    noSecret: "the service did not reveal its secret.",
    wrongSecret: "the secret is not the one that was promised.",
    wrongHand: "the shuffle does not give the hand that you were dealt.",
    wrongDeck: "the shuffle does not give the cards in the record.",
  },
  commitment: "Commitment",
  secret: "Secret",
  salt: "Salt",
  whatItProves: "What this proves, and what it does not",
  proves:
    "It shows that the service did not pick the cards, wherever a person added to the shuffle " +
    "after the commitment. For a first deal, someone must have joined with random text of their " +
    "own. For a later one, a person must have played a card themselves in the shuffled deal " +
    "before it. A rematch must also start from the commitment that this browser saw at the end " +
    "of the previous game.",
  limits: [
    "It hides no card from the operator, who can see every hand.",
    "The fewer choices people made in a deal, the less they added to the next shuffle.",
    "Whoever adds to the shuffle last, and knows the secret, has a choice of decks. A dishonest " +
      "service could use its bots' last cards, or a made-up player, to choose among them.",
    "This page reads the game's history from the service when you press the button. To be sure " +
      "that a commitment came first, note it before its deal and compare afterwards.",
    "An abandoned deal's secret is never revealed.",
  ],
  nextCommitment: "The commitment for the next deal:",

  record: "The record",
  recordIntro: "Every card and move of the finished deals, as a JSON file to keep or have judged.",
  download: "Download the record",
  downloading: "Fetching the record…",
  downloaded: "Sent to your browser's downloads.",
};
