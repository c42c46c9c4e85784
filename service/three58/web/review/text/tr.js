// Turkish, after en.js. It was written by a model, and no native speaker has read it.
// No sentence puts a suffix on a name, since its vowels are unknown.

const SUITS = { C: "sinek", D: "karo", H: "kupa", S: "maça" };
const RANKS = { T: "10", J: "vale", Q: "kız", K: "papaz", A: "as" };

const decimal = (value) => value.toFixed(1).replace(".", ",");

export default {
  language: "tr",
  suits: {
    clubs: SUITS.C,
    diamonds: SUITS.D,
    hearts: SUITS.H,
    spades: SUITS.S,
    no_trump: "kozsuz",
    misere: "mizer",
    pass: "pas",
  },
  card: ([suit, rank]) => `${SUITS[suit]} ${RANKS[rank] ?? rank}`,
  decimal,
  loading: "Yükleniyor…",
  couldNotLoad: "Yüklenemedi. Birazdan yeniden dene.",
  retry: "Yeniden dene",

  sheet: "Puan tablosu",
  chart: "Oyuncuların toplam puan grafiği. Puanlar aşağıdaki tabloda.",
  deal: "Parti",
  dealNumber: (number) => `${number}. parti`,
  total: "Toplam",
  you: "sen",
  winner: "galip",
  tricksOfTarget: (tricks, target, misere) => `${tricks} el, ${misere ? "en çok" : "hedef"} ${target}`,
  misereKey: "Ok, mizer demektir: hedefin altında kalınan her el bir puandır.",
  sheetKey: "Önce puan, sonra alınan el / hedef. Simge, partinin kozudur; çizili halka kozsuz demektir.",
  noDeals: "Henüz biten parti yok. Her parti, tekrarıyla birlikte burada görünecek.",

  replay: "İzle",
  scores: "Puanlar",
  trump: "Koz",
  contracts: { no_trump: "Kozsuz", misere: "Mizer" },
  dealtBy: (name) => `Dağıtan: ${name}`,
  trickNumber: (number) => `${number}. el`,
  onTable: "Masadaki kağıtlar",
  leads: (name) => `Eli ${name} açacak.`,
  played: (name, card) => `${name}, ${card} attı.`,
  playedAgain: (name, card) => `Geri almanın ardından ${name}, ${card} attı.`,
  playedFor: {
    clock: (name, card) => `${name} süreyi aştı; yerine bot ${card} attı.`,
    stand_in: (name, card) => `${name} masada yoktu; yerine bot ${card} attı.`,
    claim: (name, card) => `Kalan eller istendiği için ${name} adına ${card} atıldı.`,
  },
  took: (name) => `Eli ${name} aldı.`,
  previousTrick: "Önceki el",
  previousCard: "Önceki kağıt",
  nextCard: "Sonraki kağıt",
  nextTrick: "Sonraki el",
  cardsPlayed: "Oynanan kağıt sayısı",
  keys: "Tuşlar: kağıt için ← →, el için ↑ ↓, baş ve son için Home ve End.",
  beforePlay: "İlk elden önce",
  noExchange: "Bu partide kağıt çekilmedi.",
  gave: (giver, receiver) => `${giver} verdi, ${receiver} aldı`,
  returned: (name) => `${name} geri verdi`,
  discarded: (name) => `${name} ayırdı`,
  gaveNothing: (giver, receiver) => `${giver} kağıt vermemeyi seçti; ${receiver} kağıt almadı.`,
  choseReturn: (name) => `${name} geri verdi; her kozun karşılığını kendi seçti`,
  choseOn: (name) => `${name} oyunu bu altı kağıda bakarak seçti`,
  passedOn: (name) => `${name} bu kağıtlar gelince pas dedi; kağıtlar yeniden dağıtıldı`,
  kitty: "Yerdeki kağıtlar",
  kittyShown: "Herkese gösterilen yerdeki kağıtlar",
  shown: "Yerden gösterilenler",
  asDealt: "Dağıtılan kağıtlar",

  analysis: "Analiz",
  analysing: "Bot bu partiyi inceliyor…",
  noAnalysis: "Analiz şu an alınamıyor. Partiyi analizsiz de izleyebilirsin.",
  bestCard: "en iyi kağıt",
  judgements: {
    forced: () => "Zorunlu: atılabilecek başka kağıt yoktu.",
    best: () => "En iyi kağıt buydu.",
    fine: (card) => `Bu da olur. Bot ${card} atardı, ama belirgin bir fark yok.`,
    mistake: (card, lost) =>
      lost ? `En iyisi ${card} olurdu: yaklaşık ${decimal(lost)} el kayıp.` : `En iyisi ${card} olurdu.`,
  },
  turnsTheGame: "Oyunun sonucu buna bağlı olabilir.",
  chanceLost: (percent) => `kazanma şansı −%${percent}`,
  tricksLost: "En iyi kağıtlara göre kaybedilen el",
  tricksTooMany: "En iyi kağıtlara göre fazladan alınan el",
  pointsLost: "En iyi hamlelere göre kaybedilen puan",
  notCounted: "Bir oyuncunun yerine yapılan hamleler onun hanesine yazılmaz.",
  phases: { exchange: "Kağıt verme", return: "Geri verme", trump: "Oyun seçimi", discard: "Ayırma" },
  giftFor: (name) => `Alan: ${name}`,
  noGift: "kağıt yok",
  verdicts: {
    forced: () => "Zorunlu: başka seçenek yoktu.",
    best: () => "Bot da aynısını yapardı.",
    fine: () => "Bu da olur. Botun seçimi belirgin biçimde daha iyi değil:",
    mistake: (lost) =>
      lost ? `Yaklaşık ${decimal(lost)} puan kaybettirdi. Bot şunu seçerdi:` : "Bot şunu seçerdi:",
    undone: () => "Pas bunu geçersiz kıldı; bir kaybı olmadı.",
  },
  chosenFrom: "Eldeki kağıtlar",
  chosen: "Seçim",
  passedDeck: "Pas geçilen kağıtlar",
  playedDeck: "Oynanan kağıtlar",
  notTheirs: {
    record: "Bu hamle, oyunun kurulduğu kayıttan geldi.",
    clock: "Süresi dolduğu için bunu bot seçti.",
    stand_in: "Masada olmadığı için bunu bot seçti.",
  },
  costliest: "En pahalıya mal olan hamleler",
  yourCostliest: "Sana en pahalıya mal olan hamleler",
  othersCostliest: "Diğerlerinin en pahalı hamleleri",
  noMistakes: "Hata bulunmadı.",
  analysisNote:
    "Güçlü bot her hamleyi açık kağıtlara göre değil, oyuncunun o an bildiklerine göre " +
    "değerlendirir. Bir hamle, ancak ikinci bir arama hata payını aşan bir kayıp bulursa hata sayılır. " +
    "Bot oyunu kazanmak için oynar; el kaybettirmeyen bir kağıt da hata olabilir.",

  fairness: "Kağıtlar dürüst karıldı mı?",
  fairnessIntro:
    "Sunucu her partiden önce gizli bir anahtarı taahhüt eder, parti bitince de açıklar. " +
    "Tarayıcın desteyi yeniden karıp kağıtları karşılaştırabilir.",
  verify: "Karmayı doğrula",
  verifying: "Denetleniyor…",
  couldNotVerify: "Denetim yapılamadı. Birazdan yeniden dene.",
  nothingToVerify: "İlk parti bitince doğrulayabilirsin.",
  noCrypto:
    "Karma burada denetlenemiyor: tarayıcılar gereken şifreleme işlevlerini yalnızca HTTPS ya da " +
    "localhost üzerinde sunar. Kaydı indirip “three58 check” ile denetleyebilirsin; ancak bu " +
    "yalnızca kaydın kendi içinde tutarlı olduğunu gösterir.",
  someFailed: (numbers) => `Doğrulama başarısız. Tutmayan partiler: ${numbers}.`,
  somePassed: (passed, all) => `Doğrulanan parti: ${passed}/${all}. Uyuşmazlık bulunmadı.`,
  noneProven: "Uyuşmazlık bulunmadı, ancak şimdiye kadarki partilerin dürüstlüğü kanıtlanamıyor.",
  outcomes: {
    verified: "anahtar taahhüt edilenle aynı ve tam olarak dağıtılan kağıtları veriyor.",
    unsalted: "kağıtlar tutuyor, ama karmaya hiçbir oyuncu katkı vermediği için bu kanıt sayılmaz.",
    unattended:
      "kağıtlar tutuyor, ama bu kanıt sayılmaz. Bu karma önceki partinin hamlelerine dayanır; " +
      "o partide hiçbir kağıdı bir insan seçmedi.",
    scripted: "bu kağıtları oyunu kuran seçti; denetlenecek bir karma yok.",
    afterScript:
      "kağıtlar tutuyor, ama bu kanıt sayılmaz. Bu karma önceki partinin hamlelerine dayanır; " +
      "sunucu onları bir kayıttan önceden öğrenmiş olabilir.",
    promiseUnseen:
      "kağıtlar tutuyor, ama önceki oyunda verilen taahhüt bu tarayıcıda kayıtlı olmadığı için " +
      "onunla karşılaştırma yapılamıyor.",
    brokenPromise: "taahhüt, önceki oyunda verilenle aynı değil.",
    noSecret: "sunucu anahtarını açıklamadı.",
    wrongSecret: "anahtar taahhüt edilenle aynı değil.",
    wrongHand: "karma, sana dağıtılan kağıtları vermiyor.",
    wrongDeck: "karma, kayıttaki kağıtları vermiyor.",
  },
  commitment: "Taahhüt",
  secret: "Gizli anahtar",
  salt: "Oyuncuların katkısı (salt)",
  whatItProves: "Neyi kanıtlar, neyi kanıtlamaz?",
  proves:
    "Taahhütten sonra bir insan karmaya katkı verdiyse, kağıtları sunucunun seçmediğini " +
    "gösterir. İlk parti için birinin oyuna kendi rastgele metniyle katılmış olması gerekir. " +
    "Sonrakiler için, karılmış olan önceki partide bir insanın kendi eliyle kağıt atmış olması " +
    "gerekir. Rövanş ayrıca, bu tarayıcının önceki oyunun sonunda gördüğü taahhütle başlamalıdır.",
  limits: [
    "Sunucuyu işletenden hiçbir kağıdı gizlemez; o, herkesin kağıtlarını görebilir.",
    "İnsanlar bir partide ne kadar az seçim yaptıysa, sonraki karmaya katkıları o kadar azdır.",
    "Karmaya son katkıyı veren, anahtarı da biliyorsa desteler arasından seçim yapabilir. Hileli " +
      "bir sunucu bunun için botlarının son kağıtlarını ya da uydurma bir oyuncuyu kullanabilir.",
    "Bu sayfa oyunun geçmişini, düğmeye bastığında sunucudan okur. Taahhüdün önceden " +
      "verildiğinden emin olmak için onu partiden önce not edip sonra karşılaştır.",
    "Yarıda bırakılan partinin anahtarı hiç açıklanmaz.",
  ],
  nextCommitment: "Sonraki partinin taahhüdü:",

  record: "Oyun kaydı",
  recordIntro: "Biten partilerin bütün kağıtları ve hamleleri, JSON dosyası olarak.",
  download: "Kaydı indir",
  downloading: "Kayıt alınıyor…",
  downloaded: "Tarayıcının indirilenlerine gönderildi.",
};
