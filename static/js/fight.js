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

  // The form is never replaced while someone may be typing in it, so its list follows the order here.
  document.addEventListener("htmx:afterSwap", () => {
    const list = document.getElementById("id_target");
    const buttons = [...document.querySelectorAll("[data-target]")];
    const listed = new Map([...(list?.options ?? [])].slice(1).map((option) => [option.value, option]));
    for (const button of list ? buttons : []) {
      const name = button.closest("li").querySelector(".name").textContent;
      if (!listed.delete(button.dataset.target)) list.add(new Option(name, button.dataset.target));
    }
    for (const gone of listed.values()) gone.remove();
  });

  document.addEventListener("click", ({ target: { dataset } }) => {
    if (dataset?.target) target(dataset.target);
    if (dataset?.ticks === undefined) return;
    for (const box of document.querySelectorAll("[name=unready]")) box.checked = dataset.ticks.includes(box.value);
  });
}
