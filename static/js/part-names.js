// An item's boxes are the same on any sheet, so the parts that it covers are named here, after the character's shape.
"use strict";
htmx.onLoad(() => {
  for (const tick of document.querySelectorAll("[data-part-names] [name$=-covers]")) {
    tick.nextSibling.textContent = ` ${JSON.parse(tick.form.dataset.partNames)[tick.value]}`;
  }
});
