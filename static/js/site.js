// Behaviour that every page shares. No rule of the games is ever worked out in the browser.
"use strict";
{
  const trouble = document.getElementById("trouble");
  const UNREACHABLE = "The site cannot be reached. Check the connection and try again.";
  const on = (name, handler) => document.addEventListener(name, handler);

  function sayTrouble(message, isConnection = false) {
    trouble.toggleAttribute("data-connection", isConnection);
    trouble.textContent = `${message} What you typed is still here.`;
    trouble.hidden = false;
  }
  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    on(failure, () => sayTrouble(UNREACHABLE, true));
  }
  on("htmx:responseError", ({ detail: { xhr } }) => {
    const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    sayTrouble(explained ? xhr.responseText : `Something went wrong on the server (${xhr.status}). Try again.`);
  });
  on("repeated", ({ detail }) => {
    trouble.textContent = detail.message;
    trouble.hidden = false;
  });
  on("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful) return;
    if (detail.xhr.getResponseHeader("HX-Trigger")?.includes("repeated")) return;
    trouble.hidden = true;
    const refused = detail.elt.closest("li")?.querySelector(".error:not(:empty)");
    for (const box of (!refused && detail.elt.form?.querySelectorAll("[data-one-use]")) || []) box.value = "";
  });

  // Logging in again, in another tab, changes the token that this page was given.
  on("htmx:configRequest", ({ detail }) => {
    const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
    if (token && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token;
  });

  on("click", async (event) => {
    const { confirm: question, copy } = event.target.dataset;
    if (question && !confirm(question)) event.preventDefault();
    for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(event.target);
    if (copy) {
      const box = document.getElementById(copy);
      box.select();
      // The clipboard API is missing on plain http, which is how a home network sees the site.
      if (document.execCommand("copy")) event.target.textContent = "Copied";
    }
  });

  on("change", ({ target }) => {
    if (target.matches("[data-tick-all]")) {
      for (const box of target.form.querySelectorAll("[name=character]")) box.checked = target.checked;
    }
    if (target.dataset.largest) {
      target.setCustomValidity(target.files[0]?.size > target.dataset.largest ? target.dataset.tooLarge : "");
      target.reportValidity();
    }
  });

  on("keydown", ({ key }) => {
    const menu = key === "Escape" && document.querySelector(".menu[open]");
    if (menu) {
      menu.open = false;
      menu.querySelector("summary").focus();
    }
  });

  // In a form with many buttons, Enter presses the one beside the box.
  on("keydown", (event) => {
    const group = event.key === "Enter" && event.target.matches("input") && event.target.closest("[data-enter]");
    if (group) {
      event.preventDefault();
      group.querySelector("button").click();
    }
  });

  htmx.onLoad((root) => {
    for (const time of root.querySelectorAll("time[datetime]")) {
      time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    }
  });
}
