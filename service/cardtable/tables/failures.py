"""What is logged, counted and told when a rule module raises."""

import logging

from prometheus_client import Counter

from cardtable.errors import Refusal
from cardtable.tables import reasons

log = logging.getLogger(__name__)
RULE_FAILURES = Counter("cardtable_rule_failures", "Times that a rule module raised", ["game"])


def rules_failed(game: str, table_id: str, error: Exception) -> Refusal:
    """Report an exception from a rule module. Its text may name a hidden card, so only its type is told."""
    RULE_FAILURES.labels(game).inc()
    log.error("A rule module raised", exc_info=error, extra={"game": game, "table": table_id[:8]})
    return reasons.RULES_FAILED(game=game, error=type(error).__name__)
