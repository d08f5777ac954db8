// A reply never takes away what it cannot know of: text in a box that was typed after its request had left.
"use strict";
{
  const on = (name, handler) => document.addEventListener(name, handler);
  const notYetSent = new Set();

  on("input", ({ target }) => target.id && notYetSent.add(target));

  on("htmx:beforeSend", ({ detail: { elt, requestConfig } }) => {
    const form = elt.closest("form");
    // A preview sends the boxes too, but only a submission uses them up.
    if (!form || !["submit", "click"].includes(requestConfig.triggeringEvent?.type)) return;
    for (const box of form.elements) notYetSent.delete(box);
    // The form will come back empty, so the next keys start a new entry and do not add to the last.
    if (form.closest("[data-starts-afresh]") && form.contains(document.activeElement)) document.activeElement.select?.();
  });

  on("htmx:oobAfterSwap", () => {
    for (const box of [...notYetSent].filter((each) => !each.isConnected)) {
      notYetSent.delete(box);
      const successor = document.getElementById(box.id);
      if (!successor) continue;
      Object.assign(successor, { value: box.value, checked: box.checked });
      successor.dispatchEvent(new CustomEvent("carried", { bubbles: true, detail: { box } }));
      successor.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
}
