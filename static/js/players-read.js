// As a GM types a cause or a name, shows beside the box what players will read, if that is something else.
"use strict";
{
  const address = document.getElementById("main").dataset.playersRead;
  const PAUSE = 200;
  let timer = null;

  async function show(box) {
    const typed = box.value;
    const response = await fetch(`${address}?${new URLSearchParams({ text: typed })}`, { headers: { "HX-Request": "true" } });
    const masked = response.ok ? await response.text() : "";
    if (box.value !== typed) return;
    const holder = box.closest(".field, .line") ?? box.parentElement;
    holder.querySelector(".players-read")?.remove();
    if (!masked) return;
    const note = Object.assign(document.createElement("div"), { className: "help players-read", role: "status" });
    holder.append(note);
    note.textContent = `Players will read: ${masked}`;
  }

  // A box may have been filled in for the GM, as from a roll, so coming to it counts too.
  for (const name of address ? ["input", "focusin"] : []) {
    document.addEventListener(name, ({ target }) => {
      if (!target.matches("[data-masked]")) return;
      clearTimeout(timer);
      // The page says so already when the connection is lost.
      timer = setTimeout(() => show(target).catch(() => {}), PAUSE);
    });
  }
}
