"""Who is calling: a guest, an app's own user, or a backend."""

from cardtable.rpc.identity.authority import Identity
from cardtable.rpc.identity.settings import IdentitySettings

__all__ = ["Identity", "IdentitySettings"]
