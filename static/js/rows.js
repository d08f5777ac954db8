// The editor's skills, items and powers: adding one, adding a list of them, and opening one for its rarer boxes.
"use strict";
{
  const on = (name, handler) => document.addEventListener(name, handler);
  const BLANK_KEY = "0".repeat(12);
  const newKey = () => [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => (byte % 16).toString(16)).join("");
  const keyOf = (line) => line.id.split("-")[1];
  const nameBox = (line) => line.querySelector(".of-name input");
  const isBlank = (line) => line.matches("[data-new]") && !nameBox(line).value.trim();
  const isAsItCame = (box) => (box.options ? !box.selectedIndex : box.value === box.defaultValue);
  const sayTyped = (box) => box.dispatchEvent(new Event("input", { bubbles: true }));

  // It needs no request, so the next key lands in the new row, and a phone's keyboard stays up.
  function addRow(listing) {
    const lines = listing.querySelector(".lines");
    if (!lines.lastElementChild || !isBlank(lines.lastElementChild)) {
      const blank = listing.querySelector("template").innerHTML;
      lines.insertAdjacentHTML("beforeend", blank.replaceAll(BLANK_KEY, newKey()));
    }
    const box = nameBox(lines.lastElementChild);
    box.dataset.suggests = listing.dataset.kind === "power" ? "power" : `${listing.dataset.kind} kit`;
    box.placeholder = "Name";
    box.focus();
  }

  // A kit may add a second rope, but not a second Riding.
  function isKnownAlready(line, home) {
    const nameOf = (each) => nameBox(each).value.trim().toLowerCase();
    if (home.id === "item-rows" || !line.querySelector("[name$=-source][value*='.']")) return false;
    return [...home.querySelectorAll(".line")].some((other) => other !== line && nameOf(other) === nameOf(line));
  }

  // A kit brings rows for the other lists too, and counters.
  function sortOut(lines) {
    for (const part of [...lines.children]) {
      const home = document.getElementById(part.matches(".line") ? `${part.id.split("-")[0]}-rows` : "kit-counters");
      if (part.matches(".line") && isKnownAlready(part, home)) part.remove();
      else if (home !== lines) home.append(part);
    }
  }

  // What is picked goes above the blank row, which stays for the next one.
  on("picked", async (event) => {
    const box = event.target;
    const line = box.closest(".line");
    if (!line) return;
    event.preventDefault();
    const list = box.value;
    box.value = "";
    const values = { list, entry: event.detail.id };
    if (!(await fetchInto(line, "beforebegin", line.closest(".listing").dataset.listAt, values))) {
      box.value ||= list;
      return;
    }
    sortOut(line.parentElement);
    if (event.detail.kind === "kit" && !list) {
      // The same list again would cover what the kit brought, and invite a second tap.
      box.blur();
      line.closest(".listing").scrollIntoView();
    }
    const level = event.detail.kind === "skill" && line.previousElementSibling.querySelector(".of-level input");
    if (level && !/\d/.test(list) && !box.value && document.activeElement === box) {
      level.focus();
      level.select();
    }
    // Someone who picked without typing is offered the rest again.
    sayTyped(list ? line : box);
  });

  on("enter", (event) => {
    const line = event.target.closest(".line");
    if (!line) return;
    event.preventDefault();
    if (line.nextElementSibling) nameBox(line.nextElementSibling).focus();
    else addRow(line.closest(".listing"));
    if (event.target.matches("[data-suggests]") && !isBlank(line)) fillFromTheLibrary(line);
  });

  // Someone who types a name and presses Enter need not wait for the suggestions.
  async function fillFromTheLibrary(line) {
    const list = nameBox(line).value;
    const others = [...line.querySelectorAll("label:not(.of-name, .of-remove) > :is(input, select)")];
    const hasOnlyThatName = () =>
      nameBox(line).value === list && !line.querySelector(".rarer > *") && others.every(isAsItCame);
    if (!hasOnlyThatName()) return;
    const reply = document.body.appendChild(Object.assign(document.createElement("div"), { hidden: true }));
    await fetchInto(reply, "innerHTML", line.closest(".listing").dataset.listAt, { list });
    reply.remove();
    const isKnown = reply.firstElementChild && !reply.querySelector(".line:not(:has([name$=-source]))");
    const isInUse = line.matches(":focus-within") || document.querySelector(":is(#live, #save-and-stay).htmx-request");
    if (!isKnown || isInUse || !line.isConnected || !hasOnlyThatName()) return;
    const lines = line.parentElement;
    line.replaceWith(...reply.children);
    sortOut(lines);
    sayTyped(lines);
  }

  // From an element outside the form, so that the rest of the form is not sent along.
  function fetchInto(target, swap, address, values) {
    const source = document.body.appendChild(document.createElement("div"));
    let hasArrived = false;
    source.addEventListener("htmx:afterRequest", ({ detail }) => (hasArrived = detail.successful));
    const csrfmiddlewaretoken = document.getElementById("live").csrfmiddlewaretoken.value;
    // site.js has told of a failure by then.
    const request = htmx.ajax("post", address, { source, target, swap, values: { ...values, csrfmiddlewaretoken } });
    return request.then(() => hasArrived, () => false).finally(() => source.remove());
  }

  // A list stays in its box until its rows have come.
  async function addList(listing) {
    const box = listing.querySelector(".paste textarea");
    if (box.readOnly) return false;
    box.readOnly = true;
    const lines = listing.querySelector(".lines");
    const hasArrived = await fetchInto(lines, "beforeend", listing.dataset.listAt, { list: box.value });
    box.readOnly = false;
    box.closest("details").open = !hasArrived;
    if (!hasArrived) return false;
    box.value = "";
    sortOut(lines);
    for (const line of [...lines.children]) if (isBlank(line) && !line.matches("[data-touched]")) line.remove();
    sayTyped(box);
    const unchosen = [...lines.querySelectorAll(".of-kind select")].find(({ value }) => !value);
    (unchosen ?? listing.querySelector("[data-adds-a-row]")).focus();
    return true;
  }

  on("paste", (event) => {
    const line = event.target.closest(".of-name")?.closest(".line");
    const text = event.clipboardData.getData("text/plain");
    if (!line || !isBlank(line) || !/[\n\t,;]/.test(text.trim())) return;
    event.preventDefault();
    const box = line.closest(".listing").querySelector(".paste textarea");
    box.value = `${box.value}\n${text}`.trim();
    addList(line.closest(".listing"));
  });

  // Saving with a list still in its box adds the rows first.
  on("htmx:confirm", async (event) => {
    if (!event.target.matches("#live, #save-and-stay")) return;
    const waiting = [...document.querySelectorAll(".paste textarea")].filter(({ value }) => value.trim());
    if (!waiting.length) return;
    event.preventDefault();
    const added = await Promise.all(waiting.map((box) => addList(box.closest(".listing"))));
    if (added.every(Boolean)) event.detail.issueRequest();
  });

  function offerContainers(line) {
    const select = line.querySelector("[data-containers]");
    if (!select) return;
    const chosen = select.value;
    const others = [...line.parentElement.children].filter((other) => other !== line && !isBlank(other));
    const options = others.map((other) => new Option(nameBox(other).value, keyOf(other)));
    const gone = chosen && !options.some(({ value }) => value === chosen) ? [select.selectedOptions[0]] : [];
    select.replaceChildren(select.options[0], ...gone, ...options);
    select.value = chosen;
  }
  on("change", ({ target }) => {
    if (target.closest(".of-name")) document.querySelectorAll(".line.opened").forEach(offerContainers);
  });

  function setOpen(line, isOpen) {
    line.classList.toggle("opened", isOpen);
    line.querySelector(".opener").setAttribute("aria-expanded", isOpen);
    if (isOpen) offerContainers(line);
  }

  async function toggle(line) {
    const rarer = line.querySelector(".rarer");
    if (!rarer.firstElementChild) {
      if (line.ariaBusy) return;
      line.ariaBusy = "true";
      const seen = line.querySelector("[name$=-seen]").value;
      const address = line.closest(".listing").dataset.openAt.replace(`/${BLANK_KEY}/`, `/${keyOf(line)}/`);
      const hasArrived = await fetchInto(rarer, "innerHTML", address, { seen, name: nameBox(line).value });
      line.ariaBusy = null;
      if (!hasArrived) return;
    }
    line.toggleAttribute("data-touched", true);
    setOpen(line, !line.matches(".opened"));
  }

  on("click", ({ target }) => {
    if (target.matches("[data-adds-a-row]")) addRow(target.closest(".listing"));
    if (target.matches("[data-adds-a-list]")) addList(target.closest(".listing"));
    if (target.matches(".opener")) toggle(target.closest(".line"));
  });

  // A problem is never shut away.
  function openProblems() {
    for (const problem of document.querySelectorAll(".line:not(.opened) .rarer :is(.error:not(:empty), .clash)")) {
      setOpen(problem.closest(".line"), true);
    }
    for (const use of document.querySelectorAll(".use:has(.error:not(:empty), .clash)")) use.open = true;
  }
  on("problemsShown", openProblems);
  openProblems();

  // A save's reply knows nothing of which rows are open, nor of one that was added while it was on its way.
  let sentKeys = [];
  let focused = null;
  on("htmx:beforeSend", ({ target, detail: { requestConfig } }) => {
    if (!target.matches("#save-and-stay")) return;
    sentKeys = ["skill", "item", "power"].flatMap((kind) => requestConfig.formData.getAll(kind));
  });
  on("htmx:oobBeforeSwap", ({ detail: { target, fragment } }) => {
    if (!target.matches("#live")) return;
    focused = document.activeElement;
    for (const line of target.querySelectorAll(".line")) {
      const successor = fragment.querySelector(`#${line.id}`);
      if (successor?.querySelector(".rarer > *") && line.matches(".opened")) {
        successor.toggleAttribute("data-touched", true);
        setOpen(successor, true);
      } else if (!successor && line.matches("[data-new]") && !sentKeys.includes(keyOf(line))) {
        fragment.querySelector(`#${line.parentElement.id}`).append(line);
      }
    }
  });
  on("htmx:oobAfterSwap", ({ target }) => {
    // The form hears this of a refused save too, which replaces only parts of it.
    if (!target.matches("#live") || !focused) return;
    if (focused.isConnected) focused.focus({ preventScroll: true });
    focused = null;
    for (const line of target.querySelectorAll(".line[data-new][data-touched]")) sayTyped(nameBox(line));
  });
}
