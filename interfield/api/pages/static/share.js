// Completes the address to share, and copies it. Behind a proxy, only the browser knows the site's public name.
"use strict";

const [shared, copy] = ["shared", "copy"].map((id) => document.getElementById(id));

shared.value = location.origin + shared.dataset.address;
shared.addEventListener("focus", () => shared.select());

copy.hidden = !navigator.clipboard;
copy.addEventListener("click", async () => {
  await navigator.clipboard.writeText(shared.value);
  copy.textContent = "Copied";
});
