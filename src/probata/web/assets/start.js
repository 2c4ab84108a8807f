// The form, the key, and an audit while it runs. The run ends with its request: a closed tab stops it.

import { ask, complain, messagesOf, Refusal } from "./server.js";
import { drawTree } from "./tree.js";

const byId = (id) => document.getElementById(id);
const form = byId("audit");
const fields = form.elements;
const steps = [...document.querySelectorAll(".timeline li")];
// After a fix, the same audit is wanted again. The tab remembers these, and never a key or a diff.
const REMEMBERED = ["kind", "folder", "link", "provider", "model", "max_cost"].filter((name) => fields[name]);
let running = null;

function remember() {
  try {
    for (const name of REMEMBERED) sessionStorage.setItem(name, fields[name].value);
  } catch {
    // Storage is turned off or full, which costs only some typing.
  }
}

function recall() {
  for (const name of REMEMBERED) {
    if (!fields[name].disabled) fields[name].value = sessionStorage.getItem(name) ?? fields[name].value;
  }
  if (fields.provider.selectedIndex < 0) fields.provider.selectedIndex = 0;
  if (fields.model.value) byId("review").open = true;
  showKind();
}

function showKind() {
  const kind = fields.kind.value;
  for (const element of form.querySelectorAll("[data-kind]")) element.hidden = element.dataset.kind !== kind;
  if (fields.prove) fields.prove.disabled = kind === "patch";
}

function showLive(isLive) {
  byId("live").hidden = !isLive;
  byId("start").hidden = isLive;
  // It would load the page again, and so end the run.
  byId("language").disabled = isLive;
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

function begin(kind, text) {
  byId("auditing").textContent = kind === "patch" ? byId("auditing").dataset.patch : text;
  for (const element of steps) {
    element.className = element.lastElementChild.textContent = "";
    element.hidden = element.dataset.step === "fetch" && kind !== "link";
    element.removeAttribute("aria-current");
  }
  byId("tree").replaceChildren();
  byId("file-count").textContent = byId("doing").textContent = "";
  showLive(true);
  byId("auditing").focus();
}

async function audit() {
  const kind = fields.kind.value;
  const text = fields[kind].value;
  const json = { kind, text, library: fields.library.checked, prove: !!fields.prove?.matches(":checked:enabled") };
  for (const name of ["provider", "model", "max_cost"]) json[name] = fields[name].value;
  if (byId("key")?.value) await keepKey();
  const response = await ask("/runs", { method: "POST", json, signal: running.signal });
  remember();
  begin(kind, text);
  for await (const message of messagesOf(response)) {
    if (message.type === "advance") advance(message);
    if (message.type === "failure") throw new Refusal(message.message);
    if (message.type === "done") return location.assign(message.address);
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
  await ask("/key", { method: "PUT", json: { provider: fields.provider.value, key: byId("key").value } });
  showKey(true);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (running) return;
  running = new AbortController();
  complain();
  byId("cancelled").hidden = true;
  try {
    await audit();
  } catch (error) {
    showLive(false);
    fields[fields.kind.value].focus();
    if (running.signal.aborted) byId("cancelled").hidden = false;
    else complain(error);
  }
  running = null;
});
form.addEventListener("change", ({ target }) => {
  if (target.name !== "kind") return;
  showKind();
  complain();
});
byId("cancel").addEventListener("click", () => running?.abort());
addEventListener("pagehide", () => running?.abort());
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) showLive(false);
  showKind();
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape") running?.abort();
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
recall();
