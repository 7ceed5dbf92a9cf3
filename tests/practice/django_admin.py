"""Django's admin, with only Django's own applications: `python django_admin.py DATABASE PORT`.

Every visitor is the same editor, as on a test copy with its login turned off.
"""

import sys

import django
from django.conf import settings

MODELS = ("group", "site", "redirect")
urlpatterns = []


def as_editor(respond):
    def middleware(request):
        from django.contrib.auth.models import User

        request.user = User.objects.get(username="editor")
        return respond(request)

    return middleware


def configure(database):
    contrib = ("admin", "auth", "contenttypes", "sessions", "messages", "staticfiles", "sites")
    processors = [
        "django.template.context_processors.request",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
    ]
    settings.configure(
        DEBUG=True,
        SECRET_KEY="only for tests",
        ROOT_URLCONF=__name__,
        STATIC_URL="/static/",
        INSTALLED_APPS=[f"django.contrib.{name}" for name in (*contrib, "redirects")],
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": database}},
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            f"{__name__}.as_editor",
            "django.contrib.messages.middleware.MessageMiddleware",
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "OPTIONS": {"context_processors": processors},
            }
        ],
    )
    django.setup()


def main(database, port):
    configure(database)
    from django.contrib import admin
    from django.contrib.auth.models import Permission, User
    from django.contrib.staticfiles.views import serve
    from django.core.management import call_command
    from django.urls import path
    from django.views.decorators.cache import cache_control

    call_command("migrate", verbosity=0)
    editor, _ = User.objects.get_or_create(username="editor", is_staff=True)
    editor.user_permissions.set(Permission.objects.filter(content_type__model__in=MODELS))
    urlpatterns.append(path("admin/", admin.site.urls))
    urlpatterns.append(path("static/<path:path>", cache_control(max_age=3600)(serve)))
    call_command("runserver", f"127.0.0.1:{port}", use_reloader=False, use_static_handler=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
