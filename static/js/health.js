// Hurt opens its form at once, and the body diagram picks the part in whichever form is open beside it.
"use strict";
{
  const partBox = () => document.querySelector("#treatment [name=part]");
  const waitingForm = () => document.querySelector("#treatment form[hidden]");

  function markChosen() {
    for (const part of document.querySelectorAll("#vitals .part")) {
      part.classList.toggle("chosen", !waitingForm() && part.dataset.part === partBox()?.value);
    }
  }

  function open(form) {
    form.hidden = false;
    form.querySelector(".number")?.focus();
    markChosen();
  }

  document.addEventListener("click", (event) => {
    const part = event.target.closest("#vitals [data-part]");
    if (part && partBox()) {
      partBox().value = part.dataset.part;
      open(partBox().form);
    } else if (event.target.matches("#open-hit") && waitingForm()) {
      event.preventDefault();
      event.stopPropagation();
      open(waitingForm());
    }
  }, true);
  document.addEventListener("change", markChosen);
  htmx.onLoad(markChosen);

  // A browser would open the list again, and a hit should be one run of keys that ends with Enter.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("#treatment select")) return;
    event.preventDefault();
    event.target.form.requestSubmit();
  });

  // A form that closes takes the focus with it, so the keyboard goes on from the buttons that come back.
  document.addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape") target.closest(".slip")?.querySelector(".close").click();
  });
  document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
    if (detail.target.id !== "treatment" || document.activeElement !== document.body) return;
    document.querySelector("#health-actions .button")?.focus({ preventScroll: true });
  });

  // Typing beside one of several choices takes that choice.
  document.addEventListener("input", ({ target }) => {
    const radio = target.closest("[data-choice]")?.querySelector("[type=radio]");
    if (radio) radio.checked = true;
  }, true);
}
