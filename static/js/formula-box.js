// Under a box for a formula, suggests names and shows the result as someone types. The server works both out.
"use strict";
{
  const { tryFormula, character = "" } = document.getElementById("main").dataset;
  const PAUSE = 150;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const holderOf = (box) => box.closest(".amount-line, .field") ?? box.parentElement;
  const isIdle = (box) => !box.value && box.dataset.formula !== "payer";
  // By box, so that moving on to the next one drops no answer, and a slow answer replaces no newer.
  const timers = new WeakMap();
  const latestQuestions = new WeakMap();

  function suggestion(box, name, start, end) {
    const button = make("button", { type: "button", textContent: name });
    button.addEventListener("click", () => {
      const closesTwice = name.endsWith("]") && box.value[end] === "]";
      box.focus();
      box.setRangeText(name, start, closesTwice ? end + 1 : end, "end");
      box.dispatchEvent(new Event("input", { bubbles: true }));
    });
    return button;
  }

  async function ask(question) {
    const query = new URLSearchParams({ ...question, character });
    const response = await fetch(`${tryFormula}?${query}`, { headers: { "HX-Request": "true" } });
    return response.ok ? response.json() : null;
  }

  async function answer(box) {
    const formula = box.value;
    const caret = box.selectionStart;
    const levelBox = box.form.elements[box.name.replace(/\w+$/, "level")];
    const level = levelBox ? levelBox.value || 0 : "";
    const before = formula.slice(0, caret);
    const draft = box.form.matches("[data-editor]");
    const question = { formula, before, kind: box.dataset.formula, level, draft };
    latestQuestions.set(box, question);
    const reply = await ask(question);
    if (!reply || box.value !== formula || latestQuestions.get(box) !== question) return;
    const { begun, result, error } = reply;
    const names = holderOf(box).matches(":focus-within") ? reply.names : [];
    const holder = holderOf(box);
    const note = holder.querySelector(".formula-answer") ?? holder.appendChild(make("div", { role: "status" }));
    note.className = "formula-answer";
    // A name that is half typed is no mistake yet.
    const text = result ?? (names.length ? "" : error);
    note.replaceChildren(
      make("span", { className: error ? "wrong" : "", textContent: text }),
      ...names.map((name) => suggestion(box, name, Math.max(caret - begun.length, 0), Math.max(caret, begun.length))),
    );
  }

  for (const name of tryFormula ? ["input", "focusin"] : []) {
    document.addEventListener(name, ({ target }) => {
      if (!target.matches("[data-formula]") || (name === "focusin" && isIdle(target))) return;
      clearTimeout(timers.get(target));
      // The page says so already when the connection is lost.
      timers.set(target, setTimeout(() => answer(target).catch(() => {}), PAUSE));
    });
  }

  // The editor's draft has moved, and the results that are shown may have moved with it.
  document.addEventListener("htmx:afterRequest", ({ target }) => {
    if (!target.matches("[data-recompute]")) return;
    for (const box of document.querySelectorAll(".opened [data-formula]")) {
      const onlySuggests = holderOf(box).querySelector(".formula-answer > span:empty");
      if (box.value && latestQuestions.has(box) && !onlySuggests) answer(box).catch(() => {});
    }
  });

  async function offerTargets() {
    const selects = [...document.querySelectorAll("select[data-targets]")];
    const reply = selects.length && (await ask({ kind: "targets" }));
    for (const select of reply ? selects.filter((each) => each.matches("[data-targets]")) : []) {
      select.removeAttribute("data-targets");
      for (const [key, title] of reply.targets) {
        const option = [...select.options].find(({ value }) => value === key) ?? new Option(title, key);
        option.text = title;
        if (!option.parentElement) select.append(option);
      }
    }
  }
  document.addEventListener("htmx:afterSettle", () => offerTargets().catch(() => {}));
  offerTargets().catch(() => {});
}
