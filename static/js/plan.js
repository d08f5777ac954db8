// Going Back to a plan that was sent shows it as it was saved, so sending it again makes nothing twice.
"use strict";
{
  const form = document.getElementById("plan");
  let wasSent = false;

  form.addEventListener("submit", () => {
    wasSent = true;
    const newId = form.elements.encounter_id?.value;
    if (newId) history.replaceState(null, "", `${form.action}?sent=${newId}`);
  });
  addEventListener("pageshow", () => wasSent && location.replace(location.href));
}
