"""What a host can set. Each setting is a flag of `barpoint serve` and a BARPOINT_… environment variable."""

from ipaddress import ip_address, ip_network
from pathlib import Path
from unicodedata import category
from urllib.parse import SplitResult, quote, urlsplit

from platformdirs import user_data_path
from pydantic import Field, FilePath, SecretStr, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from barpoint.club.domains import domain_in
from barpoint.club.push_addresses import is_host
from barpoint.engine.value import EngineChoice

LONGEST_CLUB_NAME = 60
_PORT = 8000


def default_database() -> str:
    return "sqlite:///" + quote(str(user_data_path("barpoint", appauthor=False) / "barpoint.db"))


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BARPOINT_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(_PORT, ge=0, le=65535)
    database: str = Field(default_factory=default_database)
    broker: str | None = None
    min_turn_seconds: int = Field(10, ge=1, le=3600)
    no_rate_limits: bool = False
    club_name: str = Field("Barpoint", min_length=1, max_length=LONGEST_CLUB_NAME)
    closed_registration: bool = False
    members_only: bool = False
    public_url: str | None = None
    trusted_proxy: str | None = None
    domain: str | None = None
    http_port: int = Field(80, ge=1, le=65535)
    https_port: int = Field(443, ge=1, le=65535)
    acme_directory: str | None = None
    acme_root: FilePath | None = None
    engine: EngineChoice = "auto"
    engine_workers: int | None = Field(None, ge=1, le=64)
    no_auto_review: bool = False
    push_hosts: str | None = None
    public_metrics: bool = False
    backups: Path | None = None
    no_backups: bool = False
    oidc_issuer: str | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: SecretStr | None = None
    oidc_name: str | None = Field(None, max_length=60)
    oidc_trust_all: bool = False
    no_passwords: bool = False

    @property
    def registration_open(self) -> bool:
        return not (self.closed_registration or self.members_only)

    @field_validator("port", mode="before")
    @classmethod
    def _is_no_service_link(cls, port: object) -> object:
        """Use the default port if the value is a service's address.

        Kubernetes sets BARPOINT_PORT to the address of a service named barpoint, whose port need not be ours.
        """
        return _PORT if str(port).startswith(("tcp://", "udp://", "sctp://")) else port

    @field_validator("club_name")
    @classmethod
    def _is_one_line(cls, name: str) -> str:
        if not name.strip() or any(category(character) in ("Cc", "Cs") for character in name):
            raise ValueError("it must be one line of text")
        return name.strip()

    @field_validator("broker")
    @classmethod
    def _is_redis(cls, url: str | None) -> str | None:
        if url is not None and not _parts(url, ("redis", "rediss")):
            raise ValueError("it must be redis://HOST or rediss://HOST, with a port if need be")
        return url

    @field_validator("public_url")
    @classmethod
    def _is_origin(cls, url: str | None) -> str | None:
        """Validate the public URL, and write it as browsers write an Origin header, with which it is compared."""
        if url is None:
            return None
        parts = _parts(url, ("http", "https"))
        if not parts or parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc:
            raise ValueError("it must be an address with no path, such as https://club.example")
        usual_port = ":443" if parts.scheme == "https" else ":80"
        return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual_port)}"

    @field_validator("domain")
    @classmethod
    def _is_domain(cls, text: str | None) -> str | None:
        return None if text is None else domain_in(text)

    @field_validator("acme_directory")
    @classmethod
    def _is_https(cls, url: str | None) -> str | None:
        if url is not None and not _parts(url, ("https",)):
            raise ValueError("it must be an address such as https://ca.example/directory")
        return url

    @field_validator("oidc_issuer")
    @classmethod
    def _is_issuer(cls, url: str | None) -> str | None:
        if url is None:
            return None
        if not is_confidential(url) or set(url) & set("?#@"):
            raise ValueError("it must be the provider's https:// address, or an http:// one on this machine")
        return url.removesuffix("/.well-known/openid-configuration").rstrip("/")

    @field_validator("oidc_client_id", "oidc_client_secret", "oidc_name", "oidc_trust_all", "no_passwords")
    @classmethod
    def _goes_with_issuer(cls, value: object, info: ValidationInfo) -> object:
        issuer = info.data.get("oidc_issuer")
        if value and not issuer:
            raise ValueError("it needs --oidc-issuer")
        if issuer and not value and info.field_name == "oidc_client_id":
            raise ValueError("--oidc-issuer needs it")
        if issuer and not value and info.field_name == "oidc_name":
            return urlsplit(issuer).hostname
        return value

    @field_validator("push_hosts")
    @classmethod
    def _are_hosts(cls, listed: str | None) -> str | None:
        if listed is None:
            return None
        hosts = [each.strip() for each in listed.split(",")]
        if not all(map(is_host, hosts)):
            raise ValueError("it must be host names, such as push.example,push.example:8443,*.push.example")
        return ",".join(hosts)

    @field_validator("trusted_proxy")
    @classmethod
    def _are_networks(cls, listed: str | None) -> str | None:
        """Validate the trusted proxies' addresses, and add the IPv6 form of each IPv4 one.

        Uvicorn would quietly ignore a mistake here, and every visitor would then share the proxy's limits.
        """
        if listed is None:
            return None
        try:
            networks = [ip_network(each.strip(), strict=False) for each in listed.split(",")]
        except ValueError:
            raise ValueError("it must be IP addresses or networks, such as 127.0.0.1,10.0.0.0/8") from None
        # That is how an IPv4 proxy looks to a server that listens on "::".
        mapped = [f"::ffff:{each.network_address}/{96 + each.prefixlen}" for each in networks if each.version == 4]
        return ",".join([*map(str, networks), *mapped])


def is_confidential(url: str) -> bool:
    """Whether nobody on the way can read what is sent to this address: it is HTTPS, or on this machine."""
    if not (parts := _parts(url, ("http", "https"))):
        return False
    try:
        return parts.scheme == "https" or parts.hostname == "localhost" or ip_address(parts.hostname or "").is_loopback
    except ValueError:
        return False


def _parts(url: str, schemes: tuple[str, ...]) -> SplitResult | None:
    try:
        parts = urlsplit(url)
        return parts if parts.scheme in schemes and parts.hostname and parts.port != 0 and " " not in url else None
    except ValueError:
        return None
