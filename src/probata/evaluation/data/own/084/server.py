import asyncpg
from aiohttp import web

COLUMNS = ("title", "year", "rating")


class Catalogue:
    def __init__(self, pool: asyncpg.Pool):
        self.pool = pool

    async def albums(self, request: web.Request):
        order = request.query.get("order", "title")
        for column in COLUMNS:
            if order == column:
                break
        else:
            order = "title"
        rows = await self.pool.fetch(f"SELECT title FROM albums ORDER BY {order}")
        return web.json_response([row["title"] for row in rows])

    async def films(self, request: web.Request):
        order = request.query.get("order", "title")
        for column in COLUMNS:
            if order.startswith(column):
                break
        else:
            order = "title"
        rows = await self.pool.fetch(f"SELECT title FROM films ORDER BY {order}")
        return web.json_response([row["title"] for row in rows])


async def make_app():
    catalogue = Catalogue(await asyncpg.create_pool("postgresql:///media"))
    app = web.Application()
    app.add_routes([web.get("/albums", catalogue.albums), web.get("/films", catalogue.films)])
    return app
