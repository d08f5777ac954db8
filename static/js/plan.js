// The planning page, whose controls each save as they are changed.
"use strict";
{
  const plan = document.getElementById("plan");

  // What has been saved is no longer someone's typing, so follow.js may bring it up to date.
  plan.addEventListener("htmx:afterRequest", ({ detail: { elt: form, successful, requestConfig } }) => {
    const { who, how_many: number } = form.elements;
    const tick = form.querySelector("[type=checkbox]");
    if (successful && who) form.reset();
    if (successful && number) number.defaultValue = requestConfig.formData.get("how_many");
    if (successful && tick) tick.defaultChecked = requestConfig.formData.getAll("unready").includes("true");
    if (!successful && !who) form.reset();
  });

  // The fight must start with the numbers that are on the screen.
  document.addEventListener("htmx:confirm", (event) => {
    if (event.target.id !== "start") return;
    event.preventDefault();
    const startOnceSaved = () => {
      if (document.querySelector(":is(#plan, #plan-head) .htmx-request")) setTimeout(startOnceSaved, 50);
      else if ([...plan.querySelectorAll("[name=how_many]")].every((box) => box.reportValidity())) {
        event.detail.issueRequest(true);
      }
    };
    startOnceSaved();
  });
}
