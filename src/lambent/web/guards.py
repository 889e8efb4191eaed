"""What is checked of every request before it is read, and what every answer tells the browser.

>>> is_loopback("[::1]"), is_loopback("localhost"), is_loopback("localhost.example")
(True, True, False)
"""

import re
from collections.abc import Awaitable, Callable
from ipaddress import ip_address

from fastapi import Request, Response
from fastapi.responses import JSONResponse

MAX_REQUEST_BYTES = 1 << 20
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_PORT = re.compile(r":\d+$")


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False


async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]], local: bool) -> Response:
    if refusal := _refusal(request, local):
        return JSONResponse({"detail": refusal[1]}, refusal[0], _HEADERS)
    response = await answer(request)
    response.headers.update(_HEADERS)
    return response


def _refusal(request: Request, local: bool) -> tuple[int, str] | None:
    headers = request.headers
    # Another site can point its own name at this machine, and its pages could then read the answers.
    if local and not is_loopback(_PORT.sub("", headers.get("host", ""))):
        return 403, "this server answers only under the name localhost or a loopback address"
    if request.method != "POST":
        return None
    length = headers.get("content-length", "")
    if "transfer-encoding" in headers or not length.isdecimal():
        return 411, "the request must state its Content-Length"
    if int(length) > MAX_REQUEST_BYTES:
        return 413, f"the request is larger than the limit of {MAX_REQUEST_BYTES >> 20} MB"
    # A browser sends JSON to another site only if that site allows it, which this one does not.
    if headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        return 415, "the request must have the Content-Type application/json"
    return None
