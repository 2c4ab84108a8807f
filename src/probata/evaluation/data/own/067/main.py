import asyncio

from fastapi import FastAPI

app = FastAPI()


@app.get("/history")
async def history(ref: str):
    process = await asyncio.create_subprocess_exec("git", "log", "--oneline", ref)
    return {"status": await process.wait()}


@app.get("/file-history")
async def file_history(name: str):
    process = await asyncio.create_subprocess_exec("git", "log", "--oneline", "--", name)
    return {"status": await process.wait()}
