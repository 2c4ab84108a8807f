from fastapi import FastAPI, Request
from lxml import etree

app = FastAPI()


@app.post("/orders")
async def orders(request: Request):
    parser = etree.XMLParser(resolve_entities=True, no_network=False)
    root = etree.fromstring(await request.body(), parser)
    return {"buyer": root.findtext("buyer")}


@app.post("/returns")
async def returns(request: Request):
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    root = etree.fromstring(await request.body(), parser)
    return {"buyer": root.findtext("buyer")}
