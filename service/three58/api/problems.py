"""Every failure as an RFC 9457 problem document."""

import logging
import tomllib
from importlib.resources import files

from flask import Request, Response
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from three58 import logs, metrics
from three58.api.i18n import LANGUAGES, say
from three58.api.middleware import LINE
from three58.api.responses import answer
from three58.api.validation.errors import Invalid
from three58.api.verdicts import fault_document
from three58.game.refusal import Refusal
from three58.store.redis.connection import Unavailable
from three58.store.redis.durability import Unsafe
from three58.table.views import Json, without_nulls

log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"
STATUSES: dict[str, int] = tomllib.loads((files(__package__) / "statuses.toml").read_text("utf-8"))


def language_of(request: Request) -> str:
    tags = (tag for tag, quality in request.accept_languages if quality > 0)
    wanted = (tag.replace("_", "-").partition("-")[0].lower() for tag in tags)
    return next((language for language in wanted if language in LANGUAGES), "en")


def document(refusal: Refusal, language: str, request_id: str) -> Json:
    code, facts, errors, fault = refusal.code, refusal.facts, None, None
    if isinstance(refusal, Invalid):
        detail = refusal.errors[0].sentence(language)
        errors = [
            {"pointer": error.pointer, "location": error.location, "detail": error.detail(language)}
            for error in refusal.errors
        ]
    elif isinstance(cause := facts.get("fault"), Refusal):
        fault = fault_document(cause, language)
        detail = fault["detail"]
    else:
        detail = say(language, code, refusal.reason, facts)
    return without_nulls(
        type=f"urn:three58:problem:{code}",
        status=STATUSES[code],
        code=code,
        title=say(language, code, "title"),
        detail=detail,
        request_id=request_id,
        errors=errors,
        fault=fault,
        version=facts.get("version"),
        legal_cards=facts.get("legal_cards"),
        token_ended=facts.get("token_ended"),
    )


def respond(error: Exception, request: Request) -> Response:
    line = request.environ[LINE]
    context = {name: line[name] for name in logs.CONTEXT if name in line}
    refusal = _as_refusal(error, request, context)
    language = language_of(request)
    line["code"] = refusal.code
    metrics.refusals.labels(refusal.code).inc()
    problem = document(refusal, language, line["request_id"])
    response = answer(problem, problem["status"], MEDIA_TYPE)
    response.content_language = [language]
    response.vary.add("Accept-Language")
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = 'Bearer realm="three58"'
    elif response.status_code == 405:
        response.headers["Allow"] = str(refusal.facts["allow"])
    elif response.status_code in (429, 503):
        response.headers["Retry-After"] = str(refusal.facts.get("seconds", 1))
    return response


def _as_refusal(error: Exception, request: Request, context: dict[str, str]) -> Refusal:
    match error:
        case Refusal():
            return error
        case Unsafe() if request.endpoint == "getReadiness":  # only this route tells why
            return Refusal("unavailable", "unsafe_redis", cause=str(error))
        case Unavailable():
            log.warning("unavailable: %s", error, extra=context)
            return Refusal("unavailable")
        case MethodNotAllowed():
            return Refusal("method_not_allowed", allow=", ".join(sorted(error.valid_methods or ())))
        case HTTPException(code=404):
            return Refusal("not_found")
        case HTTPException(code=int(status)) if status < 500:
            return Refusal("invalid_request", "http")
    log.error("request failed", exc_info=error, extra=context)
    return Refusal("internal_error")
