"""The ways in which the store can fail until somebody mends it, and the cure for each."""

import re

from redis import exceptions

from ..health import Cause

SILENT = Cause("the store does not answer", "start it, or check the network and REDIS_URL")
FORBIDDEN = Cause(
    "the store will not run the bot's Lua scripts or commands",
    "let the user in REDIS_URL run scripts (+@scripting) and read and write the keys {nap:*, or use another server",
)
UNKNOWN = Cause("the store answers with an error that the bot does not know", "read its log, or ask its provider")
MOVING = Cause("the bot's keys are moving to another node of the cluster", "wait, or finish that resharding")
ELSEWHERE = Cause(
    "the bot's keys are on another node of the cluster",
    "let the user in REDIS_URL run CLUSTER SLOTS, let this machine reach every node, and start again",
)
_WRONG_TYPE = Cause(
    "a key of the bot's holds the wrong type of value", "stop whatever else writes to {nap:*, and delete that key"
)
_LOGIN = Cause("the store refuses the login", "check the user name and the password in REDIS_URL")
_LOADING = Cause("the store is loading its data", "wait until it has")
_MEMORY = Cause("the store is out of memory", "raise its maxmemory, or move to a larger plan")
_DISK = Cause("the store cannot write to its disk", "free some space there, and read its log")
_READ_ONLY = Cause("the store is read-only", "point REDIS_URL at the primary, or make this replica the primary")
_BUSY = Cause("the store is busy with a script", "wait for it, or end it with SCRIPT KILL")
_PEERS = Cause("the store has lost touch with its other servers", "bring them back, or ask its provider")
_CROWDED = Cause("the store takes no more connections", "stop its other clients, or raise its maxclients")
_QUOTA = Cause("the store's plan is used up", "raise its limit with the provider")

# redis-py takes the code off the errors that it has a class for.
_BY_CLASS = {
    exceptions.AuthenticationError: _LOGIN,
    exceptions.BusyLoadingError: _LOADING,
    exceptions.ReadOnlyError: _READ_ONLY,
    exceptions.OutOfMemoryError: _MEMORY,
    exceptions.ClusterDownError: _PEERS,
    exceptions.MovedError: ELSEWHERE,
    exceptions.AskError: MOVING,
    exceptions.TryAgainError: MOVING,
    exceptions.ClusterError: MOVING,  # The cluster client has been sent from node to node too often.
    exceptions.NoPermissionError: FORBIDDEN,
    exceptions.NoScriptError: SILENT,
}
# From inside a script, the code is in the middle of the message.
_BY_SIGN = {
    **dict.fromkeys(("NOPERM", "ACL failure", "The user executing the script", "unknown command"), FORBIDDEN),
    **dict.fromkeys(("MASTERDOWN", "CLUSTERDOWN", "NOREPLICAS"), _PEERS),
    "TRYAGAIN": MOVING,
    "UNBLOCKED": SILENT,  # A server that stops being the primary ends the calls that are blocked.
    "WRONGTYPE": _WRONG_TYPE,
    "MISCONF": _DISK,
    "BUSY": _BUSY,
    "LOADING": _LOADING,
    "READONLY": _READ_ONLY,
    "OOM": _MEMORY,
    "max number of clients": _CROWDED,
    "limit exceeded": _QUOTA,
    "quota exceeded": _QUOTA,
}


def cause_of(error: Exception) -> Cause:
    """The cause of an outage. Of the server's own words it keeps only a code, since they can quote a document."""
    by_class = (cause for kind, cause in _BY_CLASS.items() if isinstance(error, kind))
    by_sign = (cause for sign, cause in _BY_SIGN.items() if sign in str(error))
    if cause := next(by_class, None) or next(by_sign, None):
        return cause
    if isinstance(error, exceptions.ConnectionError | exceptions.TimeoutError | OSError):
        return SILENT._replace(detail=type(error).__name__)
    code = re.match(r"[A-Z]{3,20}\b", str(error))
    return UNKNOWN._replace(detail=code[0] if code else type(error).__name__)
