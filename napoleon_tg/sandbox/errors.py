"""The errors that the Bot API returns."""

from typing import Any

Json = dict[str, Any]


class ApiError(Exception):
    """A refused call. It is `malformed` if no state of the chat could have made it right: that is a bug in the bot."""

    def __init__(self, status: int, description: str, *, malformed: bool = False, **parameters: int) -> None:
        super().__init__(description)
        self.status = status
        self.description = description
        self.malformed = malformed
        self.parameters = parameters

    def to_json(self) -> Json:
        body: Json = {"ok": False, "error_code": self.status, "description": self.description}
        if self.parameters:
            body["parameters"] = self.parameters
        return body


def malformed(reason: str) -> ApiError:
    return ApiError(400, f"Bad Request: {reason}", malformed=True)


def too_large() -> ApiError:
    return ApiError(413, "Request Entity Too Large", malformed=True)


def bad_request(reason: str) -> ApiError:
    return ApiError(400, f"Bad Request: {reason}")


def forbidden(reason: str) -> ApiError:
    return ApiError(403, f"Forbidden: {reason}")


def conflict(reason: str) -> ApiError:
    return ApiError(409, f"Conflict: {reason}")


def flood(seconds: int) -> ApiError:
    return ApiError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)
