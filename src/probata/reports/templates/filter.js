"use strict";

const filters = document.getElementById("filters");
if (filters) {
  const findings = [...document.querySelectorAll("#findings .finding")].map((element) => ({
    element,
    text: element.textContent.toLowerCase(),
  }));
  const choices = [...filters.querySelectorAll("select")];
  const search = filters.querySelector("input");
  const count = document.querySelector("#findings .count");

  filters.addEventListener("input", () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const { element, text } of findings) {
      const chosen = choices.every(({ name, value }) => !value || element.dataset[name] === value);
      element.hidden = !(chosen && words.every((word) => text.includes(word)));
    }
    const shown = findings.filter(({ element }) => !element.hidden).length;
    count.textContent = shown === findings.length ? shown : `${shown} / ${findings.length}`;
    document.getElementById("no-match").hidden = shown > 0;
  });
  // Without scripts, the controls would do nothing.
  filters.hidden = false;
}

// Paper cannot be unfolded.
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open])")];
  for (const element of folded) element.open = true;
});
addEventListener("afterprint", () => {
  for (const element of folded) element.open = false;
});
