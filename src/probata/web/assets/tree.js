// The tree of files and functions. A folder is drawn when it is opened, so thousands of files cost little.

const SEVERITIES = ["", "low", "medium", "high"];
const OPEN_ROWS = 24;

// `choose`, if given, is told of a file or a function with findings that was clicked.
export function drawTree(element, files, choose) {
  const top = folder();
  for (const file of files) {
    const names = file.path.split("/");
    let at = top;
    for (const name of names.slice(0, -1)) {
      if (!at.folders.has(name)) at.folders.set(name, folder());
      at = at.folders.get(name);
      at.findings += file.findings ?? 0;
      if (SEVERITIES.indexOf(file.severity) > SEVERITIES.indexOf(at.severity)) at.severity = file.severity;
    }
    at.files.push({ ...file, name: names.at(-1) });
  }

  // What starts open: the way to the findings, or while there are none, as much as fits.
  const hasFindings = files.some((file) => file.findings);
  let room = OPEN_ROWS - top.folders.size - top.files.length;
  const fits = (node, rows) => (node.findings || !hasFindings) && rows <= room && (room -= rows) >= 0;

  function inside(at) {
    const folders = [...at.folders].map(([name, inner]) => {
      while (!inner.files.length && inner.folders.size === 1) {
        const [[next, only]] = inner.folders;
        [name, inner] = [`${name}/${next}`, only];
      }
      const open = fits(inner, inner.folders.size + inner.files.length);
      return branch(row("summary", "folder", `${name}/`, inner), () => inside(inner), open);
    });
    return [...folders, ...at.files.map(leaf)];
  }

  function leaf(file) {
    const place = { path: file.path };
    if (!file.functions) return row(choose && file.findings ? "button" : "div", "file", file.name, file, place);
    const functions = () =>
      file.functions.map((one) => {
        const lines = { ...place, line: one.line, end_line: one.end_line };
        return row(choose && one.findings ? "button" : "div", "routine", one.name, one, lines);
      });
    return branch(row("summary", "file", file.name, file, place), functions, fits(file, file.functions.length));
  }

  function row(tag, kind, name, node, place) {
    const line = make(tag, `row ${kind}${node.findings ? " flawed" : ""}`);
    line.append(make("span", "", visible(name)));
    line.title = visible(place?.path && kind === "file" ? place.path : name);
    if (node.findings) line.append(make("span", `badge ${node.severity ?? ""}`, node.findings));
    if (node.findings && place && choose) line.addEventListener("click", () => choose(place, line.title));
    return line;
  }

  const rows = inside(top);
  room = -1;
  element.replaceChildren(...(files.length ? rows : [make("p", "hint", element.dataset.empty)]));
}

function folder() {
  return { folders: new Map(), files: [], findings: 0, severity: "" };
}

function branch(summary, children, open) {
  const details = make("details", "");
  const fill = () => {
    if (details.open && details.children.length === 1) details.append(...children());
  };
  details.append(summary);
  details.open = open;
  details.addEventListener("toggle", fill);
  fill();
  return details;
}

function make(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}

// A direction mark could make one name look like another.
function visible(text) {
  return text.replace(/\p{C}/gu, (mark) => `\\u${mark.codePointAt(0).toString(16).padStart(4, "0")}`);
}
