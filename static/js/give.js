// "Fill in everything" types in the amounts that are on show, so whatever is paid in afterwards is not taken.
"use strict";
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-fill-in]")) return;
  for (const line of target.form.querySelectorAll("[data-everything]")) {
    const box = line.querySelector("input");
    if (box.type === "checkbox") box.checked = true;
    else box.value = line.dataset.everything;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
});
