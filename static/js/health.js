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

  // Typing beside one of several choices takes that choice.
  document.addEventListener("input", ({ target }) => {
    const radio = target.closest("[data-choice]")?.querySelector("[type=radio]");
    if (radio) radio.checked = true;
  }, true);
}
{
  // "Target" beside a combatant picks them in the open form, and moves on to its number.
  document.addEventListener("click", ({ target: { dataset } }) => {
    if (!dataset?.target) return;
    const list = document.getElementById("id_target");
    const tick = document.querySelector(`[name=targets][value="${dataset.target}"]`);
    if (tick) tick.checked = !tick.checked;
    if (!list) return;
    list.value = dataset.target;
    list.dispatchEvent(new Event("input", { bubbles: true }));
    (list.form.querySelector(".number") ?? list).focus();
  });
}
