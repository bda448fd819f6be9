"""What a host can set. Each setting is a flag of `barpoint serve` and a BARPOINT_… environment variable."""

from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


def default_database() -> str:
    return f"sqlite:///{user_data_path('barpoint', appauthor=False) / 'barpoint.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BARPOINT_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    database: str = Field(default_factory=default_database)
    broker: str | None = None
    min_turn_seconds: int = Field(10, ge=1, le=3600)
    no_rate_limits: bool = False
    club_name: str = Field("Barpoint", min_length=1, max_length=60)
    closed_registration: bool = False
    public_url: str | None = None
    trusted_proxy: str | None = None
    engine_workers: int | None = Field(None, ge=1, le=64)

    @field_validator("broker")
    @classmethod
    def _is_redis(cls, url: str | None) -> str | None:
        if url and urlsplit(url).scheme not in ("redis", "rediss"):
            raise ValueError("it must start with redis:// or rediss://")
        return url

    @field_validator("public_url")
    @classmethod
    def _is_origin(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.netloc or parts.path.strip("/"):
            raise ValueError("it must be an address with no path, such as https://club.example")
        return f"{parts.scheme}://{parts.netloc}"
