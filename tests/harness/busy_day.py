"""A seeded, busy eight-hour day as an ActivityWatch export of about 4,000 raw events."""

import json
import random
from datetime import UTC, datetime
from urllib.parse import quote_plus

from tests.harness.recording import Recording

START = datetime(2026, 3, 11, 9, tzinfo=UTC)
HOURS = 8
# Minutes into the day, what happens, and for how many minutes.
BREAKS = [(50, "away", 4), (95, "call", 30), (150, "away", 6), (205, "away", 50)]
BREAKS += [(300, "away", 3), (350, "away", 27), (430, "away", 5)]
ACTIVE_HOURS = HOURS - sum(minutes for _, kind, minutes in BREAKS if kind == "away") / 60

PROJECTS = {
    "parcel-api": "routes.py models.py rates.py test_rates.py labels.py worker.py README.md",
    "depot-web": "App.tsx Table.tsx useOrders.ts Table.test.tsx vite.config.ts theme.css",
    "route-solver": "main.rs graph.rs heap.rs bench.rs Cargo.toml",
}
COMMANDS = {"parcel-api": "pytest -x", "depot-web": "npm test", "route-solver": "cargo test"}
PROBLEMS = [
    "sqlalchemy DetachedInstanceError instance not bound to session",
    "react useEffect runs twice on mount",
    "rust cannot borrow as mutable more than once",
    "docker compose container cannot resolve host name",
    "vite build out of memory heap limit",
    "celery task stuck in pending state",
    "typescript type is not assignable to never",
    "postgres deadlock detected on concurrent update",
    "nginx 502 bad gateway upstream closed connection",
    "git rebase conflict keeps coming back",
]
MANUALS = {
    "docs.sqlalchemy.org/en/20/orm": ("SQLAlchemy", "Session Basics,Cascades,Loading,Events,Joins"),
    "react.dev/reference/react": ("React", "useMemo,useReducer,Suspense,useTransition,memo"),
    "doc.rust-lang.org/book": ("The Rust Book", "Lifetimes,Traits,Smart Pointers,Closures,Threads"),
    "kubernetes.io/docs/concepts": ("Kubernetes", "Pods,Services,Ingress,Probes,Jobs,Volumes"),
    "redis.io/docs/develop": ("Redis", "Streams,Sorted Sets,Pipelining,Transactions,Eviction"),
}
RIVALS = ["Sentry Rollbar Bugsnag", "Meilisearch Typesense Algolia", "Render Railway Heroku"]
CHANNELS = ["general", "backend", "releases", "support", "random"]
VIDEOS = ["Ten minute noodles", "The longest bridge", "Restoring a hand plane", "Goals of the week"]


def busy_day(seed=0):
    """The export, as the dictionary that ActivityWatch writes."""
    return _Day(random.Random(seed)).play().export()


def write_busy_day(path, seed=0):
    path.write_text(json.dumps(busy_day(seed)), encoding="utf-8")
    return path


