// The form, the key, and an audit while it runs. A run has an address, at which it is found again.

import { ask, complain, messagesOf, Refusal } from "./server.js";
import { keepForm } from "./memory.js";
import { drawTree } from "./tree.js";

const byId = (id) => document.getElementById(id);
const form = byId("audit");
const fields = form.elements;
const steps = [...document.querySelectorAll(".timeline li")];
let running = null;
let isCancelled = false;

function showKind() {
  const kind = fields.kind.value;
  for (const element of form.querySelectorAll("[data-kind]")) element.hidden = element.dataset.kind !== kind;
  if (fields.prove) fields.prove.disabled = kind === "patch";
}

function showLive(isLive) {
  byId("live").hidden = !isLive;
  byId("start").hidden = isLive;
}

function advance({ step, done, total }) {
  const now = steps.findIndex((element) => element.dataset.step === step);
  for (const [index, element] of steps.entries()) {
    const ran = element.matches(".active, .done");
    if (index >= now && !ran) continue;
    element.className = ran ? "done" : "skipped";
    element.removeAttribute("aria-current");
    if (!ran) element.lastElementChild.textContent = element.parentElement.dataset.skipped;
  }
  const current = steps[now];
  current.hidden = false;
  current.className = "active";
  current.setAttribute("aria-current", "step");
  current.style.setProperty("--share", `${total ? (100 * done) / total : 0}%`);
  current.lastElementChild.textContent = done ? `${done} / ${total}` : total || "";
  if (byId("doing").textContent !== current.title) byId("doing").textContent = current.title;
}

function begin({ address, title, fetches }) {
  if (location.pathname !== address) history.pushState(null, "", address);
  byId("auditing").textContent = title ?? byId("auditing").dataset.patch;
  for (const element of steps) {
    element.className = element.lastElementChild.textContent = "";
    element.hidden = element.dataset.step === "fetch" && !fetches;
    element.removeAttribute("aria-current");
  }
  byId("tree").replaceChildren();
  byId("file-count").textContent = byId("doing").textContent = "";
  showLive(true);
  byId("auditing").focus();
}

async function submit() {
  const kind = fields.kind.value;
  const text = fields[kind].value;
  const json = { kind, text, library: fields.library.checked, prove: !!fields.prove?.matches(":checked:enabled") };
  for (const name of ["provider", "model", "max_cost"]) json[name] = fields[name].value;
  if (byId("key")?.value) await keepKey();
  return ask("/runs", { method: "POST", json, signal: running.signal });
}

async function listen(response) {
  for await (const message of messagesOf(response)) {
    if (message.type === "begun") begin(message);
    if (message.type === "advance") advance(message);
    if (message.type === "failure") throw new Refusal(message.message, message.about);
    if (message.type === "done") return location.replace(message.address);
    if (message.type === "tree") {
      drawTree(byId("tree"), message.files);
      byId("file-count").textContent = message.files.length;
    }
  }
  throw new Error("The response ended early.");
}

function showKey(isHeld) {
  byId("key").value = "";
  byId("key-entry").hidden = fields.provider.disabled = isHeld;
  byId("key-held").hidden = !isHeld;
  byId(isHeld ? "clear-key" : "key").focus();
  complain();
}

async function keepKey() {
  const json = { provider: fields.provider.value, key: byId("key").value };
  await ask("/key", { method: "PUT", json, about: "key" });
  showKey(true);
}

// `request` starts a run, or finds one again.
async function follow(request) {
  if (running) return;
  running = new AbortController();
  isCancelled = false;
  complain();
  byId("cancelled").hidden = true;
  try {
    await listen(await request());
  } catch (error) {
    if (running.signal.aborted) return;
    // A run that the page has only lost touch with keeps its address, so that reloading finds it.
    if (error instanceof Refusal) {
      document.querySelector(`#earlier li:has([href="${location.pathname}"])`)?.remove();
      history.replaceState(null, "", "/");
    }
    showLive(false);
    fields[fields.kind.value].focus();
    if (isCancelled) byId("cancelled").hidden = false;
    else complain(error);
  }
  running = null;
}

async function cancel() {
  if (byId("live").hidden) return;
  isCancelled = true;
  await ask(location.pathname, { method: "DELETE" }).catch(() => (isCancelled = false));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  follow(submit);
});
form.addEventListener("change", ({ target }) => {
  if (target.name !== "kind") return;
  showKind();
  complain();
});
byId("cancel").addEventListener("click", cancel);
// Whatever Back or Forward leads to, the server knows what has become of it.
addEventListener("popstate", () => location.reload());
addEventListener("pageshow", ({ persisted }) => (persisted ? location.reload() : showKind()));
addEventListener("pagehide", () => running?.abort());
addEventListener("keydown", (event) => {
  if (event.key === "Escape") cancel();
  if (event.key !== "Enter" || event.isComposing) return;
  if (event.target.id === "key") {
    event.preventDefault();
    byId("keep-key").click();
  } else if (event.ctrlKey || event.metaKey) form.requestSubmit();
});
byId("keep-key")?.addEventListener("click", () => keepKey().catch(complain));
byId("clear-key")?.addEventListener("click", () => {
  ask("/key", { method: "DELETE" }).then(() => showKey(false), complain);
});
keepForm(form);
if (fields.model.value) byId("review").open = true;
showKind();
if (location.pathname.startsWith("/live/") && byId("problem").hidden) {
  follow(() => ask(`${location.pathname}/progress`, { signal: running.signal }));
}
