"""Reads a client's settings. No error quotes a value, since any may hold a token by mistake."""

import os
import re

import httpx


def setting(value: str | None, variable: str, default: str = "") -> str:
    return (os.environ.get(variable) or default if value is None else value).strip()


def server_url(value: str | None) -> str:
    text = setting(value, "SKILLHOLD_URL", "http://127.0.0.1:7420").rstrip("/")
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL:
        url = httpx.URL()
    # httpx logs URLs, so one with a password or a worker's token is refused.
    holds_more = url.userinfo or url.query or url.fragment or "/w/" in url.path
    if url.scheme not in ("http", "https") or not url.host or holds_more:
        raise ValueError(
            "Set SKILLHOLD_URL, or `url`, to the server's address, such as http://127.0.0.1:7420, "
            "with no password, query or /w/ token."
        )
    return text


def bearer_token(value: str | None) -> str:
    token = setting(value, "SKILLHOLD_TOKEN")
    if not re.fullmatch(r"[!-~]+", token):
        raise ValueError(
            "Set SKILLHOLD_TOKEN, or `token`, to one token, with no spaces. To make one, run: "
            "skillhold token create NAME --role orchestrator"
        )
    return token
