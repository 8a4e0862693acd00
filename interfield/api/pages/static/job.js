// Keep a job's page up to date, and show its end. A server that is away is asked again.
"use strict";

async function refresh() {
  try {
    const response = await fetch(location.href, { redirect: "manual" });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!page.querySelector("[data-active]")) return location.reload();
    document.getElementById("progress").replaceWith(page.getElementById("progress"));
    const [shown, fresh] = [document, page].map((one) => one.getElementById("state"));
    if (shown.textContent !== fresh.textContent) shown.textContent = fresh.textContent;
  } catch {
    document.getElementById("state").textContent = "Interfield does not answer. The job goes on without it.";
  }
  setTimeout(refresh, 700);
}

if (document.querySelector("[data-active]")) setTimeout(refresh, 700);
