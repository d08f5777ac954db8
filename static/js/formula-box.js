// Under a box for a formula, suggests names and shows the result as someone types. The server works both out.
"use strict";
{
  const { tryFormula, character = "" } = document.getElementById("main").dataset;
  const PAUSE = 150;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const holderOf = (box) => box.closest(".field") ?? box.parentElement;
  let timer = null;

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

  async function answer(box) {
    const formula = box.value;
    const caret = box.selectionStart;
    const levelBox = box.form.elements[box.name.replace(/\w+$/, "level")];
    const level = levelBox ? levelBox.value || 0 : "";
    const before = formula.slice(0, caret);
    const query = new URLSearchParams({ formula, before, kind: box.dataset.formula, character, level });
    const response = await fetch(`${tryFormula}?${query}`, { headers: { "HX-Request": "true" } });
    if (!response.ok) return;
    const { begun, names, result, error } = await response.json();
    if (box.value !== formula) return;
    const holder = holderOf(box);
    const note = holder.querySelector(".formula-answer") ?? holder.appendChild(make("div", { role: "status" }));
    note.className = "formula-answer";
    // A name that is half typed is no mistake yet.
    const text = result ?? (names.length ? "" : error);
    note.replaceChildren(
      make("span", { className: error ? "wrong" : "", textContent: text }),
      ...names.map((name) => suggestion(box, name, caret - begun.length, caret)),
    );
  }

  for (const name of tryFormula ? ["input", "focusin"] : []) {
    document.addEventListener(name, ({ target }) => {
      if (!target.matches("[data-formula]") || (name === "focusin" && !target.value)) return;
      clearTimeout(timer);
      // The page says so already when the connection is lost.
      timer = setTimeout(() => answer(target).catch(() => {}), PAUSE);
    });
  }
}
