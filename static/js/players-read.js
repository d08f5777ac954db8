// As a GM types, shows beside the box what players will read: a cause with its hidden names masked, or the hidden
// names in a text that is not masked.
"use strict";
{
  const ofALine = document.getElementById("main").dataset.playersRead;
  const PAUSE = 200;
  let timer = null;

  async function show(box) {
    const typed = box.value;
    const address = box.matches("[data-masked]") ? ofALine : box.form.dataset.namesGivenAway;
    const csrfmiddlewaretoken = box.form.csrfmiddlewaretoken.value;
    const body = new URLSearchParams({ text: typed, box: box.name, csrfmiddlewaretoken });
    const response = await fetch(address, { method: "POST", body, headers: { "HX-Request": "true" } });
    const answer = response.ok ? await response.text() : "";
    if (box.value !== typed) return;
    const holder = box.closest(".field, .line") ?? box.parentElement;
    holder.querySelector(".players-read")?.remove();
    if (!answer) return;
    const note = Object.assign(document.createElement("div"), { className: "help players-read", role: "status" });
    holder.append(note);
    note.textContent = answer;
  }

  // A box may have been filled in for the GM, as from a roll, so coming to it counts too.
  for (const name of ofALine ? ["input", "focusin"] : []) {
    document.addEventListener(name, ({ target }) => {
      if (!target.matches("[data-masked], [data-names-given-away] [data-unmasked]")) return;
      clearTimeout(timer);
      // The page says so already when the connection is lost.
      timer = setTimeout(() => show(target).catch(() => {}), PAUSE);
    });
  }
}
