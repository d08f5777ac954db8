// The tray that opens over a sheet for one item, and the box that finds an item in a long list.
"use strict";
{
  const on = (name, handler) => document.addEventListener(name, handler);
  // It is made here, outside every region that follows the game, so that no update shuts it.
  const tray = Object.assign(document.createElement("dialog"), { id: "tray", className: "tray" });
  tray.setAttribute("aria-labelledby", "tray-title");
  tray.setAttribute("hx-sync", "this:replace");

  on("click", (event) => {
    if (event.target === tray && isOutsideTheTray(event)) return tray.close();
    const link = event.target.closest("a[data-tray]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!tray.isConnected) document.body.append(tray);
    // A request that fails is told of by site.js, and one that a later tap replaces is no failure.
    htmx.ajax("GET", link.href, { source: tray, target: tray, swap: "innerHTML" }).catch(() => {});
  });

  function isOutsideTheTray({ clientX, clientY }) {
    const { left, right, top, bottom } = tray.getBoundingClientRect();
    return clientX < left || clientX > right || clientY < top || clientY > bottom;
  }

  tray.addEventListener("htmx:afterSwap", () => tray.open || tray.showModal());
  // Only a form that comes back with its errors keeps it open. Any other trouble is told on the page behind it.
  tray.addEventListener("htmx:afterRequest", ({ detail }) => detail.xhr.status !== 200 && tray.close());

  const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

  function showMatches() {
    const wanted = folded(document.getElementById("find-gear")?.value ?? "");
    const lines = [...document.querySelectorAll(".kit.items li")];
    const matches = lines.filter((line) => folded(line.dataset.name).includes(wanted));
    const holdsAMatch = (line) => matches.some((match) => match !== line && line.contains(match));
    // A container that is itself what was sought can still be opened.
    const shownWhole = matches.filter((match) => !wanted || !holdsAMatch(match));
    for (const line of lines) {
      line.hidden = !holdsAMatch(line) && !shownWhole.some((match) => match.contains(line));
      if (wanted && holdsAMatch(line)) line.querySelector("details").open = true;
    }
  }
  on("input", ({ target }) => target.id === "find-gear" && showMatches());
  on("htmx:afterSwap", () => document.getElementById("find-gear")?.value && showMatches());
}
