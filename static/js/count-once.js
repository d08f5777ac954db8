// A press counts once: the server knows a repeat by its request id, and a double click is not sent at all.
"use strict";
{
  const DOUBLE_CLICK_MS = 600;
  const holderOfId = (element) => element.closest("form") ?? element;
  const unanswered = new WeakMap();
  const randomId = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

  // A form keeps its id until it is answered, so trying again after a lost reply is known for a repeat.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.verb !== "post") return;
    const holder = holderOfId(detail.elt);
    if (!unanswered.has(holder)) unanswered.set(holder, randomId());
    detail.parameters.request_id = unanswered.get(holder);
  });
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (detail.xhr.status < 500) unanswered.delete(holderOfId(detail.elt));
  });

  // A reply that leads to another page is the last. While that page loads, a second Save would count as new,
  // and a poll would start the loading again.
  const finished = new Set();
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (detail.xhr.getResponseHeader("HX-Redirect")) finished.add(holderOfId(detail.elt));
  });
  document.addEventListener("htmx:configRequest", (event) => {
    if (finished.has(holderOfId(event.target))) event.preventDefault();
  });
  // The Back button can bring this page out of memory.
  addEventListener("pageshow", () => finished.clear());

  // The second half of a double click lands on whichever button the first half brought, with an id of its own.
  // So a press is dropped if it comes soon after another on the same spot, with nothing typed or lost in between.
  let lastPress = null;
  for (const name of ["input", "htmx:sendError"]) document.addEventListener(name, () => (lastPress = null), true);
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    const posts = button?.matches("[hx-post], [data-counts-once]")
      || (button?.type === "submit" && button.form?.matches("[method=post], [hx-post]"));
    if (!posts || !event.detail || button.matches("[data-each-tap-counts]")) return;
    const distance = lastPress && Math.hypot(event.clientX - lastPress.clientX, event.clientY - lastPress.clientY);
    if (lastPress && distance < 12 && event.timeStamp - lastPress.timeStamp < DOUBLE_CLICK_MS) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      lastPress = event;
    }
  }, true);
}
