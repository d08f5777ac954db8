// The page that edits a sheet: its draft, its bar, and saving without leaving it.
"use strict";
{
  const on = (name, handler) => document.addEventListener(name, handler);
  const form = () => document.getElementById("live");
  const bar = () => document.getElementById("edit-bar");
  const isRecompute = (element) => element.matches("[data-recompute]");
  const isSave = (element) => element.matches("#live, #save-and-stay");

  // Counts of what was typed, of how much of it the server has, and of how much was in a save that it refused.
  let typed = 0;
  let kept = 0;
  let refused = null;
  let isCutOff = false;
  let isLeaving = false;
  let lastSaved = new FormData();

  function markUnsaved() {
    const status = document.getElementById("status");
    if (status.hasAttribute("data-unsaved")) return;
    status.toggleAttribute("data-unsaved", true);
    status.querySelector("strong").textContent = "Unsaved changes";
  }

  on("input", ({ target }) => {
    if (!form().contains(target)) return;
    target.closest(".line")?.toggleAttribute("data-touched", true);
    typed += 1;
    markUnsaved();
  });

  // Rows that nobody has touched are left out, so a keystroke on a long sheet costs no more than on a short one.
  function whatIsSent(all) {
    const touched = new Set([...form().querySelectorAll(".line[data-touched]")].map(({ id }) => id));
    const sent = new FormData();
    for (const [name, value] of all) {
      const whose = ["skill", "item", "power"].includes(name) ? `${name}-${value}` : name;
      const row = whose.match(/(skill|item|power)-[0-9a-f]{12}/);
      if (!row || touched.has(row[0])) sent.append(name, value);
    }
    if (typed > kept) sent.set("new_to_keep", "yes");
    return sent;
  }

  on("htmx:configRequest", ({ detail }) => {
    if (!isRecompute(detail.elt) && !isSave(detail.elt)) return;
    detail.parameters = whatIsSent(detail.formData);
    detail.typed = typed;
    if (isSave(detail.elt)) lastSaved = detail.parameters;
  });

  on("htmx:beforeOnLoad", ({ detail: { xhr, elt, requestConfig } }) => {
    isCutOff = xhr.status >= 400;
    isLeaving = Boolean(xhr.getResponseHeader("HX-Redirect"));
    const isSaved = xhr.getResponseHeader("HX-Trigger")?.includes("saved");
    if (isSaved || (isRecompute(elt) && !isCutOff)) kept = requestConfig.typed;
    if (isSave(elt)) refused = isSaved || isCutOff || isLeaving ? null : requestConfig.typed;
  });
  for (const failure of ["htmx:sendError", "htmx:timeout"]) on(failure, () => (isCutOff = true));
  addEventListener("online", () => typed > kept && htmx.trigger(form(), "stale"));

  // The last keys may not have been sent yet. A beacon outlives the page, also on an iPhone.
  function keepTheRest() {
    if (typed === kept || isLeaving) return;
    const address = form().querySelector("[data-recompute]").getAttribute("hx-post");
    navigator.sendBeacon(address, new URLSearchParams(whatIsSent(new FormData(form()))));
  }
  on("click", ({ target }) => target.closest("a[href]:not([href^='#'])") && keepTheRest());
  on("visibilitychange", () => document.hidden && keepTheRest());
  addEventListener("pagehide", keepTheRest);
  addEventListener("beforeunload", (event) => isCutOff && typed > kept && !isLeaving && event.preventDefault());
  // A page that the Back button brings out of memory may be older than the draft, or than a save.
  addEventListener("pageshow", ({ persisted }) => persisted && (isLeaving || !isCutOff) && location.reload());

  on("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    document.getElementById("save-and-stay")?.click();
  });

  // The new form may hold someone else's change to a box that keep-typing.js has carried over. That must not count as
  // seen, or the next save would undo it.
  on("carried", ({ target: successor, detail: { box } }) => {
    if (!form().contains(successor)) return;
    const name = box.name.split("-").at(-1);
    const seenBeside = (each) => each.closest(".line, form").querySelector("[name$=seen]");
    const seen = JSON.parse(seenBeside(successor).value);
    if (!(name in seen)) return;
    const sent = lastSaved.get(box.name)?.trim();
    const before = JSON.parse(seenBeside(box).value)[name];
    if (box.matches("textarea")) seen[name] = sent;
    else if (sent === undefined || sent === before) seen[name] = before;
    seenBeside(successor).value = JSON.stringify(seen);
  });

  function markProposed() {
    for (const marked of form().querySelectorAll(".proposed")) marked.classList.remove("proposed");
    for (const id of document.getElementById("status").dataset.proposed.split(" ")) {
      document.getElementById(id)?.closest(".stat, .field, .line").classList.add("proposed");
    }
  }
  on("htmx:afterSettle", markProposed);
  markProposed();

  // The bar has room for a few figures, so those that moved last come first.
  let lastMoves = [];
  on("htmx:afterSettle", () => {
    if (typed > kept) markUnsaved();
    // The recompute for the last keys may be answered after the save that they were refused in.
    if (typed === refused) document.querySelector("#status strong").textContent = "Not saved";
    const moves = [...bar().querySelectorAll(".moves > span")];
    bar().querySelector(".moves").prepend(...moves.filter(({ textContent }) => !lastMoves.includes(textContent)));
    lastMoves = moves.map(({ textContent }) => textContent);
  });

  // With its keyboard up, a phone slides the page under the screen, and a sticky bar with it.
  for (const change of ["scroll", "resize"]) {
    visualViewport.addEventListener(change, () => {
      const slid = visualViewport.scale === 1 ? visualViewport.offsetTop : 0;
      document.documentElement.style.setProperty("--slid", `${slid}px`);
    });
  }
}
