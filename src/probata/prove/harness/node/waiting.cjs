// Waits for the program by how long it has had nothing to do, so that a busy machine changes no outcome.
"use strict";

const { performance } = require("node:perf_hooks");
const { setTimeout: sleep } = require("node:timers/promises");
const { Worker } = require("node:worker_threads");

const STEP_MILLISECONDS = 4;
const SETTLE_MILLISECONDS = 12;
const SHARE_OF_THE_TIME = 0.85;
const ALARM = "probata$late";

// Only the inspector can interrupt a thread that never yields.
const WATCHDOG = `
  const session = new (require("node:inspector").Session)();
  let timer;
  require("node:worker_threads").parentPort.on("message", (milliseconds) => {
    clearTimeout(timer);
    timer = milliseconds && setTimeout(() => {
      session.connectToMainThread();
      session.post("Runtime.evaluate", { expression: "${ALARM}()" });
    }, milliseconds);
  });`;

// Until `isDone`, or until the program has been idle for so long in all.
async function until(isDone, idleMilliseconds) {
  const idle = () => performance.eventLoopUtilization().idle;
  let waited = 0;
  while (!isDone() && waited < idleMilliseconds) {
    const before = idle();
    await sleep(STEP_MILLISECONDS);
    waited += Math.min(idle() - before, STEP_MILLISECONDS);
  }
}

const settled = (milliseconds = SETTLE_MILLISECONDS) => until(() => false, milliseconds);

// The promise's value, or undefined if the program waits that long for something else.
async function patiently(promise, idleMilliseconds) {
  let isDone = false;
  try {
    return await Promise.race([promise, until(() => isDone, idleMilliseconds)]);
  } finally {
    isDone = true;
  }
}

// Says where the program hangs, before the prover gives up on it.
class Watchdog {
  #worker = new Worker(WATCHDOG, { eval: true });

  constructor(places, tell) {
    const alarm = () => {
      const place = places.here() || places.latest;
      if (place) tell(place);
    };
    Object.defineProperty(globalThis, ALARM, { value: alarm });
  }

  allow(seconds) {
    this.#worker.postMessage(seconds * SHARE_OF_THE_TIME * 1000);
  }

  rest() {
    this.#worker.postMessage(0);
  }
}

module.exports = { Watchdog, patiently, settled, until };
