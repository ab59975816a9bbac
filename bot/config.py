"""Settings from the environment and `.env`."""

import re
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, SecretStr, field_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, SettingsConfigDict


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", extra="ignore", env_ignore_empty=True
    )

    discord_token: SecretStr = SecretStr("")
    database_url: str = Field(default_factory=lambda: f"sqlite:///{user_data_path('roundpost') / 'roundpost.db'}")
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"], BeforeValidator(str.upper)] = "INFO"

    @field_validator("database_url")
    @classmethod
    def names_a_file(cls, url: str) -> str:
        # A database in memory would lose the tables as soon as they were migrated.
        if not re.match(r"sqlite(\+aiosqlite)?:///(?!:memory:).", url):
            raise PydanticCustomError("database_url", "Name a SQLite file, such as sqlite:///roundpost.db")
        return url
