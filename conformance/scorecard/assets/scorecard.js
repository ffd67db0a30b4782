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
      text: `${row.textContent} ${row.dataset.words}`.toLowerCase(),
    })),
  }));

  function apply() {
    const [query, state, client] = fields.map((field) => field.value.trim().toLowerCase());
    const active = Boolean(query || state || client);
    const has = (list, word) => !word || list.split(" ").includes(word);
    // A pasted id, such as family/case[chat-stream], finds its case.
    const terms = query.replace(/\[[^\]]*\]/g, " ").split(/\s+/);
    let shown = 0;
    for (const { element, rows } of families) {
      const before = shown;
      for (const { row, text } of rows) {
        const fits = has(row.dataset.states, state) && has(row.dataset.clients, client);
        row.hidden = !(fits && terms.every((term) => text.includes(term)));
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
  const given = new URLSearchParams(location.search);
  for (const field of fields) field.value = given.get(field.name) ?? "";
  if (fields.some((field) => field.value)) apply();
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
    if (!source) return void prompt("Copy this:", text);
    source.closest("details").open = true;
    getSelection().selectAllChildren(source);
    source.scrollIntoView({ block: "nearest" });
    button.textContent = "Selected; now copy it";
  }
  setTimeout(() => (button.textContent = button.dataset.label), 2500);
}

function setUpCopying() {
  for (const button of document.querySelectorAll("[data-copy], [data-copy-badge]")) {
    button.setAttribute("aria-live", "polite");
    button.addEventListener("click", () => {
      const source = document.getElementById(button.dataset.copy);
      const here = (name) => new URL(name, location.href).href;
      const badge = `[![conformance](${here("badge.svg")})](${here("index.html")})`;
      copy(button, source ? source.textContent : badge, source);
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
