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
  changeAddress({ hash: chosen === tabs[0] ? "" : partOf(chosen) });
}

// The address holds the tab and the filters, so that reloading, Back and a change of language keep them.
function changeAddress(parts) {
  history.replaceState(null, "", Object.assign(new URL(location), parts));
}

function narrowing() {
  const chosen = filters.filter(({ value }) => value).map(({ name, value }) => [name, value]);
  return { ...Object.fromEntries(chosen), ...place };
}

function narrowAsInAddress() {
  const { lang, words, severity, category, status, ...chosen } = Object.fromEntries(new URLSearchParams(location.search));
  // The page can be used before this script has loaded, and what was chosen by then stays.
  for (const control of filters) control.value ||= { words, severity, category, status }[control.name] ?? "";
  place = chosen.path ? chosen : {};
  if (filters.length && Object.keys(narrowing()).length) filter();
}

function followAddress() {
  select(tabs.find((tab) => `#${partOf(tab)}` === location.hash) ?? tabs[0]);
}

async function rows(query, signal) {
  const response = await ask(`${location.pathname}/rows`, { query: { ...narrowing(), ...query }, signal });
  // The server's templates have escaped all audited text.
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  complain();
  return page.body.firstElementChild;
}

async function filter() {
  filtering?.abort();
  const { signal } = (filtering = new AbortController());
  const list = document.querySelector("#findings .rows");
  changeAddress({ search: new URLSearchParams(narrowing()) });
  byId("narrowed").hidden = !Object.keys(narrowing()).length;
  byId("chosen").textContent = place.title ?? "";
  try {
    const found = await rows({ part: "findings" }, signal);
    byId("matching").textContent = found.dataset.matching;
    list.replaceChildren(...found.children);
  } catch (error) {
    if (signal.aborted) return;
    // What is listed would be taken for what matches.
    list.replaceChildren();
    byId("matching").textContent = "";
    complain(error);
  }
}

// A plain link would fail in silence, or save the refusal as the report.
async function download(link) {
  try {
    const address = URL.createObjectURL(await (await ask(link.pathname)).blob());
    Object.assign(document.createElement("a"), { href: address, download: link.download }).click();
    URL.revokeObjectURL(address);
    complain();
  } catch (error) {
    complain(error);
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

function choose(chosen, title) {
  place = chosen.path ? { ...chosen, title } : {};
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
addEventListener("click", (event) => {
  if (event.target.matches(".more")) showMore(event.target);
  if (!event.target.matches(".downloads a")) return;
  event.preventDefault();
  download(event.target);
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || !filters.length || event.target.matches("input, select")) return;
  event.preventDefault();
  select(tabs[0]);
  filters[0].focus();
});
addEventListener("hashchange", followAddress);
followAddress();
narrowAsInAddress();
drawTree(byId("tree"), JSON.parse(byId("files").textContent), choose);
