// Polish, after en.js. It was written by a model, and no native speaker has read it.
// Players' deeds are in the present tense, which has no gender, and their names are never declined.

const SUITS = { C: "trefl", D: "karo", H: "kier", S: "pik" };
const RANKS = { T: "10", J: "walet", Q: "dama", K: "król", A: "as" };
const TRICKS = { one: "lewa", few: "lewy", many: "lew" };

const decimal = (value) => value.toFixed(1).replace(".", ",");

export default {
  language: "pl",
  suits: {
    clubs: SUITS.C,
    diamonds: SUITS.D,
    hearts: SUITS.H,
    spades: SUITS.S,
    no_trump: "bez atu",
    misere: "mizerka",
    pass: "pas",
  },
  card: ([suit, rank]) => `${RANKS[rank] ?? rank} ${SUITS[suit]}`,
  decimal,
  loading: "Wczytywanie…",
  couldNotLoad: "Nie udało się tego wczytać. Spróbuj za chwilę.",
  retry: "Spróbuj ponownie",

  sheet: "Tabela wyników",
  chart: "Wykres sumy punktów każdego gracza. Punkty są w tabeli poniżej.",
  deal: "Rozd.",
  dealNumber: (number) => `Rozdanie ${number}`,
  total: "Razem",
  you: "ty",
  winner: "wygrywa",
  tricksOfTarget: (tricks, target, misere) =>
    `${tricks} ${TRICKS[new Intl.PluralRules("pl").select(tricks)]}, ${misere ? "najwyżej" : "cel"} ${target}`,
  misereKey: "Strzałka to mizerka, w której każda lewa poniżej celu daje punkt.",
  sheetKey: "Punkty, a potem wzięte lewy / cel. Znak to atu rozdania; przekreślone kółko to bez atu.",
  noDeals: "Żadne rozdanie jeszcze się nie skończyło. Każde pojawi się tutaj, z powtórką.",

  replay: "Powtórka",
  scores: "Wyniki",
  trump: "Atu",
  contracts: { no_trump: "Bez atu", misere: "Mizerka" },
  dealtBy: (name) => `Rozgrywa: ${name}`,
  trickNumber: (number) => `Lewa ${number}`,
  onTable: "Na stole",
  leads: (name) => `Wychodzi ${name}.`,
  played: (name, card) => `${name} zagrywa: ${card}.`,
  playedAgain: (name, card) => `Po cofnięciu ${name} zagrywa: ${card}.`,
  playedFor: {
    clock: (name, card) => `${name} przekracza czas, więc bot zagrywa: ${card}.`,
    stand_in: (name, card) => `${name} jest poza grą, więc bot zagrywa: ${card}.`,
    claim: (name, card) => `Po zgłoszeniu reszty lew ${name} dokłada automatycznie: ${card}.`,
  },
  took: (name) => `${name} bierze lewę.`,
  previousTrick: "Poprzednia lewa",
  previousCard: "Poprzednia karta",
  nextCard: "Następna karta",
  nextTrick: "Następna lewa",
  cardsPlayed: "Zagrane karty",
  keys: "Klawisze: ← → karta, ↑ ↓ lewa, Home i End.",
  beforePlay: "Przed pierwszą lewą",
  noExchange: "W tym rozdaniu nie było wymiany.",
  gave: (giver, receiver) => `${giver} daje, ${receiver} dostaje`,
  returned: (name) => `${name} oddaje`,
  discarded: (name) => `${name} odkłada`,
  gaveNothing: (giver, receiver) => `${giver} rezygnuje z wymiany, więc ${receiver} nic nie dostaje.`,
  choseReturn: (name) => `${name} oddaje, za każde atu dowolną kartę`,
  choseOn: (name) => `${name} wybiera kontrakt z tych sześciu kart`,
  passedOn: (name) => `${name} pasuje z tymi kartami, więc rozdano od nowa`,
  kitty: "Musik",
  kittyShown: "Musik, pokazany wszystkim",
  shown: "Pokazane z musika",
  asDealt: "Ręce po rozdaniu",

  analysis: "Analiza",
  analysing: "Bot analizuje to rozdanie…",
  noAnalysis: "Analiza jest teraz niedostępna. Powtórka działa bez niej.",
  bestCard: "najlepsza karta",
  judgements: {
    forced: () => "Ruch wymuszony: nie wolno było zagrać innej karty.",
    best: () => "To była najlepsza karta.",
    fine: (card) => `Dobre zagranie. Wybór bota to ${card}, ale nie jest wyraźnie lepszy.`,
    mistake: (card, lost) =>
      lost ? `Lepszy wybór to ${card}, o około ${decimal(lost)} lewy.` : `Lepszy wybór to ${card}.`,
  },
  turnsTheGame: "To może przesądzić o grze.",
  chanceLost: (percent) => `−${percent}% szans`,
  tricksLost: "Lewy stracone wobec najlepszych kart",
  tricksTooMany: "Zbędne lewy wobec najlepszych kart",
  pointsLost: "Punkty stracone wobec najlepszych ruchów",
  notCounted: "Ruchy wykonane za gracza nie liczą się na jego niekorzyść.",
  phases: { exchange: "Wymiana", return: "Zwrot", trump: "Kontrakt", discard: "Odłożenie" },
  giftFor: (name) => `Dostaje ${name}`,
  noGift: "bez kart",
  verdicts: {
    forced: () => "Ruch wymuszony: nie było innego wyboru.",
    best: () => "Bot zrobiłby to samo.",
    fine: () => "Dobry ruch. Wybór bota nie jest wyraźnie lepszy:",
    mistake: (lost) =>
      lost ? `To kosztowało około ${decimal(lost)} punktu. Bot wybrałby:` : "Bot wybrałby:",
    undone: () => "Pas to unieważnił, więc nic to nie kosztowało.",
  },
  chosenFrom: "Karty w ręce",
  chosen: "Wybór",
  passedDeck: "Karty, na których spasowano",
  playedDeck: "Karty, którymi grano",
  notTheirs: {
    record: "Ten ruch pochodzi z zapisu, z którego utworzono grę.",
    clock: "Czas minął, więc wybrał to bot.",
    stand_in: "Gracza nie było, więc wybrał to bot.",
  },
  costliest: "Najkosztowniejsze zagrania",
  yourCostliest: "Twoje najkosztowniejsze zagrania",
  othersCostliest: "Najkosztowniejsze zagrania pozostałych",
  noMistakes: "Nie znaleziono błędu.",
  analysisNote:
    "Silny bot ocenia każdy ruch według tego, co gracz wtedy wiedział, a nie w otwarte karty. " +
    "Ruch jest błędem tylko wtedy, gdy druga symulacja wykaże stratę większą niż jej niepewność. " +
    "Bot gra o zwycięstwo, więc karta, która nie kosztuje lewy, też może być błędem.",

  fairness: "Czy tasowanie było uczciwe?",
  fairnessIntro:
    "Przed każdym rozdaniem serwis zobowiązuje się do sekretu, a po rozdaniu go ujawnia. " +
    "Twoja przeglądarka może wtedy potasować jeszcze raz i porównać karty.",
  verify: "Sprawdź tasowanie",
  verifying: "Sprawdzanie…",
  couldNotVerify: "Nie udało się sprawdzić. Spróbuj za chwilę.",
  nothingToVerify: "Będzie co sprawdzać, gdy skończy się rozdanie.",
  noCrypto:
    "Tutaj nie da się sprawdzić tasowania: przeglądarki udostępniają potrzebną kryptografię tylko " +
    "przez HTTPS lub na localhost. Możesz pobrać zapis i uruchomić na nim „three58 check”, ale to " +
    "pokaże tylko, że zapis jest spójny.",
  someFailed: (numbers) => `Sprawdzenie wykazało błąd. Niezgodne rozdania: ${numbers}.`,
  somePassed: (passed, all) => `Potwierdzone rozdania: ${passed} z ${all}. Nie ma niezgodności.`,
  noneProven: "Nie ma niezgodności, ale uczciwości żadnego rozdania nie da się jeszcze dowieść.",
  outcomes: {
    verified: "sekret jest tym obiecanym i daje dokładnie te karty, które rozdano.",
    unsalted: "karty się zgadzają, ale to niczego nie dowodzi, bo żaden gracz nie wpłynął na tasowanie.",
    unattended:
      "karty się zgadzają, ale to niczego nie dowodzi. To tasowanie zależy od zagrań z poprzedniego " +
      "rozdania, a żaden człowiek nie wybrał w nim karty.",
    scripted: "te karty wybrał twórca gry, więc nie ma tasowania do sprawdzenia.",
    afterScript:
      "karty się zgadzają, ale to niczego nie dowodzi. To tasowanie zależy od zagrań z poprzedniego " +
      "rozdania, które serwis mógł znać wcześniej z zapisu.",
    promiseUnseen:
      "karty się zgadzają, ale zobowiązania nie da się porównać z obiecanym w poprzedniej grze, " +
      "bo ta przeglądarka go nie zapisała.",
    brokenPromise: "zobowiązanie nie jest tym, które obiecano w poprzedniej grze.",
    noSecret: "serwis nie ujawnił sekretu.",
    wrongSecret: "sekret nie jest tym, który obiecano.",
    wrongHand: "tasowanie nie daje kart, które ci rozdano.",
    wrongDeck: "tasowanie nie daje kart z zapisu.",
  },
  commitment: "Zobowiązanie",
  secret: "Sekret",
  salt: "Sól",
  whatItProves: "Czego to dowodzi, a czego nie",
  proves:
    "Pokazuje, że serwis nie dobrał kart, o ile człowiek wpłynął na tasowanie po zobowiązaniu. " +
    "W pierwszym rozdaniu ktoś musiał dołączyć z własnym losowym tekstem. W kolejnych człowiek " +
    "musiał sam zagrać kartę w poprzednim tasowanym rozdaniu. Rewanż musi też zaczynać się od " +
    "zobowiązania, które ta przeglądarka widziała na końcu poprzedniej gry.",
  limits: [
    "Nie ukrywa żadnej karty przed operatorem, który widzi wszystkie ręce.",
    "Im mniej wyborów ludzie dokonali w rozdaniu, tym mniej wnieśli do następnego tasowania.",
    "Kto ostatni wpływa na tasowanie i zna sekret, ma do wyboru kilka talii. Nieuczciwy serwis " +
      "mógłby wybierać wśród nich ostatnimi kartami swoich botów albo zmyślonym graczem.",
    "Ta strona czyta historię gry z serwisu, gdy naciskasz przycisk. Aby mieć pewność, że " +
      "zobowiązanie było pierwsze, zanotuj je przed rozdaniem i porównaj potem.",
    "Sekret przerwanego rozdania nigdy nie jest ujawniany.",
  ],
  nextCommitment: "Zobowiązanie na następne rozdanie:",

  record: "Zapis gry",
  recordIntro: "Wszystkie karty i ruchy zakończonych rozdań, w pliku JSON do zachowania lub oceny.",
  download: "Pobierz zapis",
  downloading: "Pobieranie zapisu…",
  downloaded: "Plik jest w pobranych w przeglądarce.",
};
