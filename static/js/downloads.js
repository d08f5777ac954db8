// Opened from an iPhone's home screen, the site has no Back button, and a file that is opened takes its whole window.
// There a file is fetched instead, and handed over from the page, which stays where it is.
"use strict";
{
  const isFile = (url) => url.origin === location.origin && /\.(pdf|csv|json|jsonl)$/.test(url.pathname);

  async function handOver(url) {
    const response = await fetch(url).catch(() => null);
    const filename = response?.headers.get("Content-Disposition")?.match(/filename(?:="|\*=utf-8'')([^"]+)/)?.[1];
    // A refusal is a page, with the site's own way back.
    if (!filename) return location.assign(url);
    const link = document.createElement("a");
    link.download = decodeURIComponent(filename);
    link.href = URL.createObjectURL(await response.blob());
    link.click();
  }

  function intercept(event, url) {
    if (event.defaultPrevented || !isFile(url)) return;
    event.preventDefault();
    handOver(url);
  }

  if (navigator.standalone) {
    addEventListener("click", (event) => {
      const link = event.target.closest("a[href]");
      if (link) intercept(event, new URL(link.getAttribute("href"), location.href));
    });
    addEventListener("submit", (event) => {
      const url = new URL(event.target.getAttribute("action") ?? "", location.href);
      url.search = new URLSearchParams(new FormData(event.target, event.submitter));
      intercept(event, url);
    });
  }

  // A file that was being waited for. Pressing it sooner would stop the rest of the page from loading.
  addEventListener("load", () => document.querySelector("[data-download-now]")?.click());
}
