// Follows other people's changes. When the campaign's version moves, the page is fetched again, and each
// region marked data-follow is replaced unless someone is using it.
"use strict";
{
  const EVERY = 1500;
  const main = document.getElementById("main");
  const offline = document.getElementById("offline");
  const regions = () => [...document.querySelectorAll("[data-follow]")];
  // The tokens differ on every fetch, and are no reason to touch the page.
  const contentOf = (region) => region.outerHTML.replace(/name="(csrfmiddlewaretoken|request_id)" value="[^"]*"/g, "");
  const lastSeen = new WeakMap(regions().map((region) => [region, contentOf(region)]));
  let owed = [];
  let timer = null;

  function isTouched(box) {
    if (box.matches("select")) return box.selectedIndex !== Math.max(0, [...box.options].findIndex((each) => each.defaultSelected));
    if (box.matches("[type=checkbox], [type=radio]")) return box.checked !== box.defaultChecked && !box.matches(".tick *, [name=real_dice]");
    return box.value !== box.defaultValue;
  }

  function isInUse(region) {
    const typing = document.activeElement.matches("input:not([type=checkbox]), select, textarea");
    return (
      (typing && region.contains(document.activeElement)) ||
      region.matches(":active, .htmx-request") ||
      Boolean(region.querySelector(".htmx-request, .menu[open], [data-unsaved], [data-new], [role=alert], .real-dice")) ||
      [...region.querySelectorAll("input:not([type=hidden]), select, textarea")].some(isTouched)
    );
  }

  async function ask(url) {
    const response = await fetch(url, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(10000) });
    if (response.status === 401) throw new RangeError("You are logged out, so this page is not being updated.");
    if (response.status === 404) throw new RangeError("This page is no longer there for you.");
    // The page has become another one, as an encounter's does when it ends.
    if (response.redirected) location.assign(response.url);
    if (!response.ok) throw new Error(response.statusText);
    return response.status === 204 ? null : response.text();
  }

  async function refresh() {
    const fresh = new DOMParser().parseFromString(await ask(location.href), "text/html");
    owed = [];
    for (const region of [...regions(), document.getElementById("now")]) {
      const successor = fresh.getElementById(region.id);
      if (!successor) continue;
      const content = contentOf(successor);
      if (content === lastSeen.get(region)) continue;
      if (isInUse(region)) {
        owed.push(region);
        region.dispatchEvent(new Event("stale", { bubbles: true }));
        continue;
      }
      successor.setAttribute("hx-swap-oob", "true");
      document.dispatchEvent(new Event("htmx:beforeSwap"));
      htmx.swap(main, successor.outerHTML, { swapStyle: "none", settleDelay: 0 });
      lastSeen.set(document.getElementById(region.id), content);
    }
    htmx.trigger(document.body, "followed");
  }

  async function poll() {
    clearTimeout(timer);
    timer = null;
    if (document.hidden) return;
    try {
      const version = await ask(`${main.dataset.poll}?version=${main.dataset.version}`);
      if (version !== null || owed.some((region) => !region.isConnected || !isInUse(region))) await refresh();
      main.dataset.version = version ?? main.dataset.version;
      offline.hidden = true;
      document.querySelector("#trouble[data-connection]")?.toggleAttribute("hidden", true);
    } catch (error) {
      offline.textContent = error instanceof RangeError ? error.message : "The connection is lost. Trying again…";
      offline.hidden = false;
    }
    clearTimeout(timer);
    timer = setTimeout(poll, EVERY);
  }

  if (main.dataset.poll && regions().length) {
    timer = setTimeout(poll, EVERY);
    document.addEventListener("visibilitychange", poll);
    addEventListener("online", poll);
    // An action that brings nothing back is shown by the next poll, so have it now.
    document.addEventListener("htmx:afterRequest", ({ detail }) => detail.xhr.status === 204 && poll());
  }
}
