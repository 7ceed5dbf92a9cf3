import pytest

from proactive_schemas import Activity
from proactive_sensor.privacy import Privacy
from proactive_sensor.watchers.sight import Sight
from proactive_sensor.windows.sentences import describe


def screened(app, title, url="", **rules):
    return Privacy(**rules).screen(describe(Sight(app, title, url)))


@pytest.mark.parametrize(
    ("app", "title"),
    [
        ("firefox", "Page — Mozilla Firefox Private Browsing"),
        ("firefox", "Page - Mozilla Firefox (Private Browsing)"),
        ("firefox.exe", "Page — Mozilla Firefox Privater Modus"),
        ("firefox.exe", "Page – Mozilla Firefox Privater Modus"),
        ("firefox", "Page — Navigation privée de Mozilla Firefox"),
        ("firefox", "Page — Pori Preifat Mozilla Firefox"),
        ("firefox", "Page — Mozilla Firefox 隐私浏览"),
        ("firefox", "Page — Firefox Developer Edition Private Browsing"),
        ("firefox", "Mozilla Firefox Private Browsing"),
        ("Firefox", "Page — Private Browsing"),
        ("Firefox", "Page — Navegación privada"),
        ("Firefox", "Page — プライベートブラウジング"),
        ("chrome.exe", "Page - Google Chrome (Incognito)"),
        ("chrome.exe", "Page – Google Chrome (Inkognito)"),
        ("chrome.exe", "Page - Google Chrome (Modo anônimo)"),
        ("chrome.exe", "Page - Google Chrome（无痕模式）"),
        ("chrome.exe", "Page - Google Chrome (Режим инкогнито)"),
        ("chrome.exe", "Page (Incognito) - Google Chrome"),
        ("chrome.exe", "New Incognito Tab - Google Chrome"),
        ("Google Chrome", "Page - Chrome (시크릿 모드)"),
        ("msedge.exe", "Page - [InPrivate] - Microsoft\u200b Edge"),
        ("msedge.exe", "Page - Microsoft\u200b Edge (InPrivate)"),
        ("brave", "Page - Brave (Private)"),
        ("Safari", "Page, Private Browsing"),
        ("Tor Browser", "Page"),
        ("firefox.exe", "Page — Tor Browser"),
        ("unknown-fork", "Page — Private Browsing"),
        ("1Password.exe", "Page"),
        ("org.keepassxc.KeePassXC", "Page"),
        ("Bitwarden", ""),
        ("Passwords", "All"),
        ("pinentry-gtk-2", ""),
        ("mono", "Vault.kdbx - KeePass"),
        ("firefox", "Vaults | Bitwarden Web vault — Mozilla Firefox"),
        ("firefox", "Extension: (Bitwarden Password Manager) - Bitwarden — Mozilla Firefox"),
        ("kitty", "pass show bank/main"),
    ],
)
def test_private_windows_and_password_managers_are_hidden(app, title):
    assert Privacy().hides(app, title, "")
    assert Privacy().screen(Activity(source="window", text="Saw it", app=app, title=title)) is None


@pytest.mark.parametrize(
    "url",
    ["https://my.1password.com/vaults", "chrome://password-manager/passwords", "about:logins"],
)
def test_web_vaults_are_hidden(url):
    assert Privacy().hides("chrome", "Page", url)


@pytest.mark.parametrize(
    ("app", "title", "url"),
    [
        ("firefox", "How incognito mode works — Mozilla Firefox", ""),
        ("firefox", "Private class fields - JavaScript — Mozilla Firefox", ""),
        ("Firefox", "Download — Mozilla Firefox", ""),
        ("Safari", "Release notes for Mozilla Firefox 130", ""),
        ("firefox", "1Password vs Bitwarden - Google Search — Mozilla Firefox", ""),
        ("Code", "bitwarden.py - importers - Visual Studio Code", ""),
        ("Code", "login.py - billing - Visual Studio Code", ""),
        ("Code", "cancer.py - models - Visual Studio Code", ""),
        ("kitty", "~/code/bank: pytest tests/test_login.py", ""),
        ("firefox", "Health checks in Kubernetes", "https://kubernetes.io/docs/health/"),
        ("firefox", "Symptoms of a memory leak", "https://example.com/leaks"),
        ("firefox", "Invoices | Stripe Documentation", "https://docs.stripe.com/api/invoices"),
        ("firefox", "Invoices | Stripe Documentation — Mozilla Firefox", ""),
        ("firefox", "actions/checkout", "https://github.com/actions/checkout"),
        ("firefox", "login.py at main", "https://github.com/a/b/blob/main/login/login.py"),
        ("firefox", "git-checkout", "https://git-scm.com/docs/git-checkout"),
        ("firefox", "Sign in with Apple", "https://developer.apple.com/sign-in-with-apple/"),
        ("firefox", "OAuth 2.0", "https://oauth.net/2/"),
        ("firefox", "Django login", "https://realpython.com/django-user-management/"),
        ("firefox", "Riverbank Computing", "https://www.riverbankcomputing.com/software/pyqt/"),
        ("firefox", "x", "https://www.google.com/search?q=django+login+redirect"),
        ("firefox", "x", "https://www.google.com/search?q=sklearn+breast+cancer+dataset"),
        ("firefox", "How we scaled Slack — Mozilla Firefox", ""),
    ],
)
def test_ordinary_work_passes_untouched(app, title, url):
    assert not Privacy().hides(app, title, url)
    activity = describe(Sight(app, title, url))
    assert Privacy().screen(activity) == activity


