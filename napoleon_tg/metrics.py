"""What /metrics shows. No figure or label says anything about a card, a person or a group."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

TABLES = Gauge("napoleon_tables", "Live tables: lobbies, matches and paused matches.", registry=REGISTRY)
PAINT_BACKLOG = Gauge("napoleon_paint_backlog", "Changed tables and letters that wait to be sent.", registry=REGISTRY)
LEADER = Gauge("napoleon_leader", "1 if this worker holds the lease.", registry=REGISTRY)
MOVES = Counter("napoleon_moves", "Bids, calls and cards, by people and by computers.", registry=REGISTRY)
STORE_ROUND_TRIPS = Counter("napoleon_store_round_trips", "Calls to Redis.", registry=REGISTRY)
FAULTS = Counter("napoleon_faults", "Updates and timers that were set aside.", ["kind"], registry=REGISTRY)
API_ERRORS = Counter("napoleon_api_errors", "Calls to Telegram that failed.", ["kind"], registry=REGISTRY)
PROMPT_SECONDS = Histogram(
    "napoleon_prompt_seconds",
    "From the start of a turn to the delivery of its prompt.",
    buckets=(0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30),
    registry=REGISTRY,
)
