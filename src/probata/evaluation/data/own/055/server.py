import aiohttp
from aiohttp import web

routes = web.RouteTableDef()


@routes.get("/tides")
async def tides(request):
    region = request.query["region"]
    url = f"https://{region}.tides.example.org/today"
    async with aiohttp.ClientSession() as session, session.get(url) as reply:
        return web.json_response(await reply.json())


@routes.get("/winds")
async def winds(request):
    region = request.query["region"]
    url = f"https://winds.example.org/today?region={region}"
    async with aiohttp.ClientSession() as session, session.get(url) as reply:
        return web.json_response(await reply.json())


app = web.Application()
app.add_routes(routes)
