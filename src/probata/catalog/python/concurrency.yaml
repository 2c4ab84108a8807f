# Calls that run a function later or elsewhere.
version: 1

calls:
  - names: [threading.Thread, multiprocessing.Process]
    callback: {function: 1|target, spread: args, keywords: kwargs}
  - names: threading.Timer
    callback: {function: 1|function, spread: 2|args, keywords: kwargs}
  - names: ["*.{apply,apply_async}", _thread.start_new_thread]
    callback: {function: 0|func, spread: 1|args, keywords: kwds}
  - names:
      - "*.{submit,add_task,call_soon,call_soon_threadsafe,spawn_callback,add_callback,enqueue}"
      - asyncio.to_thread
      - anyio.to_thread.run_sync
      - starlette.concurrency.run_in_threadpool
      - gevent.spawn
      - atexit.register
    callback: {function: 0, arguments: 1.., keywords: "**"}
  - names: "*.{run_in_executor,call_later,call_at}"
    callback: {function: 1, arguments: 2..}
  - names: "*.{delay}"
    callback: {function: self, arguments: 0.., keywords: "**"}
  - names: ["asyncio.{run,create_task,ensure_future,wait_for,shield}", "asgiref.sync.{sync_to_async,async_to_sync}"]
    op: itself
