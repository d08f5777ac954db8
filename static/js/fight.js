// Shortcuts on the GM's encounter pages.
"use strict";
{
  // "Target" beside a combatant picks them in the open form, and moves on to its number.
  function target(id) {
    const list = document.getElementById("id_target");
    const tick = document.querySelector(`[name=targets][value="${id}"]`);
    if (tick) tick.checked = !tick.checked;
    if (!list) return;
    list.value = id;
    list.dispatchEvent(new Event("input", { bubbles: true }));
    (list.form.querySelector(".number") ?? list).focus();
  }

  document.addEventListener("click", ({ target: { dataset } }) => {
    if (dataset?.target) target(dataset.target);
    if (dataset?.ticks === undefined) return;
    for (const box of document.querySelectorAll("[name=unready]")) box.checked = dataset.ticks.includes(box.value);
  });
}
