"use strict";

// Drawing thousands of findings again at every key would make typing slow.
const AT_A_TIME = 300;

const filters = document.getElementById("filters");
if (filters) {
  const findings = [...document.querySelectorAll("#findings .finding")];
  const choices = [...filters.querySelectorAll("select")];
  const search = filters.querySelector("input");
  const count = document.querySelector("#findings .count");

  const more = document.getElementById("more");
  let room = AT_A_TIME;

  const show = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    let matching = 0;
    for (const element of findings) {
      const chosen = choices.every(({ name, value }) => !value || element.dataset[name] === value);
      const matches = chosen && words.every((word) => element.dataset.text.includes(word));
      matching += matches;
      element.toggleAttribute("hidden", !matches);
      element.classList.toggle("later", matches && matching > room);
    }
    count.textContent = matching === findings.length ? matching : `${matching} / ${findings.length}`;
    document.getElementById("no-match").hidden = matching > 0;
    more.hidden = matching <= room;
  };
  filters.addEventListener("input", show);
  more.addEventListener("click", () => {
    const next = document.querySelector("#findings .later summary");
    room += AT_A_TIME;
    show();
    next.focus({ preventScroll: true });
  });
  // Going back to the page brings back what was chosen, but only after this script has run.
  addEventListener("pageshow", () => setTimeout(show));
  show();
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
