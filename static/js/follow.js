// Follows other people's changes. When the campaign's version moves, the page is fetched again, and each region
// marked data-follow is brought up to date around whatever someone has typed, ticked or opened in it.
"use strict";
{
  const POLL_EVERY_MS = 1500;
  const SITE_IS_DOWN = [502, 503, 504];
  const BEHIND = "This has changed since you began. What you typed is kept, and is checked when you send it.";
  const main = document.getElementById("main");
  const offline = document.getElementById("offline");
  const regions = () => [...document.querySelectorAll("[data-follow]")];
  // Those that were left as they were last time, and are owed an update once they are free.
  let heldForms = [];
  // Those whose request was lost. One with "retry" in its hx-trigger asks again when the site next answers.
  const unanswered = new Set();
  let timer = null;
  let refreshesBegun = 0;
  let newestShown = 0;
  let repliesShown = 0;

  class LoggedOut extends Error {}
  class Gone extends Error {}

  function isTouched(box) {
    if (box.matches("select")) {
      return box.selectedIndex !== Math.max(0, [...box.options].findIndex((option) => option.defaultSelected));
    }
    if (box.matches("[type=checkbox], [type=radio]")) return box.checked !== box.defaultChecked;
    return box.matches("input, textarea") && box.value !== box.defaultValue;
  }
  const holdsTyping = (element) => [...element.querySelectorAll("input, select, textarea")].some(isTouched);
  const isSending = (form) => form.matches(".htmx-request, :has(.htmx-request)");
  const seenBy = (form) => form.querySelector("[name=seen]")?.value;

  // A form is held whole if the fresh page knows nothing of its state, or if it must keep what it started from.
  function isHeld(form) {
    const hasOwnState = form.querySelector("[data-unsaved], [data-new], [role=alert], .real-dice");
    return isSending(form) || Boolean(hasOwnState) || (seenBy(form) !== undefined && holdsTyping(form));
  }

  function hold(form, successor) {
    heldForms.push(form);
    // A form that tells of the change in its own way says so by cancelling this.
    if (!form.dispatchEvent(new Event("stale", { bubbles: true, cancelable: true }))) return;
    const isUpToDate = seenBy(form) !== undefined && seenBy(form) === seenBy(successor);
    if (isUpToDate || isSending(form) || form.querySelector(".behind")) return;
    const notice = Object.assign(document.createElement("p"), { className: "notice warning behind", role: "status" });
    notice.textContent = BEHIND;
    form.prepend(notice);
  }

  function mayChange(node, successor) {
    if (!(node instanceof Element)) return true;
    if (node.matches("form") && isHeld(node)) {
      hold(node, successor);
      return false;
    }
    return !isTouched(node) && !node.matches("div.error:not(.notice, :empty)");
  }

  function update(region, successor) {
    const beforeAttributeUpdated = (name, element) => !(name === "open" && element.matches("details"));
    Idiomorph.morph(region, successor, { callbacks: { beforeNodeMorphed: mayChange, beforeAttributeUpdated } });
    htmx.process(region);
    htmx.trigger(region, "htmx:load", { elt: region });
  }

  async function ask(url) {
    const response = await fetch(url, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(10000) });
    if (response.status === 401) throw new LoggedOut("You are logged out, so this page is not being updated.");
    if (response.status === 404) throw new Gone("This page is no longer there for you.");
    // The page has become another one, as an encounter's does when it ends.
    if (response.redirected) location.assign(response.url);
    if (!response.ok) throw new Error(response.statusText);
    return response.status === 204 ? null : response.text();
  }

  async function refresh() {
    const address = location.href;
    const replies = repliesShown;
    const number = ++refreshesBegun;
    const fresh = new DOMParser().parseFromString(await ask(address), "text/html");
    // Replies can overtake each other, and an older copy must not replace a newer.
    if (number < newestShown) return;
    // A search or an action has changed the page meanwhile, and this copy would put the old state back.
    if (location.href !== address || repliesShown !== replies) return refresh();
    newestShown = number;
    // The address shows another kind of page now, as a plan's does once its fight has started.
    if (fresh.getElementById("main").className !== main.className) return location.reload();
    heldForms = [];
    document.dispatchEvent(new Event("htmx:beforeSwap"));
    for (const region of [...regions(), document.getElementById("now")]) {
      const successor = fresh.getElementById(region.id);
      if (successor) update(region, successor.cloneNode(true));
    }
    document.dispatchEvent(new Event("htmx:afterSwap"));
    htmx.trigger(document.body, "followed");
  }

  // What its reader may no longer see goes from the screen. Only their own typing stays.
  function takeAway() {
    if (!holdsTyping(main)) return location.reload();
    for (const region of regions()) {
      if (!holdsTyping(region)) region.replaceChildren();
    }
  }

  async function poll() {
    clearTimeout(timer);
    if (document.hidden) return;
    try {
      const version = await ask(`${main.dataset.poll}?version=${main.dataset.version}`);
      if (version !== null || heldForms.some((form) => !form.isConnected || !isHeld(form))) await refresh();
      main.dataset.version = version ?? main.dataset.version;
      offline.hidden = true;
      document.querySelector("#trouble[data-connection]")?.toggleAttribute("hidden", true);
      for (const element of unanswered) element.dispatchEvent(new Event("retry"));
      unanswered.clear();
    } catch (error) {
      const isExplained = error instanceof LoggedOut || error instanceof Gone;
      offline.textContent = isExplained ? error.message : "The connection is lost. Trying again…";
      offline.hidden = false;
      if (error instanceof Gone) takeAway();
    }
    clearTimeout(timer);
    timer = setTimeout(poll, POLL_EVERY_MS);
  }

  if (main.dataset.poll && regions().length) {
    timer = setTimeout(poll, POLL_EVERY_MS);
    document.addEventListener("visibilitychange", poll);
    addEventListener("online", poll);
    document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
      if (detail.target.matches("[data-follow]")) repliesShown += 1;
    });
    for (const name of ["htmx:sendError", "htmx:timeout"]) {
      document.addEventListener(name, ({ target }) => unanswered.add(target));
    }
    document.addEventListener("htmx:responseError", ({ target, detail }) => {
      if (SITE_IS_DOWN.includes(detail.xhr.status)) unanswered.add(target);
    });
    // An action that brings nothing back is shown by the next poll, so have it now.
    document.addEventListener("htmx:afterRequest", ({ detail }) => detail.xhr.status === 204 && poll());
    // So is what a roll cost, and what it did to its target.
    for (const name of ["rolled", "applied"]) document.addEventListener(name, poll);
  }
}
