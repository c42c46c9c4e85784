"""A person at the web table, who knows only what the page shows."""

from importlib.resources import files

from tests.support.processes import eventually

_TEXTS = files("three58") / "web" / "text"
LANGUAGES = sorted({file.name.removesuffix(".js") for file in _TEXTS.iterdir()} - {"languages"})
FOR_ANYONE = {"THREE58_API_KEYS": "", "THREE58_BOT_DELAY_MS": 0}
# The pauses that let people follow a game would make these tests take minutes, and so would the
# lookout's five seconds.
HURRY = """
const wait = setTimeout;
const shorter = { 300: 10, 600: 10, 1100: 10, 1200: 10, 5000: 1000 };
window.setTimeout = (action, ms) => wait(action, shorter[ms] ?? ms);
"""
SMALL_AND_STILL = {"viewport": {"width": 800, "height": 640}, "reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "locale": "en"}
NEXT_STEP = """() => {
  const { phase, onTurn } = document.getElementById("table").dataset;
  const { kind } = document.getElementById("panel").dataset;
  if (document.getElementById("continue")) return `read ${kind}`;
  if (document.getElementById("ready")) return "ready";
  return (onTurn === "true" || phase === "finished") && phase;
}"""
# In one step, since a recap goes by itself once the reader's clock starts.
READ_ON = """() => {
  if (document.querySelector("#table.settling #continue")) return false;
  document.getElementById("continue")?.click();
  return true;
}"""
# Notes when each text came and went in the parts of the page that match, by the page's own clock.
TIME_TEXTS = """selector => {
  window.spells = [];
  const look = () => {
    const parts = [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
    const [texts, now] = [parts.map((part) => part.textContent), performance.now()];
    for (const spell of spells) if (!texts.includes(spell.text)) spell.ms ??= now - spell.since;
    const open = spells.filter(({ ms }) => ms === undefined).map(({ text }) => text);
    for (const text of texts) if (!open.includes(text)) spells.push({ text, since: now });
  };
  const everything = { subtree: true, childList: true, attributes: true };
  new MutationObserver(look).observe(document, everything);
}"""
SAVE_SEAT = """seat => {
  const saved = JSON.parse(localStorage.getItem("three58.seats")) ?? [];
  const others = saved.filter(({ token }) => token !== seat.token);
  localStorage.setItem("three58.seats", JSON.stringify([seat, ...others]));
}"""


def cards(text):
    """`cards("S:AK H:2")` is SA, SK and H2."""
    return [group[0] + rank for group in text.split() for rank in group[2:]]


# With spades as trump, seat 0 beats its target however it plays, and so must give in the next deal.
STRONG_FIRST_SEAT = {
    "hands": [
        cards("S:56789TJQKA D:2345 C:23"),
        cards("S:23 H:23456 D:6789 C:45678"),
        cards("S:4 H:789TJQ D:TJQK C:9TJQK"),
    ],
    "kitty": cards("H:KA D:A C:A"),
}
# Then, whatever seat 0 gives the new dealer, the kitty has a higher card than the one returned.
ACES_IN_THE_KITTY = {
    "hands": [
        cards("D:23456789 C:23456789"),
        cards("D:QK C:TJ H:234567 S:89TJQK"),
        cards("D:TJ C:QK H:89TJQK S:234567"),
    ],
    "kitty": cards("C:A D:A H:A S:A"),
}


def before_two_gifts(api, rules=(), **body):
    """A game of three people in which seat 0 is about to give to both of the others."""
    rules = {"first_dealer": "first_seat", "twelve_wins": False, "deals": 2, **dict(rules)}
    script = [STRONG_FIRST_SEAT, ACES_IN_THE_KITTY]
    for seed in range(20):
        table = api.create(seed, rules=rules, scripted_deals=script, **body)
        table.send(0, "trump", {"suit": "spades"})
        if table.play(until=lambda game: game["deal"] == 2)["phase"] == "trump":
            table.send(1, "trump", {"suit": "clubs"})  # under rules that exchange afterwards
        if len(table.view(0)["you"]["gifts_due"]) == 2:
            return table
    raise AssertionError("no seed leaves two seats down")


class Visitor:
    def __init__(self, browser, hurried=True, **context):
        self.context = browser.new_context(**SMALL_AND_STILL | context)
        self.context.set_default_timeout(45_000)
        if hurried:
            self.context.add_init_script(HURRY)
        self.has_touch = context.get("has_touch")
        self.errors = []
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        return page

    def join(self, link, name):
        self.page.goto(link)
        self.page.fill("#name", name)
        self.page.click("#join")
        self.page.wait_for_selector("#seat-you .plate")

    def resume(self, table, seat):
        """Come back to a game that this browser has saved, beside any others that it has."""
        self.page.goto(table.api.url)
        self.page.evaluate(SAVE_SEAT, {"id": table.id, "token": table.token(seat)})
        self.page.reload()
        self.page.click(f".saved-game[data-game='{table.id}']")
        self.page.wait_for_selector("#seat-you .plate")

    def hand(self):
        return self.page.eval_on_selector_all("#hand button", "all => all.map(b => b.dataset.card)")

    def time_texts(self, selector):
        self.page.evaluate(TIME_TEXTS, selector)

    def time_shown(self, words):
        """In milliseconds, once a text that `time_texts` watches has come and gone."""
        spell = "words => spells.find(({ text, ms }) => text.includes(words) && ms !== undefined)"
        return eventually(lambda: self.page.evaluate(spell, words), 45)["ms"]

    def step_due(self):
        """What the page asks for now, if anything."""
        return self.page.evaluate(NEXT_STEP)

    def next_step(self):
        for _ in range(3_000):
            if step := self.step_due():
                return step
            self.page.wait_for_timeout(15)
        raise AssertionError(f"nothing to do at: {self.page.inner_text('body')} {self.errors}")

    def press(self, selector):
        """The first match, by touch if the device has it."""
        target = self.page.locator(selector).first
        target.tap() if self.has_touch else target.click()

    def take(self, step):
        if step == "play":
            self.press("#hand .legal >> nth=-1")
        elif step == "trump":
            self.press("#trump-spades")
        elif step in ("exchange", "return", "discard"):
            self.choose_cards()
            self.press("#confirm")
        elif step == "ready":
            self.press("#ready")
        elif self.has_touch:
            self.press("#continue")
        else:
            while not self.page.evaluate(READ_ON):
                self.page.wait_for_timeout(15)

    def choose_cards(self):
        for _ in range(self.page.locator("#panel .gap").count()):
            self.press('#hand .legal[aria-pressed="false"]')

    def play_until(self, wanted):
        """The steps taken on the way."""
        taken = []
        while (step := self.next_step()) != wanted:
            assert step != "finished"
            self.take(step)
            taken.append(step)
        return taken

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
