// A form whose figures the server recomputes as someone types. Only a successful save replaces its boxes.
"use strict";
{
  const on = (name, handler) => document.addEventListener(name, handler);
  const liveForm = () => document.querySelector("form[data-live]");
  const isUnsaved = () => Boolean(document.querySelector("form[data-guarded] [data-unsaved]"));
  const recompute = () => htmx.trigger(liveForm().querySelector("[data-recompute]"), "recompute");

  // What was typed since the last request left, and so is not in its reply.
  const typedSince = new Set();
  // What each box that has been typed in held when it was last sent.
  const sent = new WeakMap();
  let isRecomputeOwed = false;

  function markUnsaved() {
    const status = document.querySelector("form[data-guarded] #status");
    if (!status || status.hasAttribute("data-unsaved")) return;
    status.toggleAttribute("data-unsaved", true);
    status.querySelector("strong").textContent = "Unsaved changes";
  }

  on("input", ({ target }) => {
    if (!liveForm()?.contains(target) || target.closest("[data-restarts]")) return;
    if (!target.closest(".clash")) typedSince.add(target);
    markUnsaved();
    recompute();
  });

  // A row that has just been added is carried through a save like one that was typed in.
  on("focusin", ({ target }) => {
    if (!target.closest("[data-new]") || !target.id) return;
    typedSince.add(target);
    recompute();
  });

  // Someone else changed the sheet while it is being typed in: the boxes stay, and the figures follow.
  on("stale", ({ target }) => target === liveForm() && recompute());

  on("htmx:beforeSend", ({ detail: { elt, requestConfig } }) => {
    if (!liveForm()?.contains(elt) || requestConfig.verb !== "post") return;
    for (const box of typedSince) sent.set(box, box.value);
    typedSince.clear();
  });

  // Keys pressed while a save was on its way are carried into the form that comes back.
  on("htmx:oobBeforeSwap", ({ detail: { target, fragment } }) => {
    if (target !== liveForm()) return;
    for (const box of [...typedSince]) {
      const successor = fragment.querySelector(`#${CSS.escape(box.id)}`);
      if (successor) carryOver(box, successor);
      const line = !successor && box.closest(".line");
      if (line) fragment.querySelector(`#${line.parentElement.id}`)?.append(line);
    }
    isRecomputeOwed = typedSince.size > 0;
  });

  // The new form may hold someone else's change to this box. It must not count as seen, or the next save would undo it.
  function carryOver(box, successor) {
    Object.assign(successor, { value: box.value, checked: box.checked });
    typedSince.delete(box);
    typedSince.add(successor);
    const name = box.name.split("-").at(-1);
    const seenBeside = (each) => each.closest(".line, form").querySelector("[name$=seen]");
    const seen = JSON.parse(seenBeside(successor).value);
    if (!sent.has(box)) seen[name] = JSON.parse(seenBeside(box).value)[name];
    else if (box.matches("textarea")) seen[name] = sent.get(box).trim();
    seenBeside(successor).value = JSON.stringify(seen);
  }

  on("htmx:afterSettle", () => {
    if (!liveForm()) return;
    showClashes();
    showProblems();
    if (typedSince.size) markUnsaved();
    if (isRecomputeOwed) setTimeout(recompute);
    isRecomputeOwed = false;
  });

  // A clash stands beside its box for as long as the server reports it, and once settled, until the save.
  function showClashes() {
    const form = liveForm();
    const controlOf = (clash) => [...clash.querySelectorAll("input")].at(-1);
    const shown = new Map([...form.querySelectorAll(".clash")].map((clash) => [controlOf(clash).name, clash]));
    for (const { content, dataset } of form.querySelectorAll("template[data-clash-at]")) {
      const clash = content.firstElementChild.cloneNode(true);
      const { name, value } = controlOf(clash);
      const old = shown.get(name);
      shown.delete(name);
      if (old && controlOf(old).value === value) continue;
      old?.remove();
      document.getElementById(`${dataset.clashAt}_error`).after(clash);
    }
    for (const clash of shown.values()) if (!clash.querySelector(":checked")) clash.remove();
  }

  function showProblems() {
    const form = liveForm();
    const problems = [...form.querySelectorAll("[data-problem-with]")].map(({ dataset }) => dataset);
    const messages = new Map(problems.map(({ problemWith, message }) => [problemWith, message]));
    for (const slot of form.querySelectorAll("div.error[id]")) {
      const id = slot.id.replace(/_error$/, "");
      const message = messages.get(id) ?? "";
      if (slot.textContent === message) continue;
      slot.textContent = message;
      document.getElementById(id)?.setAttribute("aria-invalid", Boolean(message));
      document.getElementById(id)?.setAttribute("aria-errormessage", slot.id);
    }
    const refused = form.querySelector("[data-refused]");
    refused?.removeAttribute("data-refused");
    if (refused) document.getElementById(problems[0]?.problemWith)?.focus();
  }

  on("keydown", (event) => {
    if (event.key === "s" && (event.ctrlKey || event.metaKey) && liveForm()?.matches("[data-guarded]")) {
      event.preventDefault();
      liveForm().requestSubmit();
    }
  });

  on("click", ({ target }) => {
    if (target.matches("[data-discard]")) document.getElementById("status").removeAttribute("data-unsaved");
  });

  // A save that leaves the page has nothing left to guard.
  on("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    if (xhr.getResponseHeader("HX-Redirect")) document.getElementById("status")?.removeAttribute("data-unsaved");
  });

  let isPrinting = false;
  on("submit", (event) => {
    if (!event.target.matches("[data-prints]") || !isUnsaved()) return;
    isPrinting = confirm("The PDF shows the saved sheet, without your unsaved changes. Print it anyway?");
    if (!isPrinting) event.preventDefault();
  });

  addEventListener("beforeunload", (event) => {
    if (isUnsaved() && !isPrinting) event.preventDefault();
    isPrinting = false;
  });
}
