// The roster's ticks. Each is a hidden field of the bar at the foot, so it outlasts a search or a turn of the page.
"use strict";
{
  const bar = document.getElementById("bulk");
  const ticks = () => [...bar.querySelectorAll("[name=character]")];
  const rowsOf = (element) => [...element.querySelectorAll("[data-character]")];
  const tickOf = (row) => bar.querySelector(`[name=character][value="${row.dataset.character}"]`);
  let ticksInView = [];

  function setTick(row, isTicked) {
    if (!isTicked) return tickOf(row)?.remove();
    if (tickOf(row)) return;
    const tick = document.createElement("input");
    bar.append(Object.assign(tick, { type: "hidden", name: "character", value: row.dataset.character }));
  }

  function showRows() {
    ticksInView = [];
    for (const row of rowsOf(document)) {
      const tick = tickOf(row);
      row.querySelector(".tick input").checked = Boolean(tick);
      if (!tick) continue;
      Object.assign(tick.dataset, { name: row.dataset.name, offers: row.dataset.offers });
      ticksInView.push(tick);
    }
    for (const section of document.querySelectorAll("#roll section")) {
      section.querySelector(".heading input").checked = rowsOf(section).every(tickOf);
    }
  }

  function showBar() {
    const names = ticks().map((tick) => tick.dataset.name);
    const offers = new Set(ticks().flatMap((tick) => tick.dataset.offers.split(" ")));
    const outOfView = names.length - ticksInView.length;
    const aside = outOfView ? ` (${outOfView} not shown above)` : "";
    bar.hidden = !names.length;
    bar.querySelector("output").value = `${names.length} ticked${aside}: ${names.join(", ")}`;
    for (const offer of bar.querySelectorAll("[data-offer]")) offer.hidden = !offers.has(offer.dataset.offer);
    // An action comes back to the same search.
    bar.action = Object.assign(new URL(bar.action), { search: location.search });
  }

  function show() {
    showRows();
    showBar();
  }

  document.addEventListener("change", ({ target }) => {
    if (!target.matches("#roll .tick input")) return;
    const row = target.closest("[data-character]");
    for (const each of row ? [row] : rowsOf(target.closest("section"))) setTick(each, target.checked);
    show();
  });
  document.getElementById("untick").addEventListener("click", () => {
    for (const tick of ticks()) tick.remove();
    show();
  });
  // Whoever another GM has just deleted or retired is no longer ticked.
  document.addEventListener("followed", () => {
    for (const tick of ticksInView) {
      if (!document.getElementById(`row-${tick.value}`)) tick.remove();
    }
    show();
  });
  document.addEventListener("htmx:afterSettle", show);
  addEventListener("pageshow", show);
  // A refused action is answered at its own address, from which the page could not be fetched again.
  history.replaceState(history.state, "", document.getElementById("filters").action + location.search);
  show();
}
