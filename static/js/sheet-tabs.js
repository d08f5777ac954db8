// On a phone a sheet shows one tab at a time. The choice is kept for as long as the browser's own tab is.
"use strict";
{
  const sheet = document.getElementById("sheet");
  const tabs = document.getElementById("sheet-tabs");
  const memory = `tab of ${location.pathname}`;

  function show(name) {
    sheet.dataset.showing = name;
    for (const tab of tabs.children) tab.setAttribute("aria-pressed", tab.value === name);
  }

  tabs.addEventListener("click", ({ target }) => {
    if (!target.value) return;
    sessionStorage.setItem(memory, target.value);
    show(target.value);
    scrollTo(0, 0);
  });

  show(sessionStorage.getItem(memory) ?? "play");
  tabs.hidden = false;
}
