// A finished audit: its tabs, and findings that the server filters and sends a page at a time.

import { ask, complain } from "./server.js";
import { drawTree } from "./tree.js";

const TYPING_MILLISECONDS = 120;

const byId = (id) => document.getElementById(id);
const tabs = [...document.querySelectorAll("[role=tab]")];
const partOf = (tab) => tab.getAttribute("aria-controls");
const filters = [...document.querySelectorAll("#filters > *")];
let place = {};
let filtering = null;
let typing = 0;

function select(chosen) {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(partOf(tab)).hidden = tab !== chosen;
  }
  history.replaceState(null, "", chosen === tabs[0] ? location.pathname : `#${partOf(chosen)}`);
}

function followAddress() {
  select(tabs.find((tab) => `#${partOf(tab)}` === location.hash) ?? tabs[0]);
}

async function rows(query, signal) {
  const chosen = Object.fromEntries(filters.map(({ name, value }) => [name, value]));
  const response = await ask(`${location.pathname}/rows`, { query: { ...chosen, ...place, ...query }, signal });
  // The server's templates have escaped all audited text.
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  complain();
  return page.body.firstElementChild;
}

async function filter() {
  filtering?.abort();
  const { signal } = (filtering = new AbortController());
  try {
    const found = await rows({ part: "findings" }, signal);
    byId("narrowed").hidden = !place.path && filters.every(({ value }) => !value);
    byId("matching").textContent = found.dataset.matching;
    document.querySelector("#findings .rows").replaceChildren(...found.children);
  } catch (error) {
    if (!signal.aborted) complain(error);
  }
}

async function showMore(button) {
  button.disabled = true;
  try {
    const found = await rows({ part: button.closest("section").id, start: button.value });
    const first = found.querySelector("summary, .route");
    button.replaceWith(...found.children);
    first?.focus({ preventScroll: true });
  } catch (error) {
    button.disabled = false;
    complain(error);
  }
}

function choose(chosen, name) {
  place = chosen;
  byId("chosen").textContent = name;
  select(tabs[0]);
  filter().then(() => tabs[0].scrollIntoView({ block: "nearest" }));
}

for (const [index, tab] of tabs.entries()) {
  tab.addEventListener("click", () => select(tab));
  tab.addEventListener("keydown", (event) => {
    const to = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    select(tabs.at(to));
    tabs.at(to).focus();
  });
}
byId("filters")?.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(filter, TYPING_MILLISECONDS);
});
byId("widen")?.addEventListener("click", () => {
  for (const control of filters) control.value = "";
  choose({}, "");
  filters[0].focus();
});
addEventListener("click", ({ target }) => {
  if (target.matches(".more")) showMore(target);
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || !filters.length || event.target.matches("input, select")) return;
  event.preventDefault();
  select(tabs[0]);
  filters[0].focus();
});
addEventListener("hashchange", followAddress);
// Going back to the page brings back what was typed, but not what it matched.
addEventListener("pageshow", () => filters.some(({ value }) => value) && filter());
followAddress();
drawTree(byId("tree"), JSON.parse(byId("files").textContent), choose);
