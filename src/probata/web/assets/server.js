// Asks the server, and shows what it refuses.

// `about` is "key" if that is what was refused.
export class Refusal extends Error {
  constructor(message, about) {
    super(message);
    this.about = about;
  }
}

export async function ask(path, { json, query, about, ...options } = {}) {
  const lang = document.documentElement.lang.split("-")[0];
  const body = json && { body: JSON.stringify(json), headers: { "Content-Type": "application/json" } };
  const response = await fetch(`${path}?${new URLSearchParams({ ...query, lang })}`, { ...options, ...body });
  if (response.ok) return response;
  // Anything but plain text is a proxy's own page.
  const isOurs = response.headers.get("Content-Type")?.startsWith("text/plain");
  throw isOurs ? new Refusal(await response.text(), about) : new Error(response.statusText);
}

export async function* messagesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

// With no error, takes the last one away.
export function complain(error) {
  for (const notice of document.querySelectorAll("[role=alert]")) notice.hidden = true;
  if (!error) return;
  const notice = document.getElementById(error.about === "key" ? "key-problem" : "problem");
  notice.textContent = error instanceof Refusal ? error.message : document.body.dataset.offline;
  notice.hidden = false;
  notice.closest("details")?.setAttribute("open", "");
  notice.scrollIntoView({ block: "nearest" });
}
