"""The senses beyond the desktop, and offers on a phone. Each is off until it is turned on."""

from ipaddress import ip_address

from pydantic import Field, SecretStr, field_validator

from proactive_runtime.settings.section import Section, UserPath
from proactive_runtime.settings.tools import OFF, ServiceAddress


class ShellSense(Section):
    enabled: bool = False
    """Report the commands of shells that have run `proactive hook`."""


class CalendarSense(Section):
    enabled: bool = False
    """Report events that are near, and clashes, from the calendars in `[tools.calendar]`."""
    lead_minutes: float = Field(default=10, ge=1, le=240)
    """How long before its start an event is reported."""
    refresh_seconds: float = Field(default=120, ge=0.05, le=3600)
    """How often the calendars are read."""


class PhoneSense(Section):
    enabled: bool = False
    """Take notifications, places, readings and media over HTTP. See `proactive phone`."""
    host: str = "127.0.0.1"
    """The IP address to listen on. A phone needs this machine's, best on a private VPN."""
    port: int = Field(default=0, ge=0, le=65_535)
    """With 0, a free port is chosen and kept."""
    certificate: UserPath | None = None
    """A PEM file with a certificate and its private key, to serve HTTPS."""
    per_minute: int = Field(default=60, ge=1, le=6000)
    """How many requests are taken in a minute."""

    @field_validator("host")
    @classmethod
    def _ip_address(cls, host: str) -> str:
        try:
            return str(ip_address("127.0.0.1" if host == "localhost" else host.strip()))
        except ValueError:
            raise ValueError('give an IP address of this machine, such as "100.64.0.7"') from None


class AudioSense(Section):
    enabled: bool = False
    """Transcribe speech on this machine. Needs the `audio` extra and ffmpeg."""
    folder: UserPath | None = None
    """A folder whose new recordings are transcribed. They are never changed or deleted."""
    microphone: str | None = None
    """A microphone to listen to all the time: "default", or FORMAT:DEVICE as ffmpeg names it."""
    model: str = "openai/whisper-base"
    """A Whisper repository on Hugging Face, a folder with a copy of one, or a whisper.cpp file."""
    language: str = Field(default="auto", pattern=r"^(auto|[a-z]{2,3})$")
    """The spoken language, such as "en" or "de". With "auto", it is detected."""


class VisionSense(Section):
    enabled: bool = False
    """Describe pictures and video. Needs the `vision` extra, and ffmpeg for video and cameras."""
    folder: UserPath | None = None
    """A folder whose new pictures and videos are described. They are never changed or deleted."""
    camera: str | None = None
    """A camera to look through: "default", or FORMAT:DEVICE as ffmpeg names it."""
    screenshots: bool = False
    """Look at the screen, except while the window in front is private or excluded."""
    interval_seconds: float = Field(default=60, ge=0.05, le=3600)
    """How often the camera and the screen are looked at. An unchanged scene is not described."""
    base_url: ServiceAddress = OFF
    """An OpenAI-compatible endpoint that is sent the pictures. With "none", `local_model` runs."""
    name: str | None = None
    """The model's name at `base_url`. Unset, the first that the server lists."""
    api_key: SecretStr | None = None
    """The key, if the endpoint wants one."""
    timeout: float = Field(default=300, gt=0, le=3600)
    """Seconds to wait for one picture's description."""
    local_model: str = "HuggingFaceTB/SmolVLM-256M-Instruct"
    """A SmolVLM repository on Hugging Face, or a folder with a copy of one."""


class SenseSettings(Section):
    shell: ShellSense = ShellSense()
    calendar: CalendarSense = CalendarSense()
    phone: PhoneSense = PhoneSense()
    audio: AudioSense = AudioSense()
    vision: VisionSense = VisionSense()


class NtfySettings(Section):
    url: ServiceAddress = OFF
    """An ntfy server that offers and results are pushed through, or "none". It can read them."""
    token: SecretStr | None = None
    """An access token, if the server wants one."""
    always: bool = False
    """Push while you are at the desktop too."""
