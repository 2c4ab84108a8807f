// The theme and the language. It runs before the page is drawn, so that a chosen theme does not flash.
"use strict";

{
  const root = document.documentElement;
  const remember = (name, value) => {
    document.cookie = `probata-${name}=${value}; Path=/; Max-Age=31536000; SameSite=Lax`;
  };
  root.style.colorScheme = document.cookie.match(/probata-theme=(light|dark)/)?.[1] ?? "";

  function switchTheme() {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const next = (root.style.colorScheme || usual) === "dark" ? "light" : "dark";
    // Back at the system's theme, the page follows the system again.
    root.style.colorScheme = next === usual ? "" : next;
    remember("theme", root.style.colorScheme);
  }

  function switchLanguage(language) {
    remember("lang", language);
    const address = new URL(location);
    address.searchParams.delete("lang");
    history.replaceState(null, "", address);
    location.reload();
  }

  // On the document, so that a button works as soon as it is drawn.
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.id === "theme") switchTheme();
    if (button?.id === "language") switchLanguage(button.value);
  });
}