class _Day:
    def __init__(self, chance):
        self.chance = chance
        self.day = Recording(START.timestamp())
        self.project = "parcel-api"

    def play(self):
        episodes = {self.code: 12, self.loop: 3, self.chat: 4, self.look_up: 3, self.stuck: 1}
        episodes |= {self.study: 1, self.review: 1, self.shop: 0.4, self.idle: 0.8, self.hide: 0.5}
        breaks, present_since = list(BREAKS), self.day.clock
        while (minute := (self.day.clock - START.timestamp()) / 60) < HOURS * 60:
            if not breaks or minute < breaks[0][0]:
                self.chance.choices(list(episodes), list(episodes.values()))[0]()
                continue
            _, kind, minutes = breaks.pop(0)
            if kind == "call":
                self.day.window("zoom", "Zoom Meeting", minutes * 60)
                continue
            self.day.add(
                "afk", {"status": "not-afk"}, self.day.clock - present_since, present_since
            )
            for share in (0.5, 0.8):  # the watcher's records overlap
                self.day.add("afk", {"status": "afk"}, minutes * 60 * share)
            self.day.afk(minutes * 60)
            present_since = self.day.clock
        self.day.add("afk", {"status": "not-afk"}, self.day.clock - present_since, present_since)
        return self.day

    def seconds(self, typical):
        return round(typical * self.chance.lognormvariate(0, 0.5), 3)

    def file(self):
        return self.chance.choice(PROJECTS[self.project].split())

    def edit(self, file):
        """Saving takes the unsaved mark off the title, and typing puts it back."""
        for turn in range(self.chance.randint(2, 9)):
            self.day.edit(file, self.project, self.seconds(8), mark="● " * (turn % 2))
        for _ in range(self.chance.choice([0, 0, 1, 2])):
            self.day.window("Code", f"{self.file()} - {self.project} - Visual Studio Code", 1.2)

    def run(self, command):
        for spinner in "⠋⠙⠹⠸⠼⠴⠦⠧"[: self.chance.randint(4, 8)]:
            self.day.window(
                "kitty", f"{spinner} ~/code/{self.project}: {command}", self.seconds(1.6)
            )

    def code(self):
        if self.chance.random() < 0.08:
            self.project = self.chance.choice(list(PROJECTS))
        for _ in range(self.chance.randint(1, 4)):
            self.edit(self.file())
        if self.chance.random() < 0.3:
            self.run(self.chance.choice(["git status", "git diff", "git commit", "make lint"]))

    def loop(self):
        file = self.file()
        for _ in range(self.chance.randint(2, 5)):
            self.edit(file)
            self.run(COMMANDS[self.project])

    def chat(self):
        for unread, channel in enumerate(self.chance.sample(CHANNELS, 3), 1):
            self.day.window("Slack", f"({unread}) {channel} (Channel) - Slack", self.seconds(8))

    def look_up(self, terms=None):
        terms = terms or " ".join(self.chance.choice(PROBLEMS).split()[:4])
        self.day.search(terms, self.seconds(4))
        number = self.chance.randrange(10**7)
        address = f"https://stackoverflow.com/questions/{number}/{quote_plus(terms)}"
        self.day.page(f"{terms.capitalize()} - Stack Overflow", address, self.seconds(25))

    def stuck(self):
        words = self.chance.choice(PROBLEMS).split()
        for extra in self.chance.sample(["fix", "why", "example", "workaround", "cause"], 4):
            self.chance.shuffle(words)
            self.look_up(" ".join([*words[:-1], extra]))

    def study(self):
        site, (name, chapters) = self.chance.choice(list(MANUALS.items()))
        for chapter in self.chance.sample(chapters.split(","), self.chance.randint(2, 5)):
            address = f"https://{site}/{chapter.lower().replace(' ', '-')}"
            self.day.page(f"{chapter} — {name} documentation", address, self.seconds(35))

    def review(self):
        branch, name = (
            self.chance.choice(["speed-up", "cleanup", "paging"]),
            f"example/{self.project}",
        )
        address = f"https://github.com/{name}/compare/main...{branch}"
        self.day.page(f"Comparing main...{branch} · {name}", address, self.seconds(50))

    def shop(self):
        rivals = self.chance.choice(RIVALS).split()
        self.day.search(" vs ".join(rivals), self.seconds(8))
        for rival in rivals:
            address = f"https://{rival.lower()}.example/pricing"
            self.day.page(f"Pricing | {rival}", address, self.seconds(30))

    def idle(self):
        video = self.chance.choice(VIDEOS)
        address = f"https://www.youtube.com/watch?v={VIDEOS.index(video)}"
        self.day.page(f"{video} - YouTube", address, self.seconds(90))

    def hide(self):
        self.day.window("KeePassXC", "Work.kdbx - KeePassXC", self.seconds(8))
        suffix = "Mozilla Firefox Private Browsing"
        self.day.page("Flats to rent", "https://flats.example/", self.seconds(30), suffix)