@pytest.mark.parametrize(
    ("app", "title", "url", "kind"),
    [
        ("Slack", "Zelda (DM) - Harbour - Slack", "", "messages"),
        ("Discord.exe", "@Zelda - Discord", "", "messages"),
        ("org.telegram.desktop", "Zelda", "", "messages"),
        ("OUTLOOK.EXE", "Re: Zelda - Message (HTML)", "", "messages"),
        ("unlisted", "Zelda - Mozilla Thunderbird", "", "messages"),
        ("firefox", "Re: Zelda - sam@example.com - Gmail — Mozilla Firefox", "", "messages"),
        ("firefox", "Zelda", "https://www.linkedin.com/messaging/thread/2", "messages"),
        ("firefox", "x", "https://mail.google.com/mail/u/0/?q=Zelda", "messages"),
        ("firefox", "Zelda", "https://login.microsoftonline.com/common", "sign-in"),
        ("firefox", "Zelda", "https://example.com/a?client_id=1&redirect_uri=x", "sign-in"),
        ("firefox", "Zelda", "https://github.com/login", "sign-in"),
        ("firefox", "Sign in to Zelda — Mozilla Firefox", "", "sign-in"),
        ("firefox", "Login | Zelda — Mozilla Firefox", "", "sign-in"),
        ("chrome.exe", "example.com/oauth/Zelda?code=1 - Google Chrome", "", "sign-in"),
        ("firefox", "Zelda", "https://secure.chase.com/web/dashboard", "money"),
        ("firefox", "Zelda", "https://www.zeldabank.co.uk/home", "money"),
        ("firefox", "Zelda", "https://github.com/settings/billing", "money"),
        ("firefox", "Zelda", "https://github.com/organizations/zelda/settings/billing", "money"),
        ("Acrobat", "Zelda_tax_return_2025.pdf", "", "money"),
        ("Zelda Bank", "", "", "money"),
        ("Sparkasse", "Zelda", "", "money"),
        ("Tinder", "Zelda", "", "messages"),
        ("Calendar", "Therapy with Zelda", "", "health"),
        ("firefox", "Zelda Rückenschmerzen - Google Suche", "", "health"),
        ("firefox", "Zelda", "https://mychart.example.org/visits", "health"),
        ("firefox", "MyChart - Zelda — Mozilla Firefox", "", "health"),
        ("firefox", "x", "https://www.google.com/search?q=Zelda+sertraline+dose", "health"),
        ("firefox", "Zelda 糖尿病怎么办_百度搜索", "", "health"),
        ("firefox", "Zelda", "https://school.instructure.com/courses/4/grades", "grades"),
        ("firefox", "Grades for Zelda: Algebra — Mozilla Firefox", "", "grades"),
    ],
)
def test_sensitive_pages_are_reduced_to_their_kind(app, title, url, kind):
    activity = screened(app, title, url)
    assert activity.category == kind
    assert "zelda" not in activity.model_dump_json().lower()
    assert (activity.title, activity.url, activity.query) == (None, None, None)


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("She searches for 'Zelda hiv test'.", "health"),
        ("She opens Zelda's bank statement.", "money"),
        ("She reads an email from Zelda.", "messages"),
        ("She edits 'email_filter.py'.", None),
    ],
)
def test_a_trace_is_judged_by_its_sentence(sentence, kind):
    activity = Privacy().screen(Activity(source="trace", text=sentence))
    assert activity.category == kind
    assert "Zelda" not in activity.text


def test_a_kind_can_be_reported_in_full():
    page = ("firefox", "Insulin", "https://www.nhs.uk/medicines/insulin/")
    assert screened(*page, reduce=["money"]).title == "Insulin"


def test_allowing_one_kind_does_not_let_another_through():
    page = ("firefox", "Your biopsy results", "https://mail.example.com/1")
    assert screened(*page, reduce=["health"]).category == "health"


@pytest.mark.parametrize(
    ("entry", "app", "title", "url", "hidden"),
    [
        ("Visual Studio Code", "Code.exe", "a.py", "", True),
        ("code.exe", "Code", "a.py", "", True),
        ("example.com", "firefox", "Page", "https://shop.example.com/a", True),
        ("https://www.example.com/", "firefox", "Page", "https://example.com/a", True),
        ("*.example.com", "firefox", "Page", "https://a.example.com", True),
        ("example.com", "firefox", "Page", "https://notexample.com/", False),
        ("github.com/acme", "firefox", "Page", "https://github.com/acme/x", True),
        ("github.com/acme", "firefox", "Page", "https://github.com/other/x", False),
        ("reddit.com", "firefox", "Otters - Reddit — Mozilla Firefox", "", True),
        ("Acme Corp", "Code", "a.py - acme_corp", "", True),
        ("acme corp", "firefox", "Page", "https://example.com/?q=Acme%20Corp", True),
        ("acme", "Code", "AcmeClient.java", "", True),
        ("Zoë", "Word", "Letter to ZOE", "", True),
        ("art", "Word", "Getting started", "", False),
        ("秘密", "Word", "我的秘密计划", "", True),
        ("c++", "Word", "Notes on C++", "", True),
        (" ", "Word", "Anything at all", "", False),
        ("-", "Word", "Anything - at all", "", False),
    ],
)
def test_exclusions(entry, app, title, url, hidden):
    assert Privacy([entry]).hides(app, title, url) is hidden


def test_the_rules_apply_to_any_sense():
    command = "deploy --token abc123xyz"
    details = {"command": command, "password": "swordfish", "status": 1.0}
    shell = Activity(source="shell", text=f"Ran {command}", details=details)
    masked = Privacy().screen(shell)
    assert masked.text == "Ran deploy --token [secret]"
    assert masked.details == {
        "command": "deploy --token [secret]",
        "password": "[secret]",
        "status": 1.0,
    }
    assert Privacy(["swordfish"]).screen(shell) is None
    assert Privacy().screen(Activity(source="trace", text="The user opens 1Password.")) is None
