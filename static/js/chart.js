// The chart follows the sheet, and is asked for again only when what the sheet says of their health has changed.
"use strict";
{
  let chartShows = "";
  function drawChart() {
    const chart = document.getElementById("chart");
    if (!chart) return;
    const said = [...document.querySelectorAll("#now, #recovery, #story, #vitals :is(.diagram, .pool:first-child)")];
    const wasHurt = document.querySelector("#recovery[data-was-hurt]");
    const health = wasHurt ? said.map((each) => each.textContent).join() : "";
    if (health === chartShows) return;
    chartShows = health;
    htmx.trigger(chart, "outdated");
  }
  // One reply brings several regions, so wait until they are all in.
  htmx.onLoad(() => setTimeout(drawChart));
  // It keeps the span that was chosen.
  document.addEventListener("htmx:configRequest", ({ target, detail }) => {
    if (target.id === "chart") detail.path = target.querySelector("[aria-current]")?.href ?? detail.path;
  });
}
