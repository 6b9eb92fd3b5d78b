"""What Play streams may cost a node: the replies that they leave unread, and the commands that they waste."""

from collections import Counter
from dataclasses import dataclass, field

from cardtable.runtime.waste import Waste
from cardtable.texts import Kind, Reason

CALLER_BYTES = 4 * 1024 * 1024
ADDRESS_BYTES = 32 * 1024 * 1024
LEAST_BYTES = 16 * 1024
"""What each stream and caller may hold even when their address is over its budget, so that those who read play on."""
MESSAGE_BYTES = 512 * 1024

TOO_MUCH_UNREAD = Reason("TOO_MUCH_UNREAD", Kind.TOO_MANY, en="Too many of your replies are unread. Read those first.")


@dataclass
class AddressUse:
    """Shared by the open Play streams of one address."""

    unsent: int = 0
    waste: Waste = field(default_factory=Waste)


class PlayBudget:
    """One stream's part. A stream may carry many callers, so one who is over the budget is refused alone."""

    def __init__(self, address: AddressUse, *, paced: bool) -> None:
        self.wasted = 0
        self._address = address
        self._paced = paced
        self._unsent = 0
        self._of_caller: Counter[str] = Counter()

    @property
    def full(self) -> bool:
        """Whether the stream must not be read until it has been written to."""
        return self._address.unsent > ADDRESS_BYTES and self._unsent > LEAST_BYTES

    @property
    def message_bytes(self) -> int:
        return LEAST_BYTES if self._address.unsent > ADDRESS_BYTES else MESSAGE_BYTES

    def hold(self, size: int, caller: str = "") -> None:
        """Count bytes that wait to be sent, or with a negative size, that no longer do."""
        self._unsent += size
        self._address.unsent += size
        if caller:
            self._of_caller[caller] += size
            if not self._of_caller[caller]:
                del self._of_caller[caller]

    def check(self, caller: str) -> None:
        """Raises a Refusal if this caller may be sent no further view."""
        if self._of_caller[caller] > (LEAST_BYTES if self._address.unsent > ADDRESS_BYTES else CALLER_BYTES):
            raise TOO_MUCH_UNREAD(retry_after=1)

    async def pay_for_waste(self) -> None:
        wasted, self.wasted = self.wasted, 0
        if self._paced:
            await self._address.waste.pay_for(wasted)

    def close(self) -> None:
        """What the stream holds from now on is not its address's."""
        self._address.unsent -= self._unsent
        self._address = AddressUse()
