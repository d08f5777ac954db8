// A roll's result floats in sight from when it is made until it is put away, or its reader turns to something else.
"use strict";
{
  const setFresh = (isFresh) => document.body.classList.toggle("just-rolled", isFresh);

  document.addEventListener("rolled", () => setFresh(true));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && setFresh(false));
  document.addEventListener("click", ({ target }) => {
    // Putting it away moves what is under it, so a button that is tapped several times running leaves it be.
    const leavesItBe = target.closest(".result, .offer, .chance, [data-each-tap-counts]");
    if (target.closest(".put-away") || !leavesItBe) setFresh(false);
  });
}
