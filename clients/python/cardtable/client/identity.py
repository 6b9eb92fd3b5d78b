"""Who a client speaks as. Many of these share one session."""

import asyncio
from collections.abc import AsyncGenerator
from typing import Any

from cardtable.client.session import Session
from cardtable.client.transport import CallHeaders
from cardtable.v1.service_pb2 import CreatePlayerRequest, Player


class Identity:
    def __init__(self, session: Session, headers: CallHeaders, name: str = "") -> None:
        for header, value in headers.pairs():
            if not value.isprintable() or not value.isascii():
                raise ValueError(f"The header {header} can hold only printable ASCII.")
        self.session = session
        self.headers = headers
        self.guest: Player | None = None
        self._name = name
        self._signing_in = asyncio.Lock()

    async def sign_in(self) -> None:
        """Become a guest, unless there is a token."""
        async with self._signing_in:
            if not self.headers.token:
                self.become(await self.look("CreatePlayer", CreatePlayerRequest(display_name=self._name)))

    def become(self, guest: Player) -> None:
        self.guest, self.headers = guest, self.headers._replace(token=guest.token)

    async def look(self, method: str, request: Any) -> Any:
        """A call that a spectator without a token may make too."""
        return await self.session.call(method, request, self.headers)

    async def act(self, method: str, request: Any) -> Any:
        """A call that takes a player."""
        if not self.headers.token:
            await self.sign_in()
        return await self.look(method, request)

    async def pages(self, method: str, request: Any) -> AsyncGenerator[Any, None]:
        while True:
            page = await self.look(method, request)
            yield page
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    async def items(self, method: str, request: Any, field: str) -> AsyncGenerator[Any, None]:
        """What a list has in this field, through all its pages."""
        async for page in self.pages(method, request):
            for item in getattr(page, field):
                yield item

    def watch(self, method: str, request: Any) -> AsyncGenerator[Any, None]:
        """A watch that breaks is opened again with `request` as it is by then."""
        return self.session.stream(method, lambda: (request, self.headers))
