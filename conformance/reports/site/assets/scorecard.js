// The pages are whole without this. It adds the theme switch, the choice of a model and a client, the filters
// and the copy buttons.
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

// The address is the state. After Back, a browser would else put its own memory into the controls.
function bindToAddress(form, apply, hash) {
  const fields = [...form.querySelectorAll("input, select")];
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    apply(true);
    const url = new URL(location.href);
    for (const { name, value } of fields) value ? url.searchParams.set(name, value) : url.searchParams.delete(name);
    url.hash = hash;
    history.replaceState(null, "", url);
  });
  function follow() {
    const given = new URLSearchParams(location.search);
    for (const field of fields) {
      field.value = given.get(field.name) ?? "";
      if (field.selectedIndex < 0) field.value = "";
    }
    apply(false);
  }
  addEventListener("popstate", follow);
  addEventListener("pageshow", follow);
  follow();
}

function setUpChoice() {
  const form = document.querySelector("form.choice");
  if (!form) return;
  const answer = document.getElementById("answer");
  const lists = [...answer.querySelectorAll(".servers")].map((list) => [list, [...list.children]]);
  bindToAddress(form, () => {
    const [model, client] = [form.elements.model.value, form.elements.for.value];
    const wasRun = !("notRun" in form.elements.for.selectedOptions[0].dataset);
    document.getElementById("client-not-run").hidden = wasRun;
    answer.classList.toggle("one-client", Boolean(client));
    for (const view of answer.querySelectorAll(".view")) view.hidden = !wasRun || view.dataset.model !== model;
    for (const cell of answer.querySelectorAll(".cell")) cell.hidden = Boolean(client) && cell.dataset.client !== client;
    // A gateway or the suite's own server is no alternative to the others, so it stays behind them.
    const rank = (server) =>
      client ? Number(server.querySelector(".cell:not([hidden])")?.dataset.rank ?? 99) + 100 * server.dataset.group : 0;
    for (const [list, servers] of lists) {
      const wanted = [...servers].sort((one, other) => rank(one) - rank(other));
      if (wanted.some((server, index) => server !== list.children[index])) list.append(...wanted);
    }
  }, "");
}

function setUpModelSearch() {
  const form = document.querySelector("form.find");
  if (!form) return;
  const letters = (text) => text.toLowerCase().replace(/[\s_-]/g, "");
  const models = [...document.querySelectorAll(".model")];
  bindToAddress(form, () => {
    const terms = form.elements.q.value.split(/\s+/).map(letters);
    for (const model of models) model.hidden = !terms.every((term) => letters(model.dataset.name).includes(term));
    form.querySelector("output").textContent = models.every((model) => model.hidden) ? "No run has such a model" : "";
  }, "");
}

function setUpFilters() {
  const form = document.querySelector("form.filters");
  if (!form) return;
  const output = form.querySelector("output");
  const texts = JSON.parse(document.getElementById("findings").dataset.texts);
  const variantsOf = (row) =>
    row.dataset.variants ? JSON.parse(row.dataset.variants) : [[row.closest(".unrun") ? "not-run" : "pass"]];
  const families = [...document.querySelectorAll("details.family")].map((element) => ({
    element,
    rows: [...element.querySelectorAll(".filtered")].map((row) => ({
      row,
      variants: variantsOf(row).map(([state, breaks = "", ...findings]) => ({
        state,
        breaks: breaks.split(" "),
        text: [row.firstChild.textContent, row.dataset.sources ?? "", ...findings.map((n) => texts[n])].join(" ").toLowerCase(),
      })),
    })),
  }));

  bindToAddress(form, (wasTyped) => {
    const [query, state, client] = ["q", "state", "client"].map((name) => form.elements[name].value.trim().toLowerCase());
    const active = Boolean(query || state || client);
    if (!(active || wasTyped || output.textContent)) return;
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
    const breaksOf = (element) => element.dataset.breaks.split(" ");
    for (const fault of document.querySelectorAll(".fault")) {
      const own = fault.classList.contains("must") ? "fail" : fault.classList.contains("should") ? "warn" : "pass";
      const text = `${fault.textContent} ${fault.dataset.message}`.toLowerCase();
      fault.hidden = !fits({ state: own, breaks: breaksOf(fault), text });
    }
    for (const cell of document.querySelectorAll("td[data-breaks]")) {
      cell.classList.toggle("aside", Boolean(client) && !breaksOf(cell).includes(client));
    }
    const matches = shown === 1 ? "1 case matches" : `${shown || "No"} cases match`;
    output.textContent = active ? matches : "";
  }, "cases");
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
  // A bug report's commands fetch their files from wherever the site is. A quote would end the shell's word.
  const report = document.getElementById("report");
  if (report) {
    const site = here(report.dataset.site).replaceAll("'", "%27");
    report.textContent = report.textContent.replace(/^(curl -fsSL ')SITE\//gm, (_, start) => start + site);
  }
  function connect(button, source) {
    button.setAttribute("aria-live", "polite");
    button.addEventListener("click", () => {
      const link = button.dataset.page ? `\n\nIn full: <${here(button.dataset.page)}>` : "";
      copy(button, source.textContent + link, source);
    });
  }
  for (const button of document.querySelectorAll("[data-copy]")) {
    connect(button, document.getElementById(button.dataset.copy));
  }
  for (const figure of document.querySelectorAll("figure.copy")) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Copy" });
    figure.querySelector("figcaption").append(button);
    connect(button, figure.querySelector("pre"));
  }
}

addEventListener("hashchange", openLinkedPart);
addEventListener("DOMContentLoaded", () => {
  setUpTheme();
  setUpChoice();
  setUpModelSearch();
  setUpFilters();
  setUpCopying();
  openLinkedPart();
});
