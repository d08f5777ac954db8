// A roll's result floats in sight from when it is made until it is put away, or its reader turns to something else.
"use strict";
{
  const setFresh = (isFresh) => document.getElementById("main").classList.toggle("just-rolled", isFresh);

  document.addEventListener("rolled", () => setFresh(true));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && setFresh(false));
  document.addEventListener("click", ({ target }) => {
    if (target.closest(".put-away") || !target.closest(".result, .offer, .chance")) setFresh(false);
  });
}
