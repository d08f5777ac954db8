// The form of a note: it warns before unsaved words are left behind, and saves from the keyboard.
"use strict";
{
  const on = (name, handler) => document.addEventListener(name, handler);
  const form = () => document.getElementById("note-form");

  on("input", () => form().toggleAttribute("data-typed", true));
  on("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    if (xhr.getResponseHeader("HX-Redirect")) form().removeAttribute("data-typed");
  });
  addEventListener("beforeunload", (event) => {
    if (form().hasAttribute("data-typed")) event.preventDefault();
  });

  // Keys pressed while a refused save was on its way are carried into the form that comes back.
  let latest = "";
  on("htmx:beforeSwap", () => (latest = form().elements.text.value));
  on("htmx:afterSwap", ({ target }) => {
    if (target !== form()) return;
    target.elements.text.value = latest;
    (target.querySelector(".clash") ?? target.querySelector(".error:not(:empty)"))?.scrollIntoView({ block: "center" });
  });

  on("keydown", (event) => {
    if (["s", "Enter"].includes(event.key) && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      form().requestSubmit();
    }
  });
}
