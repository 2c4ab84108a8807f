from aiohttp import web
from jinja2 import Environment

pages = Environment(autoescape=True)


async def preview_banner(request):
    form = await request.post()
    template = pages.from_string("<p>{{ shop }}: " + form["text"] + "</p>")
    return web.json_response({"html": template.render(shop="Corner Books")})


async def preview_footer(request):
    form = await request.post()
    template = pages.from_string("<p>{{ shop }}: {{ text }}</p>")
    return web.json_response({"html": template.render(shop="Corner Books", text=form["text"])})


app = web.Application()
app.router.add_post("/banner", preview_banner)
app.router.add_post("/footer", preview_footer)
