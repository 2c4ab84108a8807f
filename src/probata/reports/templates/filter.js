"use strict";

// Drawing thousands of findings again at every key would make typing slow.
const AT_A_TIME = 300;

const filters = document.getElementById("filters");
if (filters) {
  const findings = [...document.querySelectorAll("#findings .finding")].map((element) => ({
    element,
    text: element.textContent.toLowerCase(),
  }));
  const choices = [...filters.querySelectorAll("select")];
  const search = filters.querySelector("input");
  const count = document.querySelector("#findings .count");

  const more = document.getElementById("more");
  let room = AT_A_TIME;

  const show = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    let matching = 0;
    for (const { element, text } of findings) {
      const chosen = choices.every(({ name, value }) => !value || element.dataset[name] === value);
      const matches = chosen && words.every((word) => text.includes(word));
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
    room += AT_A_TIME;
    show();
  });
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
