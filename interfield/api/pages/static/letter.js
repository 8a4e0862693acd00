// Hands the letter, as it has been edited, to the mail program or the clipboard.
"use strict";

const { address, subject, body } = document.getElementById("letter").elements;
const [mail, copy] = ["mail", "copy"].map((id) => document.getElementById(id));

const update = () => {
  const to = encodeURIComponent(address.value.trim()).replace("%40", "@");
  const text = encodeURIComponent(body.value.replace(/\r?\n/g, "\r\n"));
  mail.href = `mailto:${to}?subject=${encodeURIComponent(subject.value)}&body=${text}`;
  copy.textContent = "Copy the text";
};
body.form.addEventListener("input", update);
body.form.addEventListener("submit", (event) => event.preventDefault());
// After Back, the browser puts the edits into the fields only once this script has run, and fires no "input".
window.addEventListener("pageshow", update);
for (const event of ["pointerdown", "focus", "click"]) mail.addEventListener(event, update);

copy.hidden = !navigator.clipboard;
copy.addEventListener("click", async () => {
  await navigator.clipboard.writeText(body.value);
  copy.textContent = "Copied";
});
