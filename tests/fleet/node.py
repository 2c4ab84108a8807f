"""Runs a Dask scheduler, or with a scheduler's address a worker, on loopback alone. Prints its address."""

import asyncio
import os
import sys

from distributed import Scheduler, Worker

LOOPBACK = "127.0.0.1"


def stay_on_loopback(event, arguments):
    if event in ("socket.bind", "socket.connect") and arguments[1][0] != LOOPBACK:
        os._exit(1)


async def serve(*scheduler):
    where = {"host": LOOPBACK, "port": 0, "dashboard": False, "dashboard_address": f"{LOOPBACK}:0"}
    node = Worker(*scheduler, nthreads=1, **where) if scheduler else Scheduler(**where)
    async with node:
        print(node.address, flush=True)
        await node.finished()


sys.addaudithook(stay_on_loopback)
asyncio.run(serve(*sys.argv[1:]))
