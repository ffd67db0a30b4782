// The pages are whole without this. It adds the theme switch, the filters and the copy buttons.
"use strict";

const root = document.documentElement;
root.classList.add("has-script");
try {
  if (localStorage.conformanceTheme) root.dataset.theme = localStorage.conformanceTheme;
} catch {
  // Storage is switched off, so the system's theme holds.
}

function setUpTheme() {
  const button = document.getElementById("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const label = () => (button.textContent = isDark() ? "Light theme" : "Dark theme");
  button.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    label();
    try {
      localStorage.conformanceTheme = root.dataset.theme;
    } catch {
      // The choice then lasts for this page only.
    }
  });
  system.addEventListener("change", label);
  label();
}

function setUpFilters() {
  const form = document.querySelector("form.filters");
  if (!form) return;
  const fields = ["q", "state", "client"].map((name) => form.elements[name]);
  const families = [...document.querySelectorAll("details.family")].map((element) => ({
    element,
    rows: [...element.querySelectorAll("[data-states]")].map((row) => ({
      row,
      variants: JSON.parse(row.dataset.variants).map(([state, breaks, findings]) => ({
        state,
        breaks,
        text: `${row.dataset.words} ${findings}`.toLowerCase(),
      })),
    })),
  }));

  function apply() {
    const [query, state, client] = fields.map((field) => field.value.trim().toLowerCase());
    const active = Boolean(query || state || client);
    // A pasted id, such as family/case[chat-stream], finds its case.
    const terms = query.replace(/\[[^\]]*\]/g, " ").split(/\s+/);
    const fits = (variant) =>
      (!state || variant.state === state) &&
      (!client || variant.breaks.includes(client)) &&
      terms.every((term) => variant.text.includes(term));
    let shown = 0;
    for (const { element, rows } of families) {
      const before = shown;
      for (const { row, variants } of rows) {
        row.hidden = !variants.some(fits);
        if (!row.hidden) shown += 1;
      }
      element.hidden = shown === before;
      element.open = active;
    }
    const matches = shown === 1 ? "1 case matches" : `${shown || "No"} cases match`;
    form.querySelector("output").textContent = active ? matches : "";
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    apply();
    const url = new URL(location.href);
    url.search = new URLSearchParams(fields.filter((f) => f.value).map((f) => [f.name, f.value]));
    url.hash = "cases";
    history.replaceState(null, "", url);
  });

  // The address is the state. After Back, a browser would else put its own memory into the controls.
  function followAddress() {
    const given = new URLSearchParams(location.search);
    const wasActive = Boolean(form.querySelector("output").textContent);
    for (const field of fields) field.value = given.get(field.name) ?? "";
    if (wasActive || fields.some((field) => field.value)) apply();
  }
  addEventListener("popstate", followAddress);
  addEventListener("pageshow", followAddress);
  followAddress();
}

function openLinkedPart() {
  const target = document.getElementById(location.hash.slice(1));
  for (let part = target; part; part = part.parentElement) {
    if (part.tagName === "DETAILS") part.open = true;
  }
  target?.scrollIntoView();
}

async function copy(button, text, source) {
  button.dataset.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    // Plain HTTP has no clipboard, so the text is selected for the reader to copy.
    source.closest("details")?.setAttribute("open", "");
    getSelection().selectAllChildren(source);
    source.scrollIntoView({ block: "nearest" });
    button.textContent = "Selected; now copy it";
  }
  setTimeout(() => (button.textContent = button.dataset.label), 2500);
}

function setUpCopying() {
  const here = (name) => new URL(name, location.href).href;
  const badge = document.getElementById("badge");
  if (badge) badge.textContent = `[![conformance](${here("badge.svg")})](${here("index.html")})`;
  for (const button of document.querySelectorAll("[data-copy]")) {
    button.setAttribute("aria-live", "polite");
    button.addEventListener("click", () => {
      const source = document.getElementById(button.dataset.copy);
      const link = button.dataset.page ? `\n\nIn full: <${here(button.dataset.page)}>` : "";
      copy(button, source.textContent + link, source);
    });
  }
}

addEventListener("hashchange", openLinkedPart);
addEventListener("DOMContentLoaded", () => {
  setUpTheme();
  setUpFilters();
  setUpCopying();
  openLinkedPart();
});
