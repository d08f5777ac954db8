// Offers the library's entries under a box that names their kinds in data-suggests. The server finds them.
// Unless something takes up the "picked" event, picking one completes a list's last name, or sends a line's form.
"use strict";
{
  const PAUSE = 120;
  const on = (name, handler, options) => document.addEventListener(name, handler, options);
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const address = `${document.querySelector(".masthead .campaign-name")?.getAttribute("href")}library/suggestions/`;
  const list = make("ul", { id: "suggestions", role: "listbox", ariaLabel: "From the library", tabIndex: -1 });
  const isList = (target) => target.matches("textarea");
  const LAST_NAME = /[^\d\s,;][^,;\n]*$/;
  const typedIn = (target) => (isList(target) ? (target.value.match(LAST_NAME)?.[0] ?? "") : target.value);
  let box = null;
  let entries = [];
  let chosen = -1;
  let timer = null;

  function close() {
    clearTimeout(timer);
    list.remove();
    for (const name of ["role", "aria-expanded", "aria-controls", "aria-activedescendant"]) box?.removeAttribute(name);
    box = null;
  }

  function choose(index) {
    chosen = index;
    [...list.children].forEach((option, place) => (option.ariaSelected = place === index));
    box.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
    list.children[index]?.scrollIntoView({ block: "nearest" });
  }

  function option(entry, index) {
    const line = make("li", { id: `suggestion-${index}`, role: "option" });
    const gist = entry.kind === "kit" ? `kit: ${entry.gist}` : entry.gist;
    line.append(make("b", { textContent: entry.name }), " ", make("small", { textContent: gist }));
    line.addEventListener("click", () => pick(entry));
    return line;
  }

  async function offer(target) {
    const typed = typedIn(target);
    if (isList(target) && !typed) return close();
    const query = new URLSearchParams({ q: typed, kinds: target.dataset.suggests });
    const response = await fetch(`${address}?${query}`, { headers: { "HX-Request": "true" } });
    const found = response.ok ? (await response.json()).entries : [];
    if (typedIn(target) !== typed || document.activeElement !== target) return;
    close();
    // Someone who browses is not offered what the list has already.
    const had = [...(target.closest(".lines")?.querySelectorAll(".of-name input") ?? [])].map(({ value }) => value);
    entries = found.filter(({ name }) => typed || !had.includes(name));
    // A list's name that is complete needs no help, and the offer would cover the button below.
    const isTyped = ({ name }) => name.toLowerCase() === typed.trim().toLowerCase();
    if (!entries.length || (isList(target) && entries.some(isTyped))) return;
    box = Object.assign(target, isList(target) ? {} : { role: "combobox", ariaExpanded: "true" });
    box.setAttribute("aria-controls", list.id);
    list.replaceChildren(...entries.map(option));
    (box.closest("label") ?? box).after(list);
    list.scrollIntoView({ block: "nearest" });
    choose(entries.findIndex(isTyped));
  }

  function pick(entry) {
    const target = box;
    close();
    if (!target.dispatchEvent(new CustomEvent("picked", { bubbles: true, cancelable: true, detail: entry }))) return;
    target.value = isList(target) ? target.value.replace(LAST_NAME, () => `${entry.name}, `) : entry.name;
    if (!isList(target)) target.form.requestSubmit();
  }

  function offerSoon({ target }) {
    if (!target.matches("[data-suggests]:focus")) return;
    if (box) choose(-1);
    clearTimeout(timer);
    // The page says so already when the connection is lost.
    timer = setTimeout(() => offer(target).catch(() => {}), PAUSE);
  }
  on("input", offerSoon);
  on("focusin", (event) => event.target.value || offerSoon(event));
  on("focusout", close);
  // A box may have had the focus since before this script ran.
  if (!document.activeElement.value) offerSoon({ target: document.activeElement });
  // The box keeps the focus, and so a phone keeps its keyboard.
  list.addEventListener("mousedown", (event) => event.preventDefault());

  function steer(event) {
    if (event.target !== box || event.isComposing) return;
    if (event.key === "ArrowDown") choose((chosen + 1) % entries.length);
    else if (event.key === "ArrowUp") choose((chosen < 1 ? entries.length : chosen) - 1);
    else if (event.key === "Enter" && chosen >= 0) pick(entries[chosen]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
  on("keydown", steer, { capture: true });
}
