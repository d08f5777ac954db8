// A form whose figures the server recomputes as someone types, and whose problems it reports beside their boxes.
"use strict";
{
  const on = (name, handler) => document.addEventListener(name, handler);
  const liveForm = () => document.querySelector("form[data-live]");
  const recomputer = () => liveForm().querySelector("[data-recompute]");
  let isRecomputeOwed = false;

  // One at a time, so that a slow connection builds up no queue.
  function recompute() {
    isRecomputeOwed = recomputer()?.matches(".htmx-request");
    if (recomputer() && !isRecomputeOwed) htmx.trigger(recomputer(), "recompute");
  }
  on("htmx:afterRequest", () => isRecomputeOwed && setTimeout(recompute));

  on("input", ({ target }) => {
    if (liveForm()?.contains(target) && !target.closest("[data-restarts]")) recompute();
  });

  // Someone else changed the sheet while it is being typed in: the boxes stay, and the reply tells of the change.
  on("stale", (event) => {
    if (event.target !== liveForm()) return;
    event.preventDefault();
    recompute();
  });

  // Enter moves on to the next box. Only a button sends the form.
  on("keydown", (event) => {
    const { key, target, isComposing } = event;
    if (key !== "Enter" || isComposing || !target.matches("input, select") || !liveForm()?.contains(target)) return;
    event.preventDefault();
    if (!target.dispatchEvent(new Event("enter", { bubbles: true, cancelable: true }))) return;
    const boxes = [...liveForm().querySelectorAll("input, select, textarea")];
    const next = boxes.slice(boxes.indexOf(target) + 1).find((box) => !box.disabled && box.offsetParent);
    next?.focus();
    if (next?.matches("input")) next.select();
  });

  on("htmx:afterSettle", () => {
    if (!liveForm()) return;
    showClashes();
    showProblems();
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
    htmx.trigger(form, "problemsShown");
    const refused = form.querySelector("[data-refused]");
    refused?.removeAttribute("data-refused");
    if (refused) document.getElementById(problems[0]?.problemWith)?.focus();
  }
}
