// The body diagram picks the part in whichever form is open beside it.
"use strict";
{
  const partBox = () => document.querySelector("#treatment [name=part]");

  function markChosen() {
    for (const part of document.querySelectorAll("#vitals .part")) {
      part.classList.toggle("chosen", part.dataset.part === partBox()?.value);
    }
  }

  document.addEventListener("click", ({ target }) => {
    const part = target.closest("#vitals [data-part]");
    if (!part || !partBox()) return;
    partBox().value = part.dataset.part;
    markChosen();
    partBox().form.querySelector(".number")?.focus();
  });
  document.addEventListener("change", markChosen);
  htmx.onLoad(markChosen);

  // A browser would open the list again, and a hit should be one run of keys that ends with Enter.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("#treatment select")) return;
    event.preventDefault();
    event.target.form.requestSubmit();
  });

  // Typing beside one of several choices takes that choice.
  document.addEventListener("input", ({ target }) => {
    const radio = target.closest("[data-choice]")?.querySelector("[type=radio]");
    if (radio) radio.checked = true;
  }, true);
}
