// Shortcuts on the GM's fight screen. Which controls a chosen attack brings out is settled in fight.css.
"use strict";
{
  const on = (name, handler) => document.addEventListener(name, handler);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const attackForm = () => document.getElementById("attack");
  const chosenAttack = () => document.querySelector("[name=aim]:checked");
  const targets = () => all("[name=target].aim, .aim [name=area]").filter((each) => each.offsetParent);
  let wasByKeyboard = false;
  let chosenMeanwhile;

  // Whoever is picked is also the target of the form for typed damage, and its number is ready to type.
  function aimTheTypedForm(id) {
    const list = document.getElementById("id_target");
    const tick = document.querySelector(`#treatment [name=targets][value="${id}"]`);
    if (tick) tick.checked = !tick.checked;
    if (!list) return;
    list.value = id;
    list.dispatchEvent(new Event("input", { bubbles: true }));
    if (matchMedia("(pointer: fine)").matches) list.form.querySelector(".number")?.focus({ preventScroll: true });
  }

  // That form is never replaced while someone may be typing in it, so its list follows the order here.
  function followTheOrder() {
    const list = document.getElementById("id_target");
    if (!list) return;
    const listed = new Map([...list.options].slice(1).map((option) => [option.value, option]));
    for (const { value, textContent } of all("[name=picked]")) {
      if (!listed.delete(value)) list.add(new Option(textContent, value));
    }
    for (const gone of listed.values()) gone.remove();
  }

  on("click", (event) => {
    if (!event.target.matches("[data-closes]")) return;
    event.preventDefault();
    event.target.closest("form").remove();
  });

  // Enter chooses an attack and leads to the other side. The arrows move among them, and Enter strikes.
  on("keydown", (event) => {
    const { key, target } = event;
    const place = targets().indexOf(target);
    if (key === "Escape") {
      if (place >= 0) chosenAttack().focus();
      attackForm()?.reset();
      target.closest("form")?.querySelector("[data-closes]")?.click();
    } else if (key === "Enter" && target.matches("#attack :is(input, select)")) {
      event.preventDefault();
      if (target.name === "aim") target.click();
      const isOpposed = (each) => !each.closest(`.down, .${attackForm().dataset.side}`);
      (targets().find(isOpposed) ?? targets()[0])?.focus();
    } else if (key === "Enter" && target.name === "area") {
      event.preventDefault();
      attackForm().requestSubmit();
    } else if (place >= 0 && ["ArrowUp", "ArrowDown"].includes(key)) {
      event.preventDefault();
      targets().at((place + (key === "ArrowUp" ? -1 : 1)) % targets().length).focus();
    }
  });

  on("htmx:beforeSend", ({ detail: { elt, requestConfig } }) => {
    if (requestConfig.parameters.picked) aimTheTypedForm(requestConfig.parameters.picked);
    wasByKeyboard = elt.matches("#attack, #asking form, #turns") && document.activeElement.matches(":focus-visible");
    if (document.activeElement.matches("#turns button")) wasByKeyboard = false;
    // The attack is on its way, so whatever is chosen from now on is meant for the next fighter.
    if (elt === attackForm() && chosenAttack()) chosenAttack().checked = false;
  });
  on("htmx:beforeSwap", ({ detail }) => {
    if (detail?.requestConfig.elt === attackForm()) chosenMeanwhile = chosenAttack()?.dataset.name;
  });
  on("htmx:afterSwap", ({ detail }) => {
    followTheOrder();
    if (!detail || detail.requestConfig.elt.closest("#odds, #trial")) return;
    const order = document.querySelector(".fight-order");
    if (order.scrollHeight > order.clientHeight) order.querySelector(".shown")?.scrollIntoView({ block: "nearest" });
    const same = all("[name=aim]").find((each) => each.dataset.name === chosenMeanwhile);
    if (same) same.checked = true;
    chosenMeanwhile = undefined;
    if (wasByKeyboard && !document.querySelector("#asking form")) document.querySelector("[name=aim], #go-on")?.focus();
    wasByKeyboard = false;
  });
}
