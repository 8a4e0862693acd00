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
update();

copy.hidden = !navigator.clipboard;
copy.addEventListener("click", async () => {
  await navigator.clipboard.writeText(body.value);
  copy.textContent = "Copied";
});
