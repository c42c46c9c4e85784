"""The exception with which the service turns a request down."""


class Refusal(Exception):
    """A request that is understood and turned down.

    `code` is the stable name that clients see, and `reason` picks the message if a code has
    several. `facts` go into the message, so they must hold only what the caller sent or may see.
    Cards, seats and phases stay codes here, and `api/i18n.py` puts them into words.
    """

    def __init__(self, code: str, reason: str = "detail", **facts: object) -> None:
        super().__init__(code)
        self.code = code
        self.reason = reason
        self.facts = facts
