// A swap leaves the page as it was found: the same place on the screen, the same things open and ticked.
"use strict";
{
  const on = (name, handler) => document.addEventListener(name, handler);
  // These ticks hold for every form that follows, until they are changed.
  const standing = new Map();
  let keep = [];
  let anchors = [];

  on("change", ({ target }) => {
    if (target.matches("[type=checkbox]:is([name=real_dice], #roll_secret)")) standing.set(target.id, target.checked);
  });

  // What has the focus if it is in sight, then whatever is nearest the top. Any of them may not come back.
  function inSight() {
    if (!scrollY) return [];
    const placed = [...document.querySelectorAll("main [id]:not(.savebar *, #turn-order, #turn-order *)")]
      .map((element) => ({ id: element.id, box: element.getBoundingClientRect() }))
      .filter(({ box }) => box.height && box.top >= 0 && box.top < innerHeight)
      .sort((one, other) => one.box.top - other.box.top);
    return [...placed.filter(({ id }) => id === document.activeElement.id), ...placed.slice(0, 20)];
  }

  on("htmx:beforeSwap", () => {
    anchors = inSight();
    keep = [
      ...[...document.querySelectorAll("details[id][open]")].map(({ id }) => [id, "open", true]),
      ...[...document.querySelectorAll(".tick :checked")].map(({ id }) => [id, "checked", true]),
      ...[...standing].map(([id, ticked]) => [id, "checked", ticked]),
    ];
  });

  function putBack() {
    for (const [id, property, value] of keep) {
      const element = document.getElementById(id);
      if (element) element[property] = value;
    }
  }

  on("htmx:oobAfterSwap", putBack);
  on("htmx:afterSwap", () => {
    putBack();
    const anchor = anchors.find(({ id }) => document.getElementById(id)?.getBoundingClientRect().height);
    if (anchor) scrollBy(0, document.getElementById(anchor.id).getBoundingClientRect().top - anchor.box.top);
    anchors = [];
  });
}
